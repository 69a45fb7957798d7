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
		assert.False(t, black.CanDeclare(position.TryRule+1), "an unknown rule")
	}
}

func TestDeclarationRuleNames(t *testing.T) {
	assert.Equal(t, "27-point", position.Points27.String())
	assert.Equal(t, "24-point", position.Points24.String())
	assert.Equal(t, "DeclarationRule(5)", position.DeclarationRule(5).String())
	assert.Equal(t, "DeclarationResult(3)", position.DeclarationResult(3).String())
	for want, short := range []string{"27", "24", "27-handicap", "24-handicap", "try"} {
		for _, name := range []string{short, position.DeclarationRule(want).String()} {
			rule, err := position.ParseDeclarationRule(name)
			assert.NoError(t, err)
			assert.EqualValues(t, want, rule, name)
		}
	}
	_, err := position.ParseDeclarationRule("28")
	assert.ErrorContains(t, err, `"28": want 27, 24`)
}

func TestDeclarationPointsAndResults(t *testing.T) {
	const (
		fourPieces = "5+B+P2/K+P1+P+R+P3/+P+P+NPP4/9/9/9/2p+p+pgsg1/1+p1+n1+n1kg/9 w G2SNL3Psl3p 1"
		entered    = "4K4/GGSS5/PPPPPP3/9/9/9/9/9/4k4 b "
	)
	for _, c := range []struct {
		sfen   string
		rule   position.DeclarationRule
		points int
		result string
	}{
		{fourPieces, position.Points27, 15, "lose"},
		{fourPieces, position.Points27Handicap, 27, "win"},
		{fourPieces, position.Points24Handicap, 27, "draw"},
		{entered + "RB6P", position.Points24, 26, "draw"},
		{entered + "RB6P", position.Points27, 26, "lose"},
		{entered + "RB6P", position.Points27Handicap, 26, "lose"}, // Black gains nothing
		{entered + "RB3P", position.Points24, 23, "lose"},
		{entered + "RB4P", position.Points24, 24, "draw"},
		{entered + "RB10P", position.Points24, 30, "draw"},
		{entered + "RB11P", position.Points24, 31, "win"},
		{"9/9/9/4K4/9/9/9/9/4k4 b 2R2B8P", position.Points24, 28, "lose"},
		{"9/4K4/9/9/9/9/9/9/k8 b -", position.TryRule, 0, "win"},
		{"K8/9/9/9/9/9/9/3k5/9 w -", position.TryRule, 0, "win"},
		{"4n4/4K4/9/9/9/9/9/9/k8 b -", position.TryRule, 0, "win"},  // by a capture
		{"r8/4K4/9/9/9/9/9/9/k8 b -", position.TryRule, 0, "lose"},  // the square is attacked
		{"4G4/4K4/9/9/9/9/9/9/k8 b -", position.TryRule, 1, "lose"}, // its own piece is there
		{"9/9/4K4/9/9/9/9/9/k8 b -", position.TryRule, 0, "lose"},
	} {
		p := parsed(t, c.sfen)
		assert.Equal(t, c.points, p.DeclarationPoints(c.rule), c)
		assert.Equal(t, c.result, p.Declaration(c.rule).String(), c)
	}
}
