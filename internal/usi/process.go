package usi

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"
)

// grace is how long a program may take to end by itself.
const grace = time.Second

// process is a running program together with whatever it starts.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout *os.File
	stderr tail          // to be read once exited is closed
	exited chan struct{} // closed when the program and its children are gone
}

func startProcess(words []string) (*process, error) {
	p := &process{cmd: exec.Command(words[0], words[1:]...), exited: make(chan struct{})}
	// Wait would close a StdoutPipe before the last lines were read.
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer w.Close() //nolint:errcheck // the program has its own copy
	p.stdout, p.cmd.Stdout, p.cmd.Stderr = r, w, &p.stderr
	p.cmd.WaitDelay = grace / 10 // a child may hold standard error open
	ownGroup(p.cmd)
	if p.stdin, err = p.cmd.StdinPipe(); err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	go func() {
		_ = p.cmd.Wait() // ProcessState has the outcome
		killGroup(p.cmd.Process)
		close(p.exited)
	}()
	return p, nil
}

// end gives the program that long to exit, then kills it. It reports whether
// the program exited by itself. Reads and writes that are waiting return.
func (p *process) end(patience time.Duration) (byItself bool) {
	_ = p.stdin.Close() // these fail only when done before
	select {
	case <-p.exited:
		byItself = true
	case <-time.After(patience):
		killGroup(p.cmd.Process)
		_ = p.cmd.Process.Kill()
		<-p.exited
	}
	_ = p.stdout.Close()
	return byItself
}

// tail keeps the end of what is written to it.
type tail struct{ text []byte }

func (t *tail) Write(b []byte) (int, error) {
	const keep = 1024
	t.text = append(t.text, b...)
	t.text = t.text[max(0, len(t.text)-keep):]
	return len(b), nil
}

func (t *tail) lastLine() string {
	text := bytes.TrimSpace(t.text)
	return strings.TrimSpace(string(text[bytes.LastIndexByte(text, '\n')+1:]))
}
