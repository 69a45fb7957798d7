package batch

import (
	"cmp"
	"encoding/binary"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/cmd/idaten/internal/samples"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/policy"
	"github.com/idaten-go/shogi/position"
)

// NoLabel is the label of a sample without a move.
const NoLabel = -1

// Writer fills the rows of a Layout in order.
type Writer struct {
	layout *Layout
	memory []byte
	rows   int
	mirror position.Position
	stream *stream // nil unless the planes go past the cache
}

// cacheSize is about the most that stays in a core's share of the cache.
const cacheSize = 4 << 20

// NewWriter returns a writer, which needs [Writer.Start] first.
func NewWriter(l *Layout) *Writer {
	w := &Writer{layout: l}
	if l.Float32 && l.Size > cacheSize {
		w.stream = &stream{features2: make([]bitboard.Bitboard, planes.StreamGroup*l.features2Planes())}
	}
	return w
}

// Start begins at the first row of memory, which starts at a cache line.
func (w *Writer) Start(memory []byte) {
	w.memory, w.rows = memory, 0
	if w.stream != nil {
		w.stream.reset()
	}
}

// Finish completes the rows that have been added, and returns their number.
func (w *Writer) Finish() int {
	if w.stream != nil {
		w.flush()
	}
	return w.rows
}

// Add writes the next row: the sample, or its mirror image.
func (w *Writer) Add(pos *position.Position, s *samples.Sample, mirrored bool) error {
	if mirrored {
		setup := pos.Setup()
		for file := range 4 {
			left, right := (*[9]shogi.Piece)(setup.Squares[9*file:]), (*[9]shogi.Piece)(setup.Squares[9*(8-file):])
			*left, *right = *right, *left
		}
		if err := w.mirror.Reset(&setup); err != nil {
			return err
		}
		pos = &w.mirror
	}
	w.rows++
	label := w.Label(s.Move, pos.Turn(), mirrored)
	binary.NativeEndian.PutUint16(w.row(Label), uint16(label))
	binary.NativeEndian.PutUint16(w.row(Score), uint16(s.Score))
	w.row(Result)[0] = byte(s.Result)
	floats(w.row(Value))[0] = s.Value
	if w.layout.Policy {
		w.writePolicy(s, label, pos.Turn(), mirrored)
	}
	var err error
	if w.layout.Mask {
		err = policy.LegalMask(w.row(Mask), pos)
	}
	return cmp.Or(err, w.writePlanes(pos))
}

// row is the latest of an array.
func (w *Writer) row(id ID) []byte { return w.layout.Bytes(w.memory, id, w.rows-1, 1) }

func floats(data []byte) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/4)
}

// Label is that of a legal move or its mirror image, or NoLabel for a special move.
func (w *Writer) Label(m shogi.Move, turn shogi.Color, mirrored bool) int {
	if m.IsSpecial() {
		return NoLabel
	}
	l, _ := policy.LabelOf(m, turn) // every legal move has both kinds of label
	if mirrored {
		l = l.MirrorFile()
	}
	if w.layout.Compact {
		c, _ := l.Compact()
		return int(c)
	}
	return int(l)
}

// writePolicy divides the visits by their sum, in float32 as dlshogi does. With
// no visits, all goes to the only candidate, or else to the move played.
func (w *Writer) writePolicy(s *samples.Sample, played int, turn shogi.Color, mirrored bool) {
	shares := floats(w.row(Policy))
	clear(shares)
	var sum uint64
	for _, v := range s.Visits {
		if !v.Move.IsSpecial() {
			sum += uint64(v.Count)
		}
	}
	if sum == 0 {
		if len(s.Visits) == 1 {
			played = w.Label(s.Visits[0].Move, turn, mirrored)
		}
		if played != NoLabel {
			shares[played] = 1
		}
		return
	}
	for _, v := range s.Visits {
		if label := w.Label(v.Move, turn, mirrored); label != NoLabel {
			shares[label] = float32(v.Count) / float32(sum)
		}
	}
}

func (w *Writer) writePlanes(pos *position.Position) error {
	switch {
	case w.stream != nil:
		if w.stream.add(board.Of(pos), w.layout.features2Planes()); w.stream.rows == planes.StreamGroup {
			w.flush()
		}
		return nil
	case w.layout.Packed:
		return policy.PackedPlanes(w.row(Features1), w.row(Features2), pos)
	case w.layout.Float32:
		return policy.FloatPlanes(floats(w.row(Features1)), floats(w.row(Features2)), pos)
	default:
		return policy.BytePlanes(w.row(Features1), w.row(Features2), pos)
	}
}

// flush expands the planes that wait in the stream.
func (w *Writer) flush() {
	s := w.stream
	latest := func(id ID) []float32 { return floats(w.layout.Bytes(w.memory, id, w.rows-s.rows, s.rows)) }
	planes.Stream(latest(Features1), s.features1[:s.rows*policy.Features1Planes])
	planes.Stream(latest(Features2), s.features2[:s.rows*w.layout.features2Planes()])
	s.reset()
}
