package main

import (
	"bufio"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/usitest"
)

// child is the command as a process of its own, which signals can reach.
type child struct {
	*exec.Cmd
	stdout *os.File
	stderr strings.Builder
}

// startChild runs the test binary again with only the calling test, which must
// begin with becomeCommand.
func startChild(t *testing.T, args ...string) *child {
	t.Helper()
	if testing.Short() {
		t.Skip("an emulated test binary cannot run itself")
	}
	args = append([]string{"-test.run=^" + t.Name() + "$", "--"}, args...)
	c := &child{Cmd: exec.CommandContext(t.Context(), os.Args[0], args...)}
	r, w, err := os.Pipe()
	require.NoError(t, err)
	c.stdout, c.Stdout, c.Stderr = r, w, &c.stderr
	require.NoError(t, c.Start())
	require.NoError(t, w.Close())
	t.Cleanup(func() { _ = r.Close() })
	return c
}

// becomeCommand does not return in a process that startChild has started.
func becomeCommand() {
	if flag.NArg() > 0 {
		os.Args = append([]string{"idaten"}, flag.Args()...)
		main()
	}
}

// firstLine waits for output, by which time the child listens for signals.
func (c *child) firstLine(t *testing.T) {
	t.Helper()
	_, err := bufio.NewReader(c.stdout).ReadString('\n')
	require.NoError(t, err)
}

func (c *child) status() int {
	_ = c.Wait() // the status has the outcome
	return c.ProcessState.ExitCode()
}

func manyPositions(t *testing.T) string {
	return tempFile(t, "many.sfen", strings.Repeat("startpos\n", 100_000))
}

func TestTheFirstSignalEndsAWriteToAFullPipe(t *testing.T) {
	becomeCommand()
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		c := startChild(t, "moves", "--file", manyPositions(t))
		c.firstLine(t)
		time.Sleep(100 * time.Millisecond) // for the pipe to fill
		require.NoError(t, c.Process.Signal(s))
		assert.Equal(t, statusFailure, c.status())
		assert.Equal(t, "idaten: interrupted\n", c.stderr.String())
	}
}

func TestAnInterruptionEndsAWriteThatNobodyReads(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close() //nolint:errcheck // it only frees the write
	ctx, cancel := context.WithCancel(t.Context())
	out := guardPipe(ctx, w, cancel)
	cancel()
	for _, size := range []int{4 << 20, 1} {
		_, err = out.Write(make([]byte, size))
		assert.ErrorIs(t, err, context.Canceled)
	}
}

func TestAnInterruptionEndsTheWaitForAFIFO(t *testing.T) {
	fifo := filepath.Join(t.TempDir(), "fifo")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	_, err := interruptible(ctx, func() (*os.File, error) { return os.Open(fifo) })
	assert.ErrorIs(t, err, context.Canceled)
}

func TestNoEngineOutlivesTheCommand(t *testing.T) {
	becomeCommand()
	for want, end := range map[int]func(*child) error{
		statusFailure:    func(c *child) error { return c.Process.Signal(hangUp()) },
		statusBrokenPipe: func(c *child) error { return c.stdout.Close() },
	} {
		// The wrapper leaves a child that reads nothing, and notes its id.
		id := filepath.Join(t.TempDir(), "id")
		wrapper := tempFile(t, "wrapper", fmt.Sprintf("sleep 120 &\necho $! >'%s'\n%s\n", id, usitest.Mock(t, usitest.Sound)))
		c := startChild(t, "diff", "--engine", "sh '"+wrapper+"'", "--file", manyPositions(t), "1")
		c.firstLine(t)
		require.NoError(t, end(c))
		assert.Equal(t, want, c.status(), c.stderr.String())
		text, err := os.ReadFile(id)
		require.NoError(t, err)
		usitest.AwaitEnd(t, strings.TrimSpace(string(text)))
	}
}

// hangUp is SIGHUP, unless the tests run under nohup(1) and so would the child.
func hangUp() os.Signal {
	if signal.Ignored(syscall.SIGHUP) {
		return syscall.SIGTERM
	}
	return syscall.SIGHUP
}
