package kifu_test

import (
	"fmt"
	"io"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/kifu"
)

// selfPlay is the 300 games of the test data, with names, a time for each move,
// and an ending.
func selfPlay(t testing.TB) (games []*game.Game) {
	for _, line := range cases.Lines("games.usi") {
		pos := parsed(t, line)
		g := game.New(pos)
		g.Players[0].Name, g.Players[1].Name = "sente", "gote"
		for ply, n := range g.MainLine() {
			n.Time, n.HasTime = time.Duration(ply%30)*time.Second, true
		}
		g.Last().End(game.Outcome{Ending: game.Resignation, Winner: game.WonBy(pos.Turn().Opponent())})
		games = append(games, g)
	}
	return games
}

// readGames reads so many games from text, which it repeats.
func readGames(b *testing.B, text string, f kifu.Format, games int) {
	if f == kifu.CSA {
		text += "/\n"
	}
	r := kifu.NewReader(&endless{text: text}, f)
	for range games {
		if _, err := r.Read(); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkRead gives each game a file of its own, as most collections do.
func BenchmarkRead(b *testing.B) {
	for _, f := range kifu.Formats() {
		b.Run(f.String(), func(b *testing.B) {
			var files []string
			for _, g := range selfPlay(b) {
				text, _ := write(b, f, g)
				files = append(files, text)
			}
			moves := 0
			for b.Loop() {
				for _, text := range files {
					for g, err := range kifu.NewReader(strings.NewReader(text), f).All() {
						if err != nil {
							b.Fatal(err)
						}
						moves += g.Len()
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(moves), "ns/move")
		})
	}
}

// BenchmarkManyGames shows that a game takes the same time and memory in a file
// of any length.
func BenchmarkManyGames(b *testing.B) {
	games := selfPlay(b)
	for _, f := range []kifu.Format{kifu.CSA, kifu.KIF} {
		text, _ := write(b, f, games...)
		for _, n := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("%v/games=%d", f, n), func(b *testing.B) {
				for b.Loop() {
					readGames(b, text, f, n)
				}
				var memory runtime.MemStats
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*n), "ns/game")
				b.ReportMetric(float64(memory.HeapSys)/(1<<20), "heap-MiB")
			})
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	games := selfPlay(b)
	moves := 0
	for _, g := range games {
		moves += g.Len()
	}
	for _, f := range kifu.Formats() {
		b.Run(f.String(), func(b *testing.B) {
			w := kifu.NewWriter(io.Discard, f)
			for b.Loop() {
				for _, g := range games {
					if err := w.Write(g); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*moves), "ns/move")
		})
	}
}
