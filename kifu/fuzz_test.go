package kifu_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/kifu"
)

// fuzzReader requires that whatever is read can be written, and read again with
// the same moves. A file that comes a byte at a time, which no shortcut of the
// reader can see ahead in, must give the same games and errors.
func fuzzReader(f *testing.F, format kifu.Format, sampled ...kifu.Format) {
	for _, s := range samples(f) {
		for _, other := range append(sampled, format) {
			if s.format == other {
				f.Add(s.text)
			}
		}
	}
	for seed := range uint64(6) {
		text, _ := write(f, format, randomGame(f, seed, []string{"4k4/9/9/3+s5/9/9/9/9/3GKG3 w G2Pb 7"}))
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		games, errs := readAll(text, format)
		require.Equal(t, dumpAll(t, iotest.OneByteReader(strings.NewReader(text)), format), dumpAll(t, strings.NewReader(text), format))
		for _, err := range errs {
			bad, ok := errors.AsType[*kifu.ParseError](err)
			require.True(t, ok && bad.Line > 0, err)
		}
		for _, g := range games {
			for _, target := range []kifu.Format{kifu.KIFU, kifu.KI2U, kifu.CSA, kifu.JKF} {
				var out bytes.Buffer
				require.NoError(t, kifu.NewWriter(&out, target).Write(g))
				back := readOne(t, "\uFEFF"+out.String(), target)
				require.Equal(t, mainLine(g), mainLine(back), out.String())
			}
		}
	})
}

func dumpAll(t *testing.T, source io.Reader, f kifu.Format) (answers []string) {
	r := kifu.NewReader(source, f)
	for g, err := range r.All() {
		if answers = append(answers, fmt.Sprint(r.Line(), r.Garbled(), err)); err == nil {
			answers = append(answers, dump(t, g))
		}
	}
	return answers
}

func TestCSAMovesReadAheadAsTheyDoOneByOne(t *testing.T) {
	const start = "P-51OU\nP+59OU53GI26FU49TO00KI00FU\n+\n+5958OU\n-5141OU\n"
	var file strings.Builder
	for _, from := range []string{"00", "53", "26", "49", "58", "41", "99", "05"} {
		for _, to := range []string{"25", "42", "48", "53", "00"} {
			for _, piece := range []string{"FU", "TO", "GI", "NG", "KI", "OU", "XX"} {
				for _, rest := range []string{"\nT12\n%TORYO", "\nT1.5\nT2\n-4131OU", "\nT9999999999"} {
					file.WriteString(start + "+" + from + to + piece + rest + "\n/\n")
				}
			}
		}
	}
	text := file.String() + start + "-4131OU\n/\n" + start + "%TORYO\n+2625FU\n"
	require.Equal(t, dumpAll(t, iotest.OneByteReader(strings.NewReader(text)), kifu.CSA), dumpAll(t, strings.NewReader(text), kifu.CSA))
}

func mainLine(g *game.Game) (moves []string) {
	for _, n := range g.MainLine() {
		moves = append(moves, n.Move.String())
	}
	return moves
}

func FuzzKIF(f *testing.F) { fuzzReader(f, kifu.KIFU, kifu.KIF) }
func FuzzKI2(f *testing.F) { fuzzReader(f, kifu.KI2U, kifu.KI2) }
func FuzzCSA(f *testing.F) { fuzzReader(f, kifu.CSA) }
func FuzzJKF(f *testing.F) { fuzzReader(f, kifu.JKF) }
func FuzzUSI(f *testing.F) { fuzzReader(f, kifu.USI) }

func FuzzParseMove(f *testing.F) {
	for _, text := range []string{"△同　銀", "２二銀左上不成(31)", "-3122GI", `{"same":true,"piece":"GI"}`, "3a2b"} {
		f.Add(text)
	}
	pos := parsed(f, "moves 7g7f 3c3d 8h2b+")
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range kifu.Formats() {
			m, err := kifu.ParseMove(pos, text, format)
			require.Equal(t, err == nil, pos.IsLegal(m))
		}
	})
}
