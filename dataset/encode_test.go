package dataset

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/idaten-go/shogi/internal/testkit/cases"
)

// streamOf is a stream of the sample records, followed by more.
func streamOf(more ...io.Reader) *Source {
	all := io.MultiReader(append([]io.Reader{bytes.NewReader(cases.Bytes("records.psv"))}, more...)...)
	return &Source{Inputs: []Input{{Name: "sample", Format: PSV, Size: -1, Open: func() (io.ReadCloser, error) { return io.NopCloser(all), nil }}}}
}

// contents maps the name of everything in dir to its bytes, which a folder does not have.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	files := map[string]string{}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

// earlierRun returns a folder with stand-ins for arrays, and its contents.
func earlierRun(t *testing.T) (string, map[string]string) {
	dir := t.TempDir()
	for _, name := range []string{"features1.npy", "features2.npy", "label.npy", "mask.npy", "notes.txt"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("old "+name), 0o600))
	}
	return dir, contents(t, dir)
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var outputs []map[string]string
	for _, cores := range []int{1, 7} {
		runtime.GOMAXPROCS(cores)
		var planned int64
		dir, o := t.TempDir(), EncodeOptions{Options: Options{Mask: true}, Planned: func(_, bytes int64) { planned = bytes }}
		_, err := sourceOf(PSV, cases.Bytes("records.psv")).Encode(t.Context(), dir, o)
		require.NoError(t, err)
		outputs = append(outputs, contents(t, dir))
		size := 0
		for _, data := range outputs[0] {
			size += len(data)
		}
		assert.EqualValues(t, planned, size)
	}
	assert.True(t, assert.ObjectsAreEqual(outputs[0], outputs[1]))
}

func TestMemoryIsBoundedOnAnyNumberOfCores(t *testing.T) {
	for _, sampleBytes := range []int{9641, 81_496} {
		for cores := 1; cores <= 4096; cores *= 2 {
			workers, blockSize := shareOut(cores, sampleBytes)
			assert.GreaterOrEqual(t, workers, min(cores, 256))
			assert.Positive(t, blockSize)
			assert.LessOrEqual(t, workers*blockSize*sampleBytes, allChunksBytes)
		}
	}
}

func TestAnInterruptedRunChangesNothing(t *testing.T) {
	dir, before := earlierRun(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	s := streamOf()
	s.Progress = func(string, int64, int64) {
		arrays, err := filepath.Glob(filepath.Join(dir, "*", "*.npy"))
		require.NoError(t, err)
		assert.Empty(t, arrays, "a file has its name only once it is whole")
		interrupt()
	}
	_, err := s.Encode(ctx, dir, EncodeOptions{})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, contents(t, dir))
}

func TestAFailedReadIsNotSkipped(t *testing.T) {
	dir, before := earlierRun(t)
	s := streamOf(iotest.ErrReader(errors.New("broken")))
	s.Skip = func(error) {}
	_, err := s.Encode(t.Context(), dir, EncodeOptions{})
	require.EqualError(t, err, "sample: broken")
	assert.Equal(t, before, contents(t, dir))
}

func TestAFailedRunRemovesEveryFolderThatItMade(t *testing.T) {
	dir := t.TempDir()
	_, err := streamOf(iotest.ErrReader(assert.AnError)).Encode(t.Context(), filepath.Join(dir, "a", "b", "c"), EncodeOptions{})
	require.ErrorIs(t, err, assert.AnError)
	assert.Empty(t, contents(t, dir))
}

func TestAFailedWriteIsReported(t *testing.T) {
	out := &arrayFiles{Set: newSet(t.TempDir()), arrays: Options{}.arrays()}
	defer out.Discard()
	require.NoError(t, out.create())
	require.NoError(t, out.files[1].Close())
	assert.ErrorIs(t, (&encoder{Source: streamOf()}).write(t.Context(), out), os.ErrClosed)
}

func TestARunLeavesNothingOfEarlierOnes(t *testing.T) {
	dir, _ := earlierRun(t)
	require.NoError(t, os.MkdirAll(filepath.Join(dir, ".encode-partial-1", "label.npy.part"), 0o700))
	summary, err := streamOf().Encode(t.Context(), dir, EncodeOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{"mask.npy"}, summary.Removed)
	after := contents(t, dir)
	assert.Len(t, after, 7)
	assert.Len(t, after["label.npy"], 128+2*500)
	assert.Equal(t, "old notes.txt", after["notes.txt"])
}

func TestAFileThatNoRunWroteIsNotRemovedOrReplaced(t *testing.T) {
	for _, name := range []string{"weight.npy", "score.npy"} {
		dir := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o600))
		_, err := streamOf().Encode(t.Context(), dir, EncodeOptions{})
		require.ErrorContains(t, err, name+" is not part of an earlier run")
		assert.Equal(t, map[string]string{name: "mine"}, contents(t, dir))
	}
}
