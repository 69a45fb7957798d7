package kifu

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/japanese"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// Writer writes games to one file.
//
// CSA and USI are made for many games. KIF, KI2 and JKF are not: a [Reader] takes
// them one after another, but other programs expect a file for each.
type Writer struct {
	w       io.Writer
	format  Format
	games   int
	dropped []string
	buffer  []byte
}

// NewWriter returns a Writer to w. It holds nothing back, so there is no Flush.
func NewWriter(w io.Writer, f Format) *Writer { return &Writer{w: w, format: f} }

// GameError is a game that cannot be written. Nothing of it has been, and the
// Writer can go on.
type GameError struct{ Err error }

func (e *GameError) Error() string { return e.Err.Error() }

// Unwrap returns the cause, such as a [*position.IllegalMoveError].
func (e *GameError) Unwrap() error { return e.Err }

// Write writes a game with one call of the underlying writer. It returns a
// [*GameError] for an illegal move that is not marked as a foul, a game past
// [MaxGameSize] or [MaxDepth], and a character that the format's encoding lacks.
func (w *Writer) Write(g *game.Game) error {
	if w == nil || w.w == nil {
		return errors.New("the writer has no destination")
	}
	if err := w.format.check(); err != nil {
		return err
	}
	e := encoder{game: g, format: w.format, follows: w.games > 0, text: w.buffer[:0], analysed: map[*game.Node]bool{}}
	text, err := e.encode()
	if w.buffer = e.text; err != nil {
		return &GameError{err}
	}
	if _, err := w.w.Write(text); err != nil {
		return err
	}
	w.games++
	for _, what := range e.dropped {
		w.dropped = addOnce(w.dropped, what)
	}
	return nil
}

// Dropped names, for people to read, what the format could not hold of the games
// written so far: "variations" or "times", for example.
func (w *Writer) Dropped() []string {
	if w == nil {
		return nil
	}
	return slices.Clone(w.dropped)
}

const (
	droppedTimes      = "times"
	droppedFractions  = "fractions of a second"
	droppedEndings    = "some endings"
	droppedHeaders    = "some headers"
	droppedMoveNumber = "the start's move number"
)

