package movegen

import (
	"iter"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/internal/core/board"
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
func Stream(pos *position.Position, mode Mode, sink Sink[shogi.Move]) { stream(pos, mode, sink) }

// Stream32 is [Stream] with each move's piece.
func Stream32(pos *position.Position, mode Mode, sink Sink[shogi.Move32]) { stream(pos, mode, sink) }

func stream[M AnyMove](pos *position.Position, mode Mode, sink Sink[M]) {
	var list ListOf[M]
	request := mode.request(pos)
	for _, stage := range stages {
		if request&stage == 0 {
			continue
		}
		if sink.Stop() {
			return
		}
		switch list := any(&list).(type) {
		case *List:
			listMoves(pos, nil, mode, request&^board.AllStages|stage, list)
		case *List32:
			listMoves32(pos, nil, mode, request&^board.AllStages|stage, list)
		}
		for _, m := range list.Moves() {
			sink.Push(m)
		}
	}
}

// Moves iterates over the moves that [Generate] would list, in the same order.
// Leaving the loop skips the later stages; see [Sink]. The body may make moves
// if it unmakes them.
func Moves(pos *position.Position, mode Mode) iter.Seq[shogi.Move] {
	// Written out for each width, this is inlined together with the loop's body.
	return func(yield func(shogi.Move) bool) {
		var list List
		request := mode.request(pos)
		for _, stage := range stages {
			if request&stage == 0 {
				continue
			}
			listMoves(pos, nil, mode, request&^board.AllStages|stage, &list)
			for _, m := range list.Moves() {
				if !yield(m) {
					return
				}
			}
		}
	}
}

// Moves32 is [Moves] with each move's piece.
func Moves32(pos *position.Position, mode Mode) iter.Seq[shogi.Move32] {
	return func(yield func(shogi.Move32) bool) {
		var list List32
		request := mode.request(pos)
		for _, stage := range stages {
			if request&stage == 0 {
				continue
			}
			listMoves32(pos, nil, mode, request&^board.AllStages|stage, &list)
			for _, m := range list.Moves() {
				if !yield(m) {
					return
				}
			}
		}
	}
}
