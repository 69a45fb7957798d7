package board

import "github.com/idaten-go/shogi"

// CountMates is how many of checks, which are legal, mate.
func (b *Board) CountMates(checks []shogi.Move) (n uint64) {
	if len(checks) == 0 || b.MateInOne(AnyOrigin) == shogi.NoMove {
		return 0
	}
	// A mate takes away every square that the king surely has now.
	escapes, _, _ := b.filter()
	view := b.View(b.Turn ^ 1)
	for _, m := range checks {
		if escapes&^view.Threat(b.Moved(m), uint(m&127)).Uncovered() == 0 && b.Mates(m) {
			n++
		}
	}
	return n
}
