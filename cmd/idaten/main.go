// Command idaten counts and lists shogi moves, solves mates, reads games and
// prepares training data. Run "idaten help" for its commands.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// The exit statuses.
const (
	statusOK      = 0
	statusFailure = 1 // bad input, a mismatch or an interruption
	statusUsage   = 2

	statusBrokenPipe = 141 // what a shell reports for SIGPIPE
)

func main() { os.Exit(runProcess()) }

// run is the whole program, and returns its exit status. A command reaches ctx
// and the streams through cmd.Context, cmd.InOrStdin, cmd.OutOrStdout and
// cmd.ErrOrStderr. An error from its RunE is printed and gives status 1, or 2
// if usagef made it. Every error of cobra's own, Args included, gives 2.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	out := &watchedWriter{w: stdout}
	root := newRootCommand(out)
	root.SetIn(stdin)
	root.SetErr(stderr)
	root.SetArgs(protectNegativeNumbers(root, expandWildcards(root, args)))
	running := false
	onRun(root, func() { running = true })

	cmd, err := root.ExecuteContextC(context.WithValue(ctx, commandLine{}, args))
	if out.err != nil && !running { // the help or the version could not be written
		err, running = out.err, true
	}
	switch {
	case isBrokenPipe(out.err): // as in "idaten moves | head", which wants no message
		return statusBrokenPipe
	case err == nil:
		return statusOK
	case !running || errors.As(err, new(usageError)):
		fmt.Fprintf(stderr, "idaten: %v\nRun '%s --help' for usage.\n", explainSingleDash(cmd, args, err), cmd.CommandPath())
		return statusUsage
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(stderr, "idaten: interrupted")
	default:
		fmt.Fprintf(stderr, "idaten: %v\n", err)
	}
	return statusFailure
}

// commandLine is the context's key for the words of the command, in their order.
type commandLine struct{}

// onRun calls f just before the RunE of cmd or of any command under it.
func onRun(cmd *cobra.Command, f func()) {
	if runE := cmd.RunE; runE != nil {
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			f()
			return runE(cmd, args)
		}
	}
	for _, sub := range cmd.Commands() {
		onRun(sub, f)
	}
}

// watchedWriter keeps the first error, which cobra drops when it prints help.
type watchedWriter struct {
	w   io.Writer
	err error
}

func (w *watchedWriter) Write(b []byte) (int, error) {
	n, err := w.w.Write(b)
	w.err = cmp.Or(w.err, err)
	return n, err
}

// usageError is a fault in the command line, as opposed to the input.
type usageError struct{ error }

// usagef formats an error that gives status 2.
func usagef(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...)}
}
