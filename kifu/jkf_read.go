package kifu

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// jkfParser reads one game of JKF.
type jkfParser struct {
	*builder
	text string
	// place leads to the entry being read, and badPlace to the one at fault: a key
	// for each object on the way, and an index for each array.
	place, badPlace []any
	foulPlace       []any
}

// jkfLike matches what JKF has and other JSON hardly does.
var jkfLike = regexp.MustCompile(`"moves"\s*:\s*\[\s*\{\s*(\}|"comments")|"move"\s*:\s*\{|"preset"\s*:\s*"HIRATE|"先手"`)

func readJKF(b *builder) {
	p := jkfParser{builder: b, text: nextObject(b)}
	defer func() { b.looksLikeGame = b.err != nil && jkfLike.MatchString(p.text) }()
	if b.firstLine == 0 || b.err != nil {
		return
	}
	var g jkfGame
	offset := 0
	if err := json.Unmarshal([]byte(p.text), &g); err == nil {
		if p.read(&g); b.err != nil {
			offset = offsetOf(p.text, p.badPlace)
		}
	} else if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = int(syntax.Offset) - 1
		b.failf("the JSON is damaged: %w", err)
	} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		offset = int(mismatch.Offset)
		b.failf("%.60q cannot be the JSON %.32s", mismatch.Field, mismatch.Value)
	} else {
		b.fail(err)
	}
	if b.err != nil {
		b.err.Line = b.firstLine + strings.Count(p.text[:min(max(offset, 0), len(p.text))], "\n")
	}
}

// nextObject returns the text of the next JSON object. Objects may simply follow
// one another or be the items of an array. Counting brackets finds where each
// ends without reading it, so that a bad one does not hide the next.
func nextObject(b *builder) string {
	const deepest = 3*MaxDepth + 8 // a variation is an array in an array in an object
	var object strings.Builder
	depth := 0
	for text, ok := b.in.next(); ok; text, ok = b.in.next() {
		if depth == 0 {
			if text = strings.TrimLeft(text, "[],\t \x1a"); text == "" {
				continue
			}
		}
		// A line of JSON Lines may have been cut short.
		if b.firstLine != 0 && (depth == 0 && text[0] == '{' || strings.HasPrefix(text, `{"header"`)) {
			b.in.unread(text)
			break
		}
		if b.begin(); depth == 0 && text[0] != '{' {
			b.reject(text, "JKF, which is a JSON object")
			continue
		}
		for i, quoted := 0, false; i < len(text); i++ {
			switch c := text[i]; {
			case c == '\\':
				i++
			case c == '"':
				quoted = !quoted
			case quoted:
			case c == '{' || c == '[':
				if depth++; depth > deepest {
					b.fail(errTooDeep)
				}
			case c == '}' || c == ']':
				if depth--; depth == 0 {
					b.in.unread(text[i+1:])
					return object.String() + b.keep(text[:i+1])
				}
			}
		}
		object.WriteString(b.keep(text))
		object.WriteByte('\n')
	}
	return object.String()
}

// offsetOf finds the value at a place in JSON text that is known to be well formed.
func offsetOf(text string, place []any) int {
	d := json.NewDecoder(strings.NewReader(text))
	for _, wanted := range place {
		open, _ := d.Token()
		for i := 0; d.More(); i++ {
			var name any = i
			if open == json.Delim('{') {
				name, _ = d.Token()
			}
			if name == wanted || d.Decode(new(json.RawMessage)) != nil {
				break
			}
		}
	}
	_, _ = d.Token() // to get past any comma and line break before the value
	return int(d.InputOffset())
}

func (p *jkfParser) read(g *jkfGame) {
	if g.Moves == nil {
		p.fail(errors.New(`this JSON is not JKF: it has no "moves"`))
		return
	}
	for _, h := range g.Header {
		p.header(h.Key, h.Value)
	}
	setup, err := g.Initial.setup()
	if p.fail(err); err == nil {
		p.start(setup)
	}
	if p.err != nil {
		p.badPlace = []any{"initial"}
		return
	}
	p.place = []any{"moves"}
	p.line(g.Moves)
	if p.finishLine(); p.err != nil && p.badPlace == nil {
		p.badPlace = p.foulPlace
	}
}

