package usi

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/usitest"
)

// running is false for a zombie, which a container may never reap.
func running(id string) bool {
	stat, err := os.ReadFile("/proc/" + id + "/stat")
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestCloseLeavesNoProcess(t *testing.T) {
	e := startMock(t, usitest.Stubborn)
	engine, child, _ := strings.Cut(e.Name(), " ")
	require.True(t, running(engine))
	require.True(t, running(child))
	e.Close()
	require.False(t, running(engine))
	require.Eventually(t, func() bool { return !running(child) }, 30*time.Second, time.Millisecond)
}
