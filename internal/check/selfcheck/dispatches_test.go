package selfcheck

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/bitboard"
)

func TestEveryKernelHasADispatch(t *testing.T) {
	if len(bitboard.Backends()) < 2 {
		t.Skip("there is only one back end")
	}
	listed, written := map[string]bool{}, map[string]bool{}
	for _, d := range dispatches() {
		listed[d.stem], listed[d.stem+d.variant] = true, true
	}
	kernel := regexp.MustCompile(`\nTEXT ·(\w+)(?:AVX2|SSE2|NEON)\(`)
	require.NoError(t, filepath.WalkDir("../../..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, "_"+runtime.GOARCH+".s") {
			return err
		}
		text, err := os.ReadFile(path)
		for _, match := range kernel.FindAllSubmatch(text, -1) {
			written[string(match[1])] = true
		}
		return err
	}))
	assert.Equal(t, written, listed, "a new kernel needs a row in dispatches")
}

func TestAKernelOfAnotherBackendIsCaught(t *testing.T) {
	backends := bitboard.Backends()
	if len(backends) < 2 {
		t.Skip("there is only one back end")
	}
	defer use(bitboard.CurrentBackend())
	sets := unreadable[bitboard.Bitboard](1)
	err := checkDispatches(backends, []dispatch{{"or", "", func() {
		use(bitboard.Generic)
		bitboard.OrEach(sets, sets, sets)
	}}})
	name := backends[0].String()
	assert.EqualError(t, Result{Fault: err}.Err(), name+" runs orGeneric in place of or"+strings.ToUpper(name))
}
