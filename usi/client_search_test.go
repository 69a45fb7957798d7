package usi

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/usitest"
	"github.com/idaten-go/shogi/position"
)

func TestOptionsAndATranscript(t *testing.T) {
	var log strings.Builder
	e, err := Start(t.Context(), Config{Command: usitest.Mock(t, usitest.Sound), Dir: t.TempDir(), Timeout: time.Minute, Log: &log})
	require.NoError(t, err)
	defer e.Close()
	assert.Equal(t, "A. N. Other", e.Author())
	assert.Equal(t, []Option{
		{Name: "Style", Type: Combo, Default: "plain", Choices: []string{"plain", "all promotions"}}, {Name: "Clear", Type: Button},
	}, e.Options())

	require.ErrorContains(t, e.SetOptions(t.Context(), Setting{"Text", "a\nquit"}), "one line")
	require.ErrorContains(t, e.SetOptions(t.Context(), Setting{"Stile", "a"}), "No such option")
	log.Reset()
	require.NoError(t, e.SetOptions(t.Context(), Setting{"Style", "plain"}, Setting{Name: "Clear"}))
	require.NoError(t, e.NewGame(t.Context()))
	require.NoError(t, e.GameOver(t.Context(), Draw))
	assert.Equal(t, "> setoption name Style value plain\n> setoption name Clear\n> isready\n< readyok\n"+
		"> isready\n< readyok\n> usinewgame\n> gameover draw\n", log.String())
}

func TestEachSearchGetsItsOwnAnswer(t *testing.T) {
	for _, fault := range []usitest.Fault{usitest.Sound, usitest.Echoes} {
		e, pos := startMock(t, fault), position.Start()
		for range 20 {
			var infos []Info
			best, err := e.Search(t.Context(), pos, Limits{Depth: 1}, func(info Info) { infos = append(infos, info) })
			require.NoError(t, err)
			require.Len(t, infos, 1)
			require.Equal(t, best.Move, infos[0].PV[0])
			require.NoError(t, pos.Play(best.Move))
		}
	}
}

func TestTheSameMoveAgainIsPassedOnThoughIllegal(t *testing.T) {
	e := startMock(t, usitest.Searches)
	for _, text := range []string{"startpos", "moves 7g7f 3c3d"} {
		best, err := e.Search(t.Context(), parse(t, text), Limits{Depth: 1}, nil)
		require.NoError(t, err)
		assert.Equal(t, move("7g7f"), best.Move)
	}
}

func TestPonderingIsReadMeanwhile(t *testing.T) {
	e := startMock(t, usitest.Ponders)
	for _, end := range []func(*Search){(*Search).PonderHit, (*Search).Stop} {
		lines, allRead := 0, make(chan struct{})
		s, err := e.Go(t.Context(), position.Start(), Limits{Ponder: true, MoveTime: ms}, func(Info) {
			if lines++; lines == usitest.PonderLines {
				close(allRead)
			}
		})
		require.NoError(t, err)
		<-allRead
		require.ErrorContains(t, e.Ready(t.Context()), "earlier question")
		end(s)
		end(s)
		best, err := s.Wait()
		require.NoError(t, err)
		assert.True(t, position.Start().IsLegal(best.Move))
		s.Stop() // too late to be sent
	}
	require.NoError(t, e.Ready(t.Context()))
}

func TestTheContextStopsASearchAndSparesTheEngine(t *testing.T) {
	e := startMock(t, usitest.Ponders)
	ctx, cancel := context.WithCancel(t.Context())
	best, err := e.Search(ctx, position.Start(), Limits{Infinite: true}, func(Info) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	assert.True(t, position.Start().IsLegal(best.Move))
	assert.NoError(t, e.Ready(t.Context()))
}

func TestAFaultyEngineIsEnded(t *testing.T) {
	for fault, message := range map[usitest.Fault]string{
		usitest.Dies:    `the engine ended (exit status 3) before it answered "go `,
		usitest.Ignores: "the engine did not answer",
		usitest.Floods:  "the engine did not answer",
		usitest.Babbles: "a line of over 64 KiB",
		usitest.Garbles: "the engine's answer",
	} {
		for _, ask := range []func(*Client) error{
			func(e *Client) error {
				_, err := e.Search(t.Context(), position.Start(), Limits{Clock: &Clock{Byoyomi: ms}}, func(Info) {})
				return err
			},
			func(e *Client) error {
				_, err := e.Solve(t.Context(), position.Start(), ms, nil)
				return err
			},
		} {
			e := startMock(t, fault)
			if fault == usitest.Ignores || fault == usitest.Floods {
				e.timeout = brief
			}
			require.ErrorContains(t, ask(e), message)
			assert.NotNil(t, e.program.cmd.ProcessState, fault)
			assert.ErrorContains(t, e.Ready(t.Context()), "not running")
		}
	}
}

func TestAnEngineThatIgnoresStopIsEnded(t *testing.T) {
	for question, end := range map[string]func(*Search){"stop": (*Search).Stop, "ponderhit": (*Search).PonderHit} {
		e := startMock(t, usitest.Floods)
		s, err := e.Go(t.Context(), position.Start(), Limits{Ponder: true, MoveTime: ms}, nil)
		require.NoError(t, err)
		e.timeout = brief
		end(s)
		_, err = s.Wait()
		require.ErrorIs(t, err, ErrTimeout)
		assert.ErrorContains(t, err, question)
	}
}

func TestCloseEndsASearch(t *testing.T) {
	e := startMock(t, usitest.Ignores)
	s, err := e.Go(t.Context(), position.Start(), Limits{Infinite: true}, nil)
	require.NoError(t, err)
	e.Close()
	_, err = s.Wait()
	assert.Error(t, err)
}

func TestABestMoveIsNoAnswerToGoMate(t *testing.T) {
	// The second searches until it is stopped, as YaneuraOu does.
	for fault, limit := range map[usitest.Fault]time.Duration{usitest.Searches: 0, usitest.Ponders: ms} {
		answer, err := startMock(t, fault).Solve(t.Context(), position.Start(), limit, nil)
		require.NoError(t, err)
		assert.Equal(t, MateNotImplemented, answer.Result)
	}
}

func TestZeroValuesDoNotPanic(t *testing.T) {
	var e Client
	_, err := e.Search(t.Context(), position.Start(), Limits{}, nil)
	require.ErrorContains(t, err, "not running")
	_, err = e.Perft(t.Context(), nil, 1, 0)
	require.ErrorContains(t, err, "no position")
	e.Close()
	var s Search
	s.Stop()
	s.PonderHit()
	_, err = s.Wait()
	assert.Error(t, err)
}

func TestFairyStockfishSearches(t *testing.T) {
	e, err := Start(t.Context(), Config{Command: usitest.FairyStockfish(t), Settings: []Setting{{"MultiPV", "2"}}, Timeout: time.Minute})
	require.NoError(t, err)
	defer e.Close()
	var last Info
	pos := parse(t, "moves 7g7f")
	best, err := e.Search(t.Context(), pos, Limits{Depth: 3}, func(info Info) { last = info })
	require.NoError(t, err)
	assert.True(t, pos.IsLegal(best.Move))
	assert.Equal(t, []int{3, 2}, []int{last.Depth, last.MultiPV})
}
