package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestASignalEndsTheContextAndNotTheProgram(t *testing.T) {
	for _, s := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if signal.Ignored(s) { // the tests run under nohup(1)
			continue
		}
		ctx, stop := untilSignalled()
		require.NoError(t, syscall.Kill(os.Getpid(), s))
		<-ctx.Done()
		require.ErrorContains(t, context.Cause(ctx), s.String())
		stop()
	}
}
