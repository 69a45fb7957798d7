package usi

import (
	"context"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/usitest"
	"github.com/idaten-go/shogi/position"
)

// brief is the limit on an answer that will never come.
const brief = 50 * time.Millisecond

func parse(t *testing.T, text string) *position.Position {
	t.Helper()
	pos, err := position.Parse(text)
	require.NoError(t, err)
	return pos
}

func startMock(t *testing.T, fault usitest.Fault) *Client {
	t.Helper()
	e, err := Start(t.Context(), Config{Command: usitest.Mock(t, fault), Timeout: time.Minute})
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return e
}

func TestPerft(t *testing.T) {
	e := startMock(t, usitest.Sound)
	assert.Equal(t, "Mock", e.Name())
	result, err := e.Perft(t.Context(), position.Start(), 2, 0)
	require.NoError(t, err)
	assert.EqualValues(t, 900, result.Nodes)
	assert.Len(t, result.Divide, 30)
	assert.Contains(t, result.Divide, MoveCount{"7g7f", 30})

	result, err = e.Perft(t.Context(), parse(t, "moves 7g7f 3c3d"), 1, 0)
	require.NoError(t, err)
	assert.EqualValues(t, 39, result.Nodes)
}

func TestFairyStockfish(t *testing.T) {
	e, err := Start(t.Context(), Config{Command: usitest.FairyStockfish(t), Settings: []Setting{{"UCI_Variant", "shogi"}}, Timeout: time.Minute})
	require.NoError(t, err)
	defer e.Close()
	result, err := e.Perft(t.Context(), position.Start(), 3, 0)
	require.NoError(t, err)
	assert.EqualValues(t, 25470, result.Nodes)
	assert.Len(t, result.Divide, 30)
}

func TestStartFails(t *testing.T) {
	_, err := Start(t.Context(), Config{Command: filepath.Join(t.TempDir(), "missing")})
	require.ErrorContains(t, err, "cannot start the engine")

	_, err = Start(t.Context(), Config{Command: usitest.Mock(t, usitest.Mute), Timeout: brief})
	require.EqualError(t, err, `the engine did not answer "usi" within 50ms`)

	_, err = Start(t.Context(), Config{Command: usitest.Mock(t, usitest.Sound), Settings: []Setting{{"Stile", "1"}}, Timeout: time.Minute})
	require.ErrorContains(t, err, "No such option: Stile")

	_, err = Start(t.Context(), Config{Command: usitest.Mock(t, usitest.Sound), Settings: []Setting{{"Steel", "1"}}, Timeout: time.Minute})
	require.ErrorContains(t, err, "unknown option Steel")
}

func TestPerftFails(t *testing.T) {
	for fault, message := range map[usitest.Fault]string{
		usitest.Dies:     `the engine ended (exit status 3) before it answered "go perft 1"; its last line was "assertion failed"`,
		usitest.Searches: `the engine does not seem to have "go perft": it answered "bestmove 7g7f"`,
		usitest.Babbles:  `the engine answered "go perft 1" with a line of over 64 KiB`,
	} {
		_, err := startMock(t, fault).Perft(t.Context(), position.Start(), 2, 0)
		assert.EqualError(t, err, message)
	}
}

func TestAnIgnoredPerftShowsBeforeTheLimit(t *testing.T) {
	e := startMock(t, usitest.Ignores)
	e.timeout = brief
	_, err := e.Perft(t.Context(), position.Start(), 6, 0)
	assert.ErrorIs(t, err, ErrNoPerft)
}

func TestAHangIsNotTakenForALackOfPerft(t *testing.T) {
	_, err := startMock(t, usitest.HangsDeep).Perft(t.Context(), position.Start(), 2, brief)
	assert.EqualError(t, err, `the engine did not answer "go perft 2" within 50ms`)
}

func TestCancellingEndsTheEngine(t *testing.T) {
	e := startMock(t, usitest.Ignores)
	ctx, cancel := context.WithCancelCause(t.Context())
	time.AfterFunc(brief, func() { cancel(assert.AnError) }) // a signal gives a cause too
	_, err := e.Perft(ctx, position.Start(), 1, 0)
	require.ErrorIs(t, err, context.Canceled)
	assert.NotNil(t, e.program.cmd.ProcessState)
}
