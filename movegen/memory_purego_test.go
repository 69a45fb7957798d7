//go:build purego || !(amd64 || arm64)

package movegen

import "github.com/idaten-go/shogi/internal/core/board"

// runKernels lists in both widths and counts, in Go.
func runKernels(b *board.Board, _ *board.Tables, request board.Request, known *board.Survey, narrow *buffer, wide *buffer32) [3]uint64 {
	return runInGo(b, request, known, narrow, wide)
}
