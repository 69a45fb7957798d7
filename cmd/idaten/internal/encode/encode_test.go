package encode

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
	"github.com/idaten-go/shogi/record"
)

// plan sizes up a stream of the sample records, followed by more.
func plan(t *testing.T, opts Options, more ...io.Reader) *Job {
	t.Helper()
	all := io.MultiReader(append([]io.Reader{bytes.NewReader(cases.Bytes("records.psv"))}, more...)...)
	in := Input{"sample", record.PSV, -1, func() (io.ReadCloser, error) { return io.NopCloser(all), nil }}
	job, err := Plan(t.Context(), []Input{in}, opts)
	require.NoError(t, err)
	return job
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
	for _, name := range []string{"label.npy", "mask.npy", "notes.txt"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("old "+name), 0o600))
	}
	return dir, contents(t, dir)
}

func TestOutputIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	var outputs []map[string]string
	for _, cores := range []int{1, 7} {
		runtime.GOMAXPROCS(cores)
		dir, job := t.TempDir(), plan(t, Options{Mask: true})
		summary, err := job.Run(t.Context(), dir)
		require.NoError(t, err)
		outputs = append(outputs, contents(t, dir))
		size := 0
		for _, data := range outputs[0] {
			size += len(data)
		}
		assert.EqualValues(t, job.Size(summary.Rows), size)
	}
	assert.True(t, assert.ObjectsAreEqual(outputs[0], outputs[1]))
}

func TestMemoryIsBoundedOnAnyNumberOfCores(t *testing.T) {
	for _, sampleBytes := range []int{9641, 81_496} {
		for cores := 1; cores <= 4096; cores *= 2 {
			workers, batchSize := shareOut(cores, sampleBytes)
			assert.GreaterOrEqual(t, workers, min(cores, 256))
			assert.Positive(t, batchSize)
			assert.LessOrEqual(t, workers*batchSize*sampleBytes, allBlocksBytes)
		}
	}
}

func TestAnInterruptedRunChangesNothing(t *testing.T) {
	dir, before := earlierRun(t)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	job := plan(t, Options{})
	job.Progress = func(int64) {
		arrays, err := filepath.Glob(filepath.Join(dir, "*", "*.npy"))
		require.NoError(t, err)
		assert.Empty(t, arrays, "a file has its name only once it is whole")
		interrupt()
	}
	_, err := job.Run(ctx, dir)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, before, contents(t, dir))
}

func TestAFailedReadIsNotSkipped(t *testing.T) {
	dir, before := earlierRun(t)
	_, err := plan(t, Options{SkipInvalid: true}, iotest.ErrReader(errors.New("broken"))).Run(t.Context(), dir)
	require.EqualError(t, err, "sample: broken")
	assert.Equal(t, before, contents(t, dir))
}

func TestAFailedRunRemovesEveryFolderThatItMade(t *testing.T) {
	dir := t.TempDir()
	_, err := plan(t, Options{}, iotest.ErrReader(assert.AnError)).Run(t.Context(), filepath.Join(dir, "a", "b", "c"))
	require.ErrorIs(t, err, assert.AnError)
	assert.Empty(t, contents(t, dir))
}

func TestAFailedWriteIsReported(t *testing.T) {
	job := plan(t, Options{})
	out := &output{dir: t.TempDir(), arrays: job.Arrays}
	defer out.close()
	require.NoError(t, out.create())
	require.NoError(t, out.files[1].Close())
	_, err := job.write(t.Context(), out)
	assert.ErrorIs(t, err, os.ErrClosed)
}

func TestAFailedCommitIsTakenBack(t *testing.T) {
	dir, before := earlierRun(t)
	out := &output{dir: dir, arrays: arraysFor(Options{}, true)}
	require.NoError(t, out.create())
	require.NoError(t, out.finish(0))
	require.NoError(t, os.Remove(out.files[len(out.files)-1].Name()))
	_, err := out.commit()
	out.close()
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.Equal(t, before, contents(t, dir))
}

func TestARunLeavesNothingOfEarlierOnes(t *testing.T) {
	dir, _ := earlierRun(t)
	require.NoError(t, os.MkdirAll(filepath.Join(dir, partialPrefix+"1", "label.npy.part"), 0o700))
	summary, err := plan(t, Options{}).Run(t.Context(), dir)
	require.NoError(t, err)
	assert.Equal(t, Summary{Rows: 500, Removed: []string{"mask.npy"}}, summary)
	after := contents(t, dir)
	assert.Len(t, after, 6)
	assert.Len(t, after["label.npy"], 128+2*500)
	assert.Equal(t, "old notes.txt", after["notes.txt"])
}
