package position_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/internal/testkit/cases"
	"github.com/idaten-go/shogi/position"
)

func TestDeclarationTable(t *testing.T) {
	backendtest.Each(t, func(t *testing.T) {
		for _, row := range cases.Sample(cases.Table("declaration.tsv"), 400) {
			p := parsed(t, row.Get("sfen"))
			assert.Equal(t, row.Int("point27") == 1, p.CanDeclare(position.Points27), p)
			assert.Equal(t, row.Int("point24") == 1, p.CanDeclare(position.Points24), p)
		}
	})
}

func TestDeclarationBoundaries(t *testing.T) {
	// Besides the king, Black has ten pieces in the camp, worth 18 points.
	const entered = "K8/+R+B7/+P+P+P+P+P+P+P+P1/9/9/9/9/9/8k b "
	for sfen, want := range map[string][3]bool{ // Black and White under 27 points, then either under 24
		entered + "8P":   {false, false, false},
		entered + "9P":   {false, true, false},
		entered + "RB":   {true, true, false},
		entered + "RB2P": {true, true, false},
		entered + "RB3P": {true, true, true},
		"K8/+R+B7/+P+P+P+P+P+P+P2/+P8/9/9/9/9/8k b RB9P":  {}, // nine pieces
		"9/+R+B7/+P+P+P+P+P+P+P+P+P/K8/9/9/9/9/8k b RB9P": {}, // the king outside
		"9/+R+B7/+P+P+P+P+P+P+P+P+P/9/9/9/9/9/8k b RB9P":  {}, // no king
		"Kg7/+R+B7/+P+P+P+P+P+P+P+P1/9/9/9/9/9/8k b RB9P": {}, // in check
	} {
		black := parsed(t, sfen)
		white := black.FlipSide()
		assert.Equal(t, want[0], black.CanDeclare(position.Points27), sfen)
		assert.Equal(t, want[1], white.CanDeclare(position.Points27), sfen)
		assert.Equal(t, want[2], black.CanDeclare(position.Points24), sfen)
		assert.Equal(t, want[2], white.CanDeclare(position.Points24), sfen)
		assert.False(t, black.CanDeclare(2), "an unknown rule")
	}
}

func TestDeclarationRuleNames(t *testing.T) {
	assert.Equal(t, "27-point", position.Points27.String())
	assert.Equal(t, "24-point", position.Points24.String())
	assert.Equal(t, "DeclarationRule(2)", position.DeclarationRule(2).String())
}
