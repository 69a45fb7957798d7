// Package book reads and writes opening books in YaneuraOu's text format, .db:
//
//	#YANEURAOU-DB2016 1.00
//	sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1
//	2g2f 8c8d 40 20 3
//
// Each position is followed by its moves, with the expected reply, the score,
// the depth of the search that gave it, and how often the move was played.
//
// [Open] a book, [Book.Lookup] a position, and choose a move with [ByScore] or
// [ByCount]. A [Builder] makes a book from games.
package book

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/textio"
	"github.com/idaten-go/shogi/position"
)

const (
	// smallBook is the size up to which Open reads a file into memory.
	smallBook = 1 << 20
	// maxRead bounds a book that must be held in memory.
	maxRead = 256 << 20
)

// Book is an open book. Any number of goroutines may look positions up at once.
// The zero value and nil are empty books.
type Book struct {
	text  text
	file  *os.File // nil for a book in memory
	index index    // nil for a book that is searched by its order
}

// Open opens a book of any size, which must not change until it is closed.
//
// It reads the file through once, and the context ends that reading. A file of
// over 1 MiB that is sorted by SFEN, as YaneuraOu, ShogiHome and [Builder] write
// it, is then searched on disk. Any other takes 16 bytes of memory for each position.
func Open(ctx context.Context, path string) (*Book, error) { return openPath(ctx, path, false) }

// OpenSorted is [Open] for a caller who vouches that a large book is sorted, with
// its positions spelt as [position.Position.SFEN] spells them. It reads none of
// such a book, and a position that is out of place may not be found.
func OpenSorted(ctx context.Context, path string) (*Book, error) { return openPath(ctx, path, true) }

func openPath(ctx context.Context, path string, sorted bool) (*Book, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	b, err := open(ctx, file, sorted)
	if err != nil || b.file == nil {
		_ = file.Close() // only read
	}
	if err != nil && !errors.As(err, new(*os.PathError)) {
		err = fmt.Errorf("%s: %w", path, err)
	}
	return b, err
}

func open(ctx context.Context, file *os.File, sorted bool) (*Book, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() <= smallBook || isUTF16(file) {
		return Read(ctx, file)
	}
	b := &Book{text: text{file, info.Size()}, file: file}
	if !sorted {
		sorted, err = b.text.isSorted(ctx)
	}
	if err == nil && !sorted {
		b.index, err = b.text.index(ctx)
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

// isUTF16 reports whether r starts with that encoding's byte-order mark. Such a
// book cannot be searched as it lies on disk.
func isUTF16(r io.ReaderAt) bool {
	var mark [2]byte
	_, _ = r.ReadAt(mark[:], 0) // the next read meets any error again
	return mark == [2]byte{0xff, 0xfe} || mark == [2]byte{0xfe, 0xff}
}

// Read reads a book of at most 256 MiB into memory, in any order, and checks
// every line. It takes UTF-16 too, if that has a byte-order mark.
func Read(ctx context.Context, r io.Reader) (*Book, error) {
	if r == nil {
		return nil, errors.New("there is no book to read")
	}
	content, err := io.ReadAll(io.LimitReader(textio.NewReader(r), maxRead+1))
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(content)) == 0 { // a book without positions still has its header
		return nil, errors.New("the book is an empty file")
	}
	if len(content) > maxRead {
		return nil, errors.New("a book of over 256 MiB must be opened as a regular file, in UTF-8")
	}
	b := &Book{text: text{bytes.NewReader(content), int64(len(content))}}
	if b.index, err = b.text.index(ctx); err != nil {
		return nil, err
	}
	return b, nil
}

// Close releases the book's file.
func (b *Book) Close() error {
	if b == nil || b.file == nil {
		return nil
	}
	return b.file.Close()
}

// Lookup returns the legal moves that the book has for pos, in the book's order.
// Failing any, it returns those of the same position with the players' sides
// swapped, turned back. A reply that is not legal is left out, and so is a check
// that would lose at once by perpetual check.
//
// The move number need not match. Where the book has a position under several,
// pos's own is taken, or else the lowest.
func (b *Book) Lookup(pos *position.Position) ([]Move, error) {
	if b == nil || b.text.r == nil || pos == nil {
		return nil, nil
	}
	// Not Clone, which would copy the history.
	moves, err := b.legalMoves(pos.FlipSide().FlipSide())
	if err == nil && len(moves) == 0 {
		moves, err = b.legalMoves(pos.FlipSide())
		for i := range moves {
			moves[i].Move, moves[i].Ponder = moves[i].Move.FlipSide(), moves[i].Ponder.FlipSide()
		}
	}
	if err != nil && b.file != nil {
		err = fmt.Errorf("%s: %w", b.file.Name(), err)
	}
	return slices.DeleteFunc(moves, func(m Move) bool { return completesPerpetualCheck(pos, m.Move) }), err
}

// completesPerpetualCheck reports whether m is the one foul that only the history
// shows. A book can lead into it, since its positions may form a cycle.
func completesPerpetualCheck(pos *position.Position, m shogi.Move) bool {
	if !pos.GivesCheck(m) {
		return false
	}
	after := pos.Clone()
	after.Do(m)
	return after.Repetition() == shogi.RepetitionWin
}

// legalMoves is Lookup from one side. It makes moves on pos.
func (b *Book) legalMoves(pos *position.Position) ([]Move, error) {
	entries, err := b.entries(pos)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	number := entries[0].number
	for _, e := range entries {
		if e.number == pos.MoveNumber() || e.number < number && number != pos.MoveNumber() {
			number = e.number
		}
	}
	var moves []Move
	for _, e := range entries {
		if e.number != number {
			continue
		}
		err := b.text.eachMove(e.offset, func(m Move) {
			if !pos.IsLegal(m.Move) || slices.ContainsFunc(moves, func(seen Move) bool { return seen.Move == m.Move }) {
				return
			}
			if pos.Do(m.Move); !pos.IsLegal(m.Ponder) {
				m.Ponder = shogi.NoMove
			}
			pos.Undo()
			moves = append(moves, m)
		})
		if err != nil {
			return nil, err
		}
	}
	return moves, nil
}

// entry is one place where the book has a position.
type entry struct {
	offset int64 // of its sfen line
	number int   // its move number
}

func (b *Book) entries(pos *position.Position) ([]entry, error) {
	if b.index != nil {
		return b.index.find(b.text, pos)
	}
	return b.text.search(keyOf(pos))
}
