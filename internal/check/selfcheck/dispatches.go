package selfcheck

import (
	"runtime"
	"unsafe"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/bitboard"
	"github.com/idaten-go/shogi/internal/check/witness"
	"github.com/idaten-go/shogi/internal/core/board"
	"github.com/idaten-go/shogi/internal/core/planes"
	"github.com/idaten-go/shogi/internal/core/scan"
	"github.com/idaten-go/shogi/movegen"
)

// A dispatch is a call that leads to a kernel, in the form that [witness.Check] takes.
type dispatch struct {
	stem, variant string
	call          func()
}

// dispatches has a call for every kernel of this architecture.
func dispatches() []dispatch {
	var nowhere *board.Board
	sets, squares := unreadable[bitboard.Bitboard](planes.StreamGroup), make([]shogi.Square, planes.StreamGroup)
	// The inputs differ from the output, or the compiler could drop x = x AND x and never fault.
	empty := make([]bitboard.Bitboard, len(sets))
	// A block this large starts on a page, and so on a cache line as Stream needs.
	floats := make([]float32, 1<<14)
	all := []dispatch{
		{"and", "", func() { bitboard.AndEach(sets, empty, empty) }},
		{"or", "", func() { bitboard.OrEach(sets, empty, empty) }},
		{"andNot", "", func() { bitboard.AndNotEach(sets, empty, empty) }},
		{"popLowest", "", func() { bitboard.PopLowestEach(squares, sets) }},
		{"blackLance", "", func() { bitboard.LanceAttacksEach(sets, shogi.Black, squares, sets) }},
		{"whiteLance", "", func() { bitboard.LanceAttacksEach(sets, shogi.White, squares, sets) }},
		{"bishop", "", func() { bitboard.BishopAttacksEach(sets, squares, sets) }},
		{"rook", "", func() { bitboard.RookAttacksEach(sets, squares, sets) }},
		{"bytes", "", func() { planes.Bytes(make([]uint8, len(floats)), sets) }},
		{"floats", "", func() { planes.Floats(floats, sets) }},
		{"greatest", "", func() { scan.Greatest(unreadable[int32](scan.Group)) }},

		{"allAttackers", "", func() { nowhere.AllAttackers(0, board.Set{}) }},
		{"unsafe", "", func() { nowhere.Unsafe(0) }},
		{"exchange", "", func() { nowhere.Exchange(shogi.NewMove(1, 0), 0, new(board.Values)) }},
		{"survey", "", func() { nowhere.Survey(new(board.Survey)) }},
		{"adjacentMate", "", func() { nowhere.MateInOne(board.AnyOrigin) }},
	}
	if runtime.GOARCH == "amd64" {
		all = append(all, dispatch{"stream", "", func() { planes.Stream(floats, sets) }})
	}
	for variant, mode := range map[string]movegen.Mode{
		"Legal": movegen.LegalAll, "Captures": movegen.Captures, "Checks": movegen.Checks, "Evasions": movegen.Evasions, "General": movegen.Quiets,
	} {
		all = append(all,
			dispatch{"listMoves", variant, func() { movegen.Generate(nil, mode, new(movegen.List)) }},
			dispatch{"listMoves32", variant, func() { movegen.Generate32(nil, mode, new(movegen.List32)) }})
		if variant == "Legal" || variant == "General" {
			all = append(all, dispatch{"countMoves", variant, func() { movegen.Count(nil, mode) }})
		}
	}
	return append(all, evaluationDispatches()...)
}

// unreadable is a slice of n at address 0.
func unreadable[T any](n int) []T {
	header := struct {
		data     *T
		len, cap int
	}{nil, n, n}
	return *(*[]T)(unsafe.Pointer(&header))
}

// checkDispatches makes sure that each back end runs its own kernels. Otherwise
// comparing the back ends could be comparing one with itself.
func checkDispatches(backends []bitboard.Backend, calls []dispatch) error {
	if len(backends) == 1 {
		return nil // nothing is chosen, and WebAssembly can read address 0
	}
	for _, b := range backends {
		use(b)
		for _, d := range calls {
			if err := witness.Check(d.stem, d.variant, d.call); err != nil {
				return err
			}
		}
	}
	return nil
}
