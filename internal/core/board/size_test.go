package board

import (
	"debug/elf"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
)

// The command links every package, so its symbols include every table.
func TestTheModulesTablesStayUnder2MB(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("builds the command and reads it as ELF")
	}
	const module = "github.com/idaten-go/shogi"
	path := filepath.Join(t.TempDir(), "idaten")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-w", "-o", path, module+"/cmd/idaten").CombinedOutput()
	require.NoError(t, err, "%s", output)
	file, err := elf.Open(path)
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	symbols, err := file.Symbols()
	require.NoError(t, err)

	size := 0
	for _, s := range symbols {
		if elf.ST_TYPE(s.Info) == elf.STT_OBJECT && strings.HasPrefix(s.Name, module) {
			size += int(s.Size)
		}
	}
	t.Logf("%d bytes", size)
	require.Greater(t, size, int(unsafe.Sizeof(T)), "the symbols include T")
	require.Less(t, size, 2_000_000)
}
