//go:build purego || !(amd64 || arm64)

package layers

func addRow(dst, src, row []int16) {
	addRowGeneric(dst, src, row)
}

func swapRows(dst, src, weights []int16, swaps []Swap) {
	swapRowsGeneric(dst, src, weights, swaps)
}

func propagate(b *Bank, s *Stack) int32 {
	return propagateGeneric(b, s)
}
