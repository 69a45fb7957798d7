//go:build purego || !(amd64 || arm64)

package board

// Survey fills s, which is zero.
func (b *Board) Survey(s *Survey) { surveyGeneric(b, s) }