func addOnce(list []string, item string) []string {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// encoder writes one game as UTF-8.
type encoder struct {
	game     *game.Game
	format   Format
	follows  bool               // another game comes before it
	pos      *position.Position // before the node that is being written
	preset   int                // the start's place in presets, or -1
	text     []byte
	dropped  []string
	analysed map[*game.Node]bool // its score has been written as an analyst's, on the node before
}

func (e *encoder) encode() ([]byte, error) {
	if e.game == nil {
		return nil, errors.New("the game is nil")
	}
	setup := *evenGame
	if e.game.Start != nil {
		setup = e.game.Start.Setup()
	}
	if e.format != USI && setup.MoveNumber != 1 && (e.format >= CSA || setup.MoveNumber == 0) {
		setup.MoveNumber = 1
		e.drop(droppedMoveNumber)
	}
	var err error
	if e.pos, err = position.New(&setup); err != nil {
		return nil, err
	}
	e.preset = slices.IndexFunc(presets, func(p preset) bool { return p.setup == setup })
	switch e.format {
	case CSA:
		err = e.csa()
	case JKF:
		err = e.jkf()
	case USI:
		err = e.usi()
	default:
		err = e.kif()
	}
	switch {
	case err != nil:
		return nil, err
	case len(e.text) > MaxGameSize:
		return nil, errTooLarge
	case !utf8.Valid(e.text):
		return nil, errNotUTF8
	case e.format.isShiftJIS():
		return toShiftJIS(e.text, e.format)
	}
	return e.text, nil
}

// windowsForms are the characters that JIS and Windows give to the same bytes of
// Shift_JIS. Macs and Linux type the first of each pair, and the encoder knows the second.
var windowsForms = strings.NewReplacer("\u301c", "\uff5e", "\u2212", "\uff0d", "\u2016", "\u2225", "\u2014", "\u2015",
	"¢", "\uffe0", "£", "\uffe1", "¬", "\uffe2", "¥", "\uffe5", "\u203e", "\uffe3")

func toShiftJIS(text []byte, f Format) ([]byte, error) {
	encoder := japanese.ShiftJIS.NewEncoder()
	encoded, err := encoder.Bytes(text)
	if err != nil {
		text = []byte(windowsForms.Replace(string(text)))
		encoded, err = encoder.Bytes(text)
	}
	if err == nil {
		return encoded, nil
	}
	for _, r := range string(text) {
		if _, err := encoder.String(string(r)); err != nil {
			return nil, fmt.Errorf("the character %q (%U) is not in Shift_JIS: write %vu, which is UTF-8", r, r, f)
		}
	}
	return nil, err
}

func (e *encoder) add(parts ...string) {
	for _, part := range parts {
		e.text = append(e.text, part...)
	}
}

func (e *encoder) drop(what string) { e.dropped = addOnce(e.dropped, what) }

// isWellKnown reports whether every program knows the start by its name. Many
// lack the handicaps of three, five and seven pieces.
func (e *encoder) isWellKnown() bool {
	return e.preset >= 0 && e.preset <= int(position.HandicapTenPieces)
}

// sides are the Japanese words for the players.
func (e *encoder) sides() [2]string {
	if e.preset > 0 {
		return handicapSides
	}
	return glyph.Sides
}

// spent is n's time, cut down to a whole number of units.
func (e *encoder) spent(n *game.Node, unit time.Duration) time.Duration {
	spent := min(max(n.Time, 0), maxSeconds*time.Second).Truncate(unit)
	if spent != n.Time {
		e.drop(droppedFractions)
	}
	return spent
}

// check refuses n if it cannot stand at e.pos.
func (e *encoder) check(n *game.Node) (err error) {
	switch {
	case len(e.text) > MaxGameSize: // also ends a tree that has a loop
		return errTooLarge
	case n == nil:
		err = errors.New("the node is nil")
	case n.Move == shogi.EndMove:
		if len(n.Next) > 0 || n.Foul {
			err = errors.New("an end is marked as a foul, or has something after it")
		}
	case !n.Foul || !n.Move.IsValid():
		err = checkMove(e.pos, n.Move)
	case len(n.Next) > 1 || len(n.Next) == 1 && (n.Next[0] == nil || n.Next[0].Move != shogi.EndMove):
		err = errors.New("only an end may follow a foul")
	}
	if err != nil {
		return fmt.Errorf("move %d: %w", e.pos.Ply()+1, err)
	}
	return nil
}

// following is what is written after n. A foul always has its end, which is what
// tells it from damage.
func (e *encoder) following(n *game.Node) []*game.Node {
	if !n.Foul || n == &e.game.Root {
		return n.Next
	}
	end := game.Node{Move: shogi.EndMove}
	if len(n.Next) > 0 {
		end = *n.Next[0]
	}
	lost := game.Outcome{Ending: game.Foul, Winner: game.WonBy(e.pos.Turn().Opponent())}
	if end.Outcome.IsOver() && end.Outcome != lost {
		e.drop(droppedEndings)
	}
	end.Outcome = lost
	return []*game.Node{&end}
}

// mainLine visits each node of the main line, for a format with no variations.
func (e *encoder) mainLine(visit func(*game.Node)) error {
	for next := e.game.Root.Next; len(next) > 0; {
		if len(next) > 1 {
			e.drop("variations")
		}
		n := next[0]
		if err := e.check(n); err != nil {
			return err
		}
		visit(n)
		if next = e.following(n); n.IsPlayed() {
			e.pos.Do(n.Move)
		}
	}
	return nil
}

// withoutNote is end less the comment that its word stands for.
func (e *encoder) withoutNote(end *game.Node, word endWord) *game.Node {
	if word.note == "" {
		return end
	}
	bare := *end
	bare.Comments, e.analysed[&bare] = end.Comments[1:], e.analysed[end]
	return &bare
}
