//go:build unix

package atomicfile

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

// The link stands for /dev/stdout, and the two ways to open the log for ">>" and ">".
func TestADescriptorIsWrittenWhereItStands(t *testing.T) {
	for _, mode := range []int{os.O_APPEND, 0} {
		dir := folderWith(t, files{"log": ""})
		log, err := os.OpenFile(filepath.Join(dir, "log"), os.O_WRONLY|mode, 0)
		require.NoError(t, err)
		link := filepath.Join(dir, "stdout")
		require.NoError(t, os.Symlink(fmt.Sprint("/dev/fd/", log.Fd()), link))

		_, err = log.WriteString("before ")
		require.NoError(t, err)
		require.NoError(t, Write(link, []byte("new")))
		_, err = log.WriteString(" after")
		require.NoError(t, err)
		require.NoError(t, log.Close())
		requireContent(t, "before new after", log.Name())
	}
}

func TestAReadOnlyFileIsKept(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may write any file")
	}
	path := filepath.Join(folderWith(t, files{"file": "old"}), "file")
	require.NoError(t, os.Chmod(path, 0o400))
	require.ErrorIs(t, Write(path, []byte("new")), os.ErrPermission)
	requireContent(t, "old", path)
}
