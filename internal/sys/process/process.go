// Package process runs other programs so that none is left behind, not even
// one that a wrapper script has started.
package process

import (
	"context"
	"os/exec"
	"runtime"
)

// Start starts cmd. The channel is closed when the program has ended, and on
// Unix its children have been killed; cmd.ProcessState then has the outcome.
// If ctx ends first, the program is killed.
func Start(ctx context.Context, cmd *exec.Cmd) (exited <-chan struct{}, err error) {
	ownGroup(cmd)
	started, ended := make(chan error), make(chan struct{})
	go func() {
		// Linux takes the end of the starting thread for the end of the parent.
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		defer close(ended)
		err := cmd.Start()
		if started <- err; err != nil {
			return
		}
		defer context.AfterFunc(ctx, func() {
			killGroup(cmd.Process)
			_ = cmd.Process.Kill() // it may be gone already
		})()
		_ = cmd.Wait() // ProcessState has the outcome
		killGroup(cmd.Process)
	}()
	return ended, <-started
}

// Run is like cmd.Run, but ends the program and its children as [Start] does.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	exited, err := Start(ctx, cmd)
	if err != nil {
		return err
	}
	if <-exited; !cmd.ProcessState.Success() {
		return &exec.ExitError{ProcessState: cmd.ProcessState}
	}
	return nil
}
