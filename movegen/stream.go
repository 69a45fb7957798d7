package movegen

import (
	"iter"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/board"
	"github.com/idaten-go/shogi/position"
)

// stages are generated one at a time for sinks and iterators, in the order of a list.
var stages = [...]board.Request{board.PieceStage, board.KingStage, board.DropStage}

// Sink receives moves in three stages: the board moves of pieces other than
// the king, the king's moves, and drops. Its methods may make moves on the
// position if they unmake them. A sink lives on the heap, so reuse one.
type Sink[M AnyMove] interface {
	// Push receives a move, which is never taken back.
	Push(m M)
	// Stop is asked before each stage. Once it returns true, no more moves are generated.
	Stop() bool
}

// Stream hands sink the moves that [Generate] would list, in the same order.
func Stream(pos *position.Position, mode Mode, sink Sink[shogi.Move]) {
	each(pos, mode, sink.Stop, func(m shogi.Move) bool { sink.Push(m); return true })
}

// Stream32 is [Stream] with each move's piece.
func Stream32(pos *position.Position, mode Mode, sink Sink[shogi.Move32]) {
	each(pos, mode, sink.Stop, func(m shogi.Move32) bool { sink.Push(m); return true })
}

// Moves iterates over the moves that [Generate] would list, in the same order.
// Leaving the loop skips the later stages; see [Sink]. The body may make moves
// if it unmakes them.
func Moves(pos *position.Position, mode Mode) iter.Seq[shogi.Move] {
	return func(yield func(shogi.Move) bool) { eachMove(pos, mode, yield) }
}

// Moves32 is [Moves] with each move's piece.
func Moves32(pos *position.Position, mode Mode) iter.Seq[shogi.Move32] {
	return func(yield func(shogi.Move32) bool) { eachMove32(pos, mode, yield) }
}

// Inlined into another package, a call to a generic function would move the
// loop's body to the heap.
//
//go:noinline
func eachMove(pos *position.Position, mode Mode, yield func(shogi.Move) bool) {
	each(pos, mode, never, yield)
}

//go:noinline
func eachMove32(pos *position.Position, mode Mode, yield func(shogi.Move32) bool) {
	each(pos, mode, never, yield)
}

func never() bool { return false }

func each[M AnyMove](pos *position.Position, mode Mode, stop func() bool, yield func(M) bool) {
	var moves [board.Capacity]M
	b, request := boardOf(pos), mode.request(pos)
	for _, stage := range stages {
		if request&stage == 0 {
			continue
		}
		if stop() {
			return
		}
		var result uint64
		switch out := any(&moves).(type) {
		case *buffer:
			result = listMoves(b, request&^board.AllStages|stage, out)
		case *buffer32:
			result = listMoves32(b, request&^board.AllStages|stage, out)
		}
		for _, m := range moves[:settle(b, result)] {
			if !yield(m) {
				return
			}
		}
	}
}