// line reads entries, and then their forks from the last to the first, so that
// each fork is reached by going back.
func (p *jkfParser) line(entries []*jkfEntry) {
	within := len(p.place)
	type fork struct{ entry, length int }
	var forks []fork
	for i, entry := range entries {
		if entry == nil {
			continue
		}
		if len(entry.Forks) > 0 {
			forks = append(forks, fork{i, p.length()})
		}
		p.place = append(p.place[:within], i)
		if p.entry(entry); p.failed() {
			return
		}
	}
	for _, f := range slices.Backward(forks) {
		for i, line := range entries[f.entry].Forks {
			if p.rewind(f.length); p.failed() {
				return
			}
			p.place = append(p.place[:within], f.entry, "forks", i)
			p.line(line)
		}
	}
}

// failed reports whether there is an error, and notes its place.
func (p *jkfParser) failed() bool {
	switch {
	case p.err == nil || p.badPlace != nil:
	case p.err == p.foul.cause:
		p.badPlace = p.foulPlace
	default:
		p.badPlace = slices.Clone(p.place)
	}
	return p.err != nil
}

func (p *jkfParser) entry(e *jkfEntry) {
	switch {
	case e.Move != nil:
		w, ok := e.Move.written()
		if !ok {
			p.failf("move %d needs a piece such as FU, and squares from 1 to 9", p.length()+1)
			return
		}
		wasLegal := p.foul.cause == nil
		if p.move(w, e.Move.Piece); wasLegal && p.foul.cause != nil {
			p.foulPlace = slices.Clone(p.place)
		}
	case e.Special != "":
		v, ok := lookUp(e.Special, csaWords, kifWords, otherKIFWords)
		if !ok {
			p.reject(e.Special, "an ending such as TORYO")
		}
		p.end(v)
	case len(e.Forks) > 0 || p.length() > 0 && len(e.Comments) == 0:
		p.failf(`the entry after move %d has neither "move" nor "special"`, p.length())
	}
	if e.Time != nil && p.length() > 0 {
		seconds := 60*e.Time.Now.M + e.Time.Now.S
		if e.Time.Now.H != nil {
			seconds += 3600 * *e.Time.Now.H
		}
		if !(seconds >= 0 && seconds <= maxSeconds) {
			p.failf("move %d cannot have taken %g seconds", p.length(), seconds)
		}
		p.last().Time, p.last().HasTime = time.Duration(seconds*1000+.5)*time.Millisecond, true
	}
	for _, comment := range e.Comments {
		for _, text := range splitLines(comment) {
			p.comment(text)
		}
	}
}

func (initial *jkfInitial) setup() (*position.Setup, error) {
	if initial == nil || initial.Preset == "" && initial.Data == nil {
		return evenGame, nil
	}
	if initial.Data != nil {
		return initial.Data.setup()
	}
	i := slices.IndexFunc(presets, func(p preset) bool { return p.jkf == initial.Preset })
	if i < 0 {
		return nil, fmt.Errorf(`the preset %.20q is not a handicap, and there is no "data"`, initial.Preset)
	}
	return &presets[i].setup, nil
}

func (state *jkfState) setup() (*position.Setup, error) {
	s := &position.Setup{Turn: state.Color, MoveNumber: 1}
	if len(state.Board) != 9 || slices.ContainsFunc(state.Board, func(file []jkfPiece) bool { return len(file) != 9 }) {
		return nil, errors.New("the board is not nine files of nine squares")
	}
	for sq := range shogi.Square(shogi.NumSquares) {
		cell := state.Board[sq.File()][sq.Rank()]
		if cell.Kind == "" {
			continue
		}
		if csaPiece(cell.Kind) == shogi.NoPieceType || cell.Color == nil || *cell.Color > shogi.White {
			return nil, fmt.Errorf("the piece on %v needs a kind such as FU, and the color 0 or 1", sq)
		}
		s.Squares[sq] = shogi.NewPiece(*cell.Color, csaPiece(cell.Kind))
	}
	if len(state.Hands) > 2 {
		return nil, errors.New("there are more than two hands")
	}
	for c, hand := range state.Hands {
		for kind, n := range hand {
			if n == 0 {
				continue
			}
			if csaPiece(kind) == shogi.NoPieceType || n < 0 {
				return nil, fmt.Errorf("a hand cannot hold %d of %.8q", n, kind)
			}
			if err := hold(s, shogi.Color(c), csaPiece(kind), n); err != nil {
				return nil, err
			}
		}
	}
	return s, nil
}
