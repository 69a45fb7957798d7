package usi

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/usitest"
)

func TestCloseLeavesNoProcess(t *testing.T) {
	e := startMock(t, usitest.Stubborn)
	engine, child, _ := strings.Cut(e.Name(), " ")
	require.True(t, usitest.Running(engine))
	require.True(t, usitest.Running(child))
	e.Close()
	require.False(t, usitest.Running(engine))
	usitest.AwaitEnd(t, child)
}
