package kifu

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/game"
	"github.com/idaten-go/shogi/internal/glyph"
	"github.com/idaten-go/shogi/position"
)

// These types are those of JSON Kifu Format's specification.
type (
	jkfGame struct {
		Header  jkfHeader   `json:"header"`
		Initial *jkfInitial `json:"initial,omitempty"`
		Moves   []*jkfEntry `json:"moves"` // the first has only the start's comments
	}
	jkfInitial struct {
		Preset string    `json:"preset"`
		Data   *jkfState `json:"data,omitempty"`
	}
	jkfState struct {
		Color shogi.Color      `json:"color"`
		Board [][]jkfPiece     `json:"board"` // by file, then rank
		Hands []map[string]int `json:"hands"`
	}
	jkfPiece struct {
		Color *shogi.Color `json:"color,omitempty"`
		Kind  string       `json:"kind,omitempty"`
	}
	jkfEntry struct {
		Move     *jkfMove      `json:"move,omitempty"`
		Special  string        `json:"special,omitempty"`
		Time     *jkfTimes     `json:"time,omitempty"`
		Comments []string      `json:"comments,omitempty"`
		Forks    [][]*jkfEntry `json:"forks,omitempty"` // lines that start in this entry's place
	}
	jkfMove struct {
		Color    *shogi.Color `json:"color"`
		From     *jkfPlace    `json:"from,omitempty"`
		To       *jkfPlace    `json:"to"`
		Piece    string       `json:"piece"`
		Same     bool         `json:"same,omitempty"`
		Promote  *bool        `json:"promote,omitempty"`
		Capture  string       `json:"capture,omitempty"`
		Relative string       `json:"relative,omitempty"`
	}
	jkfPlace struct {
		X int `json:"x"`
		Y int `json:"y"`
	}
	jkfTimes struct {
		Now   jkfTime `json:"now"`
		Total jkfTime `json:"total"`
	}
	jkfTime struct {
		H *float64 `json:"h,omitempty"`
		M float64  `json:"m"`
		S float64  `json:"s"`
	}
)

// jkfHeader is an object whose keys keep their order.
type jkfHeader []game.Header

func (h jkfHeader) MarshalJSON() ([]byte, error) {
	var text bytes.Buffer
	for i, header := range h {
		pair, err := json.Marshal(map[string]string{header.Key: header.Value})
		if err != nil {
			return nil, err
		}
		if i > 0 {
			text.WriteByte(',')
		}
		text.Write(pair[1 : len(pair)-1])
	}
	return fmt.Appendf(nil, "{%s}", &text), nil
}

func (h *jkfHeader) UnmarshalJSON(text []byte) error {
	d := json.NewDecoder(bytes.NewReader(text))
	d.UseNumber()
	if open, err := d.Token(); err != nil || open == nil {
		return err
	} else if open != json.Delim('{') {
		return errors.New(`"header" is not an object`)
	}
	for d.More() {
		key, err := d.Token()
		if err != nil {
			return err
		}
		value, err := d.Token()
		if _, nested := value.(json.Delim); err != nil || nested {
			return fmt.Errorf("the header %.32q is not text", key)
		}
		if value != nil {
			*h = append(*h, game.Header{Key: fmt.Sprint(key), Value: fmt.Sprint(value)})
		}
	}
	return nil
}

func placeOf(sq shogi.Square) *jkfPlace { return &jkfPlace{sq.File() + 1, sq.Rank() + 1} }

func (p *jkfPlace) square() shogi.Square {
	if p == nil {
		return shogi.NoSquare
	}
	return shogi.NewSquare(p.X-1, p.Y-1)
}

func newJKFMove(pos *position.Position, m shogi.Move) *jkfMove {
	j := &jkfMove{
		Color: new(pos.Turn()), To: placeOf(m.To()), Piece: glyph.CSA[movedType(pos, m)],
		Same: retakes(pos, m), Capture: glyph.CSA[pos.Piece(m.To()).Type()],
	}
	if m.IsPromotion() || couldPromote(pos, m) {
		j.Promote = new(m.IsPromotion())
	}
	if needsDropMark(pos, m) {
		j.Relative = "H"
	} else if !m.IsDrop() {
		r := relativeOf(pos, m)
		j.From, j.Relative = placeOf(m.From()), string(bytes.Trim([]byte{r.side, r.motion}, "\x00"))
	}
	return j
}

// written takes a move with no origin as KI2 does: JKF that was made from KI2
// may leave the origin of a board move to be worked out.
func (j *jkfMove) written() (w written, ok bool) {
	w = written{from: j.From.square(), to: j.To.square(), piece: csaPiece(j.Piece), promotes: j.Promote != nil && *j.Promote}
	if j.Color != nil {
		w.color, w.hasColor = *j.Color, true
	}
	for _, letter := range []byte(j.Relative) {
		switch letter {
		case 'L', 'C', 'R':
			w.relative.side = letter
		case 'U', 'M', 'D':
			w.relative.motion = letter
		case 'H':
			w.drop = j.From == nil
		}
	}
	fromHand := j.From != nil && *j.From == jkfPlace{} // as CSA's 00
	w.drop = w.drop || fromHand
	return w, w.piece != shogi.NoPieceType && w.color <= shogi.White &&
		(w.to != shogi.NoSquare || j.To == nil && j.Same) && (w.from != shogi.NoSquare || j.From == nil || fromHand)
}
