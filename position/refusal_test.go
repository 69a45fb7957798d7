package position

import (
	"testing"

	"github.com/stretchr/testify/require"
)

// Under -short only a sample of all move values is tried, so each reason to
// refuse one has a case here.
func TestDoRefusesEachKindOfInconsistentMove(t *testing.T) {
	pos := fromText(t, "4k4/9/9/9/9/9/+P8/4G4/4K4 b P 1")
	want := stateOf(pos)
	for move, does := range map[string]string{
		"5h5a":  "captures a king",
		"5i5h":  "captures the mover's own piece",
		"5h5c+": "promotes a gold",
		"5i5c+": "promotes a king",
		"9g9c+": "promotes twice",
		"5a5b":  "moves the enemy's piece",
		"1a1b":  "moves no piece",
		"P*5h":  "drops on the mover's piece",
		"P*5a":  "drops on a king",
		"G*5e":  "drops a piece that is not in hand",
	} {
		require.False(t, makes(pos, moveOf(t, move)), "%s %s", move, does)
		require.True(t, want == stateOf(pos), move)
	}
}
