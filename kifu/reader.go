package kifu

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"golang.org/x/text/encoding"

	"github.com/idaten-go/shogi/game"
)

// The limits of a record. A file may hold any number of games.
const (
	// MaxGameSize is the most text that one game may have, in bytes of UTF-8. A
	// Reader gives up on the rest of the file as soon as it is passed.
	MaxGameSize = 16 << 20
	// MaxDepth is how deep variations may lie within variations.
	MaxDepth = 1000
)

var (
	errTooLarge = fmt.Errorf("a game is over the limit of %d MiB", MaxGameSize>>20)
	errTooDeep  = fmt.Errorf("variations are nested over the limit of %d deep", MaxDepth)
)

// ParseError is a bad game. The games after it can still be read.
type ParseError struct {
	Line int // from 1
	Err  error
}

func (e *ParseError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }

// Unwrap returns the cause, such as a [*position.IllegalMoveError].
func (e *ParseError) Unwrap() error { return e.Err }

// Reader reads the games of one file.
type Reader struct {
	// Encoding, if it is set before the first Read, is that of a file without a
	// byte-order mark. By default, text that is not UTF-8 is taken for Shift_JIS.
	Encoding encoding.Encoding

	source        io.Reader
	format        Format
	tree          *builder // from the first Read until the file is used up
	end           error    // why no more can be read, from then on
	line, garbled int
	sawGame       bool
}

// builders hands the buffers of one file on to the next. Most files hold one
// game, and allocating them would take as long as reading it.
var builders = sync.Pool{New: func() any { return new(builder) }}

// NewReader returns a Reader of r, which it buffers.
func NewReader(r io.Reader, f Format) *Reader { return &Reader{source: r, format: f} }

// Read returns the next game, or [io.EOF] after the last. Every move in it is
// legal or marked as a foul. After a [*ParseError], Read goes on with the next
// game; any other error is the source's, and is final.
func (r *Reader) Read() (*game.Game, error) {
	if r == nil || r.source == nil {
		return nil, errors.New("the reader has no source")
	}
	if err := r.format.check(); err != nil {
		return nil, err
	}
	if r.end != nil {
		return nil, r.end
	}
	if r.tree == nil {
		r.tree = builders.Get().(*builder)
		r.tree.in.open(r.source, r.Encoding)
	}
	b := r.tree
	g, err := b.read(r.format)
	r.sawGame = r.sawGame || err == nil || b.looksLikeGame
	if r.line, r.garbled = b.firstLine, b.garbled; b.in.isUsedUp() {
		r.tree, r.end = nil, b.in.err
		b.forget()
		builders.Put(b)
	}
	return g, err
}

func (b *builder) read(f Format) (*game.Game, error) {
	b.reset()
	switch f {
	case CSA:
		readCSA(b)
	case JKF:
		readJKF(b)
	case USI:
		readUSI(b)
	default:
		readKIF(b)
	}
	switch err := b.in.failure(); {
	case err != nil:
		return nil, err
	case b.err != nil:
		return nil, b.err
	case b.firstLine == 0:
		return nil, io.EOF
	}
	b.passOnAnalyses()
	return b.game, nil
}

// Line is the line, from 1, on which the game that was last read begins.
func (r *Reader) Line() int {
	if r == nil {
		return 0
	}
	return r.line
}

// Garbled is the first line of the game that was last read on which a name, header
// or comment has bytes that are not in the encoding, or 0. The game has U+FFFD in
// their place. Most likely the file is in another [Reader.Encoding].
func (r *Reader) Garbled() int {
	if r == nil {
		return 0
	}
	return r.garbled
}

// SawGame reports whether anything read so far looks like a game, good or bad. It
// tells a damaged file from one that holds something else.
func (r *Reader) SawGame() bool { return r != nil && r.sawGame }

// All yields what [Reader.Read] returns, up to the end or a final error.
func (r *Reader) All() iter.Seq2[*game.Game, error] {
	return func(yield func(*game.Game, error) bool) {
		for {
			g, err := r.Read()
			if errors.Is(err, io.EOF) || !yield(g, err) || err != nil && !errors.As(err, new(*ParseError)) {
				return
			}
		}
	}
}
