package kifu_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/kifu"
	"github.com/idaten-go/shogi/movegen"
	"github.com/idaten-go/shogi/position"
)

// maker makes random games.
type maker struct {
	*rand.Rand
	pos *position.Position
}

// texts look like lines of one format or another.
var texts = []string{
	"好手", "a,b:c", "1 ７六歩(77)+", "▲７六歩", "変化：1手", "まで3手で先手の勝ち", "%TORYO", "/", "+7776FU",
	`"}]\`, "<b>&amp;", "ソ表能", "手合割：角落ち", "#KIF version=2.0", "&しおり",
}

func pick[T any](m maker, items ...T) T { return items[m.IntN(len(items))] }

func randomGame(t testing.TB, seed uint64, sfens []string) *game.Game {
	m := maker{Rand: rand.New(rand.NewPCG(seed, 14))}
	var err error
	if m.IntN(2) == 0 {
		m.pos, err = position.StartHandicap(position.Handicap(max(m.IntN(24)-8, 0)))
	} else {
		m.pos, err = position.Parse(pick(m, sfens...))
	}
	require.NoError(t, err)
	g := &game.Game{Start: m.pos.Clone()}
	for c := range g.Players {
		g.Players[c] = pick(m, game.Player{}, game.Player{Name: pick(m, texts...)}, game.Player{Rating: 3382.5},
			game.Player{Name: "a(1600)", Rating: 1600}, game.Player{Name: "b(1600)", Rating: 900})
	}
	for _, key := range []string{game.HeaderEvent, game.HeaderSite, "表題", "OWN_KEY"} {
		if m.IntN(2) == 0 {
			g.Headers = append(g.Headers, game.Header{Key: key, Value: pick(m, texts...)})
		}
	}
	if m.IntN(2) == 0 {
		g.Headers = append(g.Headers, game.Header{Key: game.HeaderNote, Value: "一行目\n\\n二行目"})
	}
	m.annotate(&g.Root)
	m.line(&g.Root, m.IntN(40))
	return g
}

func (m maker) annotate(n *game.Node) {
	if n.Move != shogi.NoMove && m.IntN(2) == 0 {
		n.Time, n.HasTime = time.Duration(m.IntN(8000))*pick(m, time.Second, time.Millisecond), true
	}
	if m.IntN(4) == 0 {
		n.Score, n.HasScore = m.IntN(4000)-2000, true
	}
	for m.IntN(5) == 0 {
		n.Comments = append(n.Comments, pick(m, pick(m, texts...), "", " indented "))
	}
}

// line adds to parent a line of at most so many moves, with variations.
func (m maker) line(parent *game.Node, moves int) {
	var list movegen.List
	movegen.Generate(m.pos, movegen.LegalAll, &list)
	us, them := game.WonBy(m.pos.Turn()), game.WonBy(m.pos.Turn().Opponent())
	switch {
	case moves > 0 && list.Len() > 0:
		n := parent.Add(list.At(m.IntN(list.Len())))
		m.annotate(n)
		m.pos.Do(n.Move)
		m.line(n, moves-1)
		m.pos.Undo()
	case m.IntN(4) == 0:
		return
	case m.IntN(3) == 0:
		from, to := shogi.Square(m.IntN(81)), shogi.Square(m.IntN(81))
		if own := slices.Collect(m.pos.Side(m.pos.Turn()).Squares()); len(own) > 0 && m.IntN(4) > 0 {
			from = pick(m, own...)
		}
		foul := pick(m, shogi.NewMove(from, to), shogi.NewDrop(shogi.Pawn, to))
		if !foul.IsValid() || m.pos.IsLegal(foul) {
			return
		}
		n := parent.Add(foul)
		n.Foul = true
		m.annotate(n)
		m.annotate(n.End(game.Outcome{Ending: game.Foul, Winner: them}))
	default:
		m.annotate(parent.End(pick(m, []game.Outcome{
			{Ending: game.Resignation, Winner: them}, {Ending: game.Resignation, Winner: us}, {Ending: game.Mate, Winner: them},
			{Ending: game.Repetition, Winner: game.Draw}, {Ending: game.Declaration, Winner: us}, {Ending: game.Declaration, Winner: them},
			{Ending: game.Declaration, Winner: game.Draw}, {Ending: game.Try, Winner: them}, {Ending: game.Impasse, Winner: game.Draw},
			{Ending: game.MoveLimit, Winner: game.Draw}, {Ending: game.Timeout, Winner: them}, {Ending: game.Foul, Winner: us},
			{Ending: game.Foul, Winner: them}, {Ending: game.Interrupted}, {Ending: game.Interrupted, Winner: us},
		}...)))
	}
	for m.IntN(10) == 0 {
		m.line(parent, m.IntN(6))
	}
}

// reduce takes from g what a format cannot hold, and names it.
func reduce(t testing.TB, g *game.Game, f kifu.Format) (dropped []string) {
	drop := func(lost bool, what string) bool {
		if lost && !slices.Contains(dropped, what) {
			dropped = append(dropped, what)
		}
		return lost
	}
	if setup := g.Start.Setup(); drop((f == kifu.CSA || f == kifu.JKF) && setup.MoveNumber != 1, "the start's move number") {
		setup.MoveNumber = 1
		require.NoError(t, g.Start.Reset(&setup))
	}
	if drop(f == kifu.USI && (g.Players != [2]game.Player{} || len(g.Headers) > 0), "players and headers") {
		g.Players, g.Headers = [2]game.Player{}, nil
	}
	g.Headers = slices.DeleteFunc(g.Headers, func(h game.Header) bool { return drop(f == kifu.CSA && h.Key == "表題", "some headers") })
	var visit func(n *game.Node)
	visit = func(n *game.Node) {
		if drop((f == kifu.CSA || f == kifu.USI) && len(n.Next) > 1, "variations") {
			n.Next = n.Next[:1]
		}
		if drop((f == kifu.KI2 || f == kifu.KI2U || f == kifu.USI) && n.HasTime, "times") {
			n.Time, n.HasTime = 0, false
		}
		if drop(f != kifu.CSA && n.Time%time.Second != 0, "fractions of a second") {
			n.Time = n.Time.Truncate(time.Second)
		}
		if f == kifu.USI {
			drop(n.HasScore, "scores")
			drop(len(n.Comments) > 0, "comments")
			n.Score, n.HasScore, n.Comments = 0, false, nil
		}
		for _, next := range n.Next {
			visit(next)
		}
		if drop(f == kifu.USI && len(n.Next) > 0 && n.Next[0].Foul, "fouls") {
			n.Next = nil
		}
	}
	visit(&g.Root)
	return dropped
}

// matchEndings lets the endings of want be those of got, which JKF and USI give
// from their short lists of words, as long as no wrong player wins.
func matchEndings(t testing.TB, want, got *game.Game, stated game.Outcome, f kifu.Format) (changed bool) {
	wanted, read := slices.Collect(want.All()), slices.Collect(got.All())
	if f == kifu.USI {
		last := &want.Root
		for _, n := range want.MainLine() {
			last = n
		}
		if last.Next = nil; got.Last().Move == shogi.EndMove {
			last.End(got.Outcome())
			require.Contains(t, []game.Winner{stated.Winner, game.UnknownWinner}, got.Outcome().Winner)
		}
		return got.Outcome() != stated
	}
	require.Len(t, read, len(wanted))
	for i, n := range wanted {
		if n.Outcome != read[i].Outcome {
			require.Contains(t, []game.Winner{n.Outcome.Winner, game.UnknownWinner}, read[i].Outcome.Winner)
			n.Outcome, changed = read[i].Outcome, true
		}
	}
	return changed
}

func TestRandomGamesComeBackFromEveryFormat(t *testing.T) {
	sfens := append(cases.Lines("stress.sfen"), "4k4/9/9/9/9/9/9/9/4K4 w 18P 77")
	for seed := range uint64(len(cases.Sample(sfens, 150))) {
		for _, f := range kifu.Formats() {
			want := randomGame(t, seed, sfens)
			text, dropped := write(t, f, want)
			got := readOne(t, text, f)
			stated := want.Outcome()
			lost := reduce(t, want, f)
			if (f == kifu.JKF || f == kifu.USI) && matchEndings(t, want, got, stated, f) {
				lost = append(lost, "some endings")
			}
			require.Equal(t, dump(t, want), dump(t, got), "seed %d in %v:\n%s", seed, f, text)
			require.ElementsMatch(t, lost, dropped, "seed %d in %v:\n%s", seed, f, text)
		}
	}
}

func TestManyGamesShareAFile(t *testing.T) {
	sfens := cases.Lines("stress.sfen")
	games := []*game.Game{{}, {}}
	for seed := range uint64(len(cases.Sample(sfens, 40))) {
		games = append(games, randomGame(t, seed, sfens))
	}
	for _, f := range kifu.Formats() {
		joined := ""
		var alone []string
		for _, g := range games {
			text, _ := write(t, f, g)
			if len(g.Root.Next) == 0 && (f == kifu.KI2 || f == kifu.KI2U) {
				text += "#KI2 version=2.0\n" // without moves, nothing else shows where it ends
			}
			joined, alone = joined+text, append(alone, dump(t, readOne(t, text, f)))
		}
		written, _ := write(t, f, games...)
		for _, text := range []string{written, joined} {
			read, errs := readAll(text, f)
			require.Empty(t, errs, f)
			require.Len(t, read, len(games), f)
			for i, g := range read {
				require.Equal(t, alone[i], dump(t, g), f)
			}
		}
	}
}
