package kifu

import (
	"encoding/json"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
)

// jkfEncoder builds the value to marshal.
type jkfEncoder struct {
	*encoder
	entries int
	invalid bool // some text is not UTF-8, which encoding/json would silently mend
}

func (e *encoder) jkf() error {
	j := jkfEncoder{encoder: e}
	g := jkfGame{Header: jkfHeader{}, Initial: j.initial(), Moves: []*jkfEntry{{Comments: j.comments(&e.game.Root)}}}
	seen := map[string]bool{}
	for _, h := range e.japaneseHeaders() {
		if seen[h.Key] {
			e.drop(droppedHeaders)
			continue
		}
		seen[h.Key], g.Header = true, append(g.Header, h)
		j.invalid = j.invalid || !utf8.ValidString(h.Key) || !utf8.ValidString(h.Value)
	}
	line, err := j.line(e.game.Root.Next, clocks{}, 0)
	if err != nil {
		return err
	}
	if j.invalid {
		return errNotUTF8
	}
	g.Moves = append(g.Moves, line...)
	text, err := json.Marshal(g)
	e.text = append(append(e.text, text...), '\n')
	return err
}

var errNotUTF8 = errors.New("a name, header or comment is not valid UTF-8")

func (j *jkfEncoder) comments(n *game.Node) []string {
	lines := j.commentsOf(n)
	j.invalid = j.invalid || slices.ContainsFunc(lines, func(text string) bool { return !utf8.ValidString(text) })
	return lines
}

func (j *jkfEncoder) initial() *jkfInitial {
	if j.isWellKnown() {
		return &jkfInitial{Preset: presets[j.preset].jkf}
	}
	state := &jkfState{Color: j.pos.Turn(), Board: make([][]jkfPiece, 9)}
	for sq := range shogi.Square(shogi.NumSquares) {
		var cell jkfPiece
		if piece := j.pos.Piece(sq); piece != shogi.NoPiece {
			cell = jkfPiece{new(piece.Color()), glyph.CSA[piece.Type()]}
		}
		state.Board[sq.File()] = append(state.Board[sq.File()], cell)
	}
	for c := range shogi.Color(2) {
		hand := map[string]int{}
		for _, t := range glyph.HandOrder {
			hand[glyph.CSA[t]] = j.pos.Hand(c).Held(t)
		}
		state.Hands = append(state.Hands, hand)
	}
	return &jkfInitial{Preset: "OTHER", Data: state}
}

// line returns the entries from choices[0] on, with the other choices as its
// forks, and leaves the position as it found it.
func (j *jkfEncoder) line(choices []*game.Node, used clocks, depth int) (entries []*jkfEntry, err error) {
	if depth > MaxDepth {
		return nil, errTooDeep
	}
	start := j.pos.Ply()
	for fouled := false; len(choices) > 0; {
		const smallestEntry = len(`{"special":"TORYO"},`)
		if j.entries++; j.entries > MaxGameSize/smallestEntry {
			return nil, errTooLarge
		}
		var forks [][]*jkfEntry
		for i := 1; i < len(choices); i++ {
			fork, err := j.line(choices[i:i+1], used, depth+1)
			if err != nil {
				return nil, err
			}
			forks = append(forks, fork)
		}
		n := choices[0]
		if err := j.check(n); err != nil {
			return nil, err
		}
		entry := j.entry(n, fouled, &used)
		entry.Forks, entries = forks, append(entries, entry)
		if choices, fouled = j.following(n), n.Foul; n.IsPlayed() {
			j.pos.Do(n.Move)
		}
	}
	for j.pos.Ply() > start {
		j.pos.Undo()
	}
	return entries, nil
}

func (j *jkfEncoder) entry(n *game.Node, fouled bool, used *clocks) *jkfEntry {
	entry := new(jkfEntry)
	if n.Move == shogi.EndMove {
		word, read := j.csaWord(n, fouled)
		if read != n.Outcome {
			j.drop(droppedEndings)
		}
		entry.Special, n = word.word, j.withoutNote(n, word)
	} else if entry.Move = newJKFMove(j.pos, n.Move); n.Foul && n.Move.IsDrop() {
		entry.Move.Relative = "H" // or a drop of a piece that is not in hand would name no move
	}
	if n.HasTime {
		mover, spent := j.pos.Turn(), j.spent(n, time.Second)
		if fouled {
			mover = mover.Opponent()
		}
		used[mover] = min(used[mover]+spent, maxSeconds*time.Second)
		now, total := int(spent/time.Second), int(used[mover]/time.Second)
		entry.Time = &jkfTimes{
			Now:   jkfTime{M: float64(now / 60), S: float64(now % 60)},
			Total: jkfTime{H: new(float64(total / 3600)), M: float64(total / 60 % 60), S: float64(total % 60)},
		}
	}
	entry.Comments = j.comments(n)
	return entry
}
