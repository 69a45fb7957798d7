package board

import (
	"testing"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
)

func TestEachBackendRunsItsOwnSurvey(t *testing.T) {
	backendtest.Reaches(t, "survey", func() { new(Board).Survey(nil) })
}
