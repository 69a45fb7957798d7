package selfcheck

import (
	"fmt"

	"github.com/idaten-go/shogi"
	"github.com/idaten-go/shogi/position"
)

// checkRefusals makes sure that Do keeps from the kernels a board that they
// cannot trust. No generated move would show that.
func checkRefusals() error {
	pos, err := position.Parse("4k4/9/9/9/9/9/9/4G4/4K4 b P 1")
	if err != nil {
		return err
	}
	refuses := func(m shogi.Move) (refused bool) {
		defer func() { refused = recover() != nil }()
		pos.Clone().Do(m)
		return false
	}
	for _, bad := range []struct{ move, does string }{
		{"5h5a", "captures a king"},
		{"5i5h", "captures the mover's own piece"},
		{"5h5c+", "promotes a gold"},
		{"5a5b", "moves the enemy's piece"},
		{"P*5h", "drops on a piece"},
		{"G*5e", "drops a piece that is not in hand"},
	} {
		m, err := shogi.ParseMove(bad.move)
		if err != nil {
			return err
		}
		if !refuses(m) {
			return fmt.Errorf("a position takes %s, which %s", bad.move, bad.does)
		}
	}
	return nil
}
