package movegen

import (
	"testing"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

func TestEachBackendRunsItsOwnKernels(t *testing.T) {
	for variant, mode := range map[string]Mode{
		"Legal": LegalAll, "Captures": CapturePlusPro, "Checks": LegalChecks, "Evasions": EvasionsAll, "General": Quiets,
	} {
		backendtest.ReachesVariant(t, "listMoves", variant, func() { Generate(nil, mode, new(List)) })
		backendtest.ReachesVariant(t, "listMoves32", variant, func() { Generate32(nil, mode, new(List32)) })
		if variant == "Captures" {
			variant = "General"
		}
		backendtest.ReachesVariant(t, "countMoves", variant, func() { Count(nil, mode) })
	}
}
