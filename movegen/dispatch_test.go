package movegen

import (
	"testing"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

func TestEachBackendRunsItsOwnKernels(t *testing.T) {
	for variant, mode := range map[string]Mode{
		"Legal": LegalAll, "Captures": CapturePlusPro, "Checks": LegalChecks, "Evasions": EvasionsAll, "General": Quiets,
	} {
		request := mode.request(nil)
		backendtest.ReachesVariant(t, "listMoves", variant, func() { listMoves(nil, request, new(buffer)) })
		backendtest.ReachesVariant(t, "listMoves32", variant, func() { listMoves32(nil, request, new(buffer32)) })
		if variant == "Captures" {
			variant = "General"
		}
		backendtest.ReachesVariant(t, "countMoves", variant, func() { countMoves(nil, request) })
	}
}
