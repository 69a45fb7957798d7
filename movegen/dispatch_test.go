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
	}
	backendtest.ReachesVariant(t, "countMoves", "Legal", func() { Count(nil, LegalAll) })
	backendtest.ReachesVariant(t, "countMoves", "General", func() { Count(nil, Captures) })
}
