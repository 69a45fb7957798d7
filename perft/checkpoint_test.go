package perft

import (
	"bytes"
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/idaten-go/shogi/internal/testkit/backendtest"
	"github.com/idaten-go/shogi/position"
)

// sampleCheckpoint is a run of small at depth 5 with Divide and Stats, stopped
// half way with two parts pending.
//
//go:embed testdata/v1.checkpoint
var sampleCheckpoint []byte

func checkpointFile(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "run.checkpoint")
	if content != nil {
		require.NoError(t, os.WriteFile(path, content, 0o600))
	}
	return path
}

func TestResumeFromVersion1(t *testing.T) {
	want := run(t, small, 5, Options{Divide: true, Stats: true})
	backendtest.Each(t, func(t *testing.T) {
		for _, opts := range []Options{{Threads: 1}, {Threads: 5, Leaves: List, Table: newTable(t, 1, 9)}} {
			first := -1
			opts.Divide, opts.Stats, opts.Checkpoint = true, true, checkpointFile(t, sampleCheckpoint)
			opts.Progress = func(done, _ int) {
				if first < 0 {
					first = done
				}
			}
			require.Equal(t, want, run(t, small, 5, opts))
			require.Positive(t, first, "the run began again")

			opts.Progress = func(int, int) { t.Error("a finished run was run again") }
			require.Equal(t, want, run(t, small, 5, opts))
			left, err := os.ReadDir(filepath.Dir(opts.Checkpoint))
			require.NoError(t, err)
			require.Len(t, left, 1)
		}
	})
}

func TestResumeAfterEveryCancel(t *testing.T) {
	depth, want := 6, uint64(547581517)
	if testing.Short() {
		depth, want = 5, 19861490
	}
	path, table, interruptions := checkpointFile(t, nil), newTable(t, 4, 0), 0
	for {
		ctx, cancel := context.WithCancel(t.Context())
		first := -1
		opts := Options{Checkpoint: path, Table: table, Threads: 1 + interruptions%3, Progress: func(done, _ int) {
			require.FileExists(t, path)
			if first < 0 {
				first = done
			}
			if interruptions == 0 || done > first && interruptions < 3 {
				cancel()
			}
		}}
		got, err := Run(ctx, position.Start(), depth, opts)
		cancel()
		if err == nil {
			require.Equal(t, want, got.Nodes)
			require.Positive(t, interruptions)
			return
		}
		require.ErrorIs(t, err, context.Canceled)
		interruptions++
	}
}

func TestCheckpointOfAnotherRunIsRefusedAndKept(t *testing.T) {
	refuse := func(cause string, content []byte, text string, depth int, opts Options) {
		t.Helper()
		opts.Checkpoint = checkpointFile(t, content)
		_, err := Run(t.Context(), parse(t, text), depth, opts)
		require.ErrorContains(t, err, opts.Checkpoint)
		require.ErrorContains(t, err, cause)
		after, err := os.ReadFile(opts.Checkpoint)
		require.NoError(t, err)
		require.Equal(t, content, after)
	}
	same := Options{Divide: true, Stats: true}
	refuse("another position", sampleCheckpoint, twoKings, 5, same)
	refuse("depth 5, not 4", sampleCheckpoint, small, 4, same)
	refuse("with divide", sampleCheckpoint, small, 5, Options{Stats: true})
	refuse("with stats", sampleCheckpoint, small, 5, Options{Divide: true})
	refuse("split in 1 shards, not 2", sampleCheckpoint, small, 5, Options{Divide: true, Stats: true, Shard: Shard{0, 2}})
	refuse("version 2", []byte(`{"version":2,"state":"new"}`), small, 5, same)
	refuse("empty", []byte{}, small, 5, same)
	refuse("damaged", []byte("{}"), small, 5, same)
	refuse("damaged", sampleCheckpoint[:len(sampleCheckpoint)/2], small, 5, same)
	refuse("damaged", bytes.Repeat(sampleCheckpoint, 2), small, 5, same)

	path := checkpointFile(t, nil)
	run(t, small, 3, Options{Checkpoint: path, Shard: Shard{0, 2}})
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	refuse("shard 0/2, not 1/2", content, small, 3, Options{Shard: Shard{1, 2}})
}

func TestCheckpointIsReadWithAByteOrderMark(t *testing.T) {
	want := run(t, small, 5, Options{Divide: true, Stats: true})
	for _, e := range []encoding.Encoding{unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)} {
		saved, err := e.NewEncoder().Bytes(sampleCheckpoint)
		require.NoError(t, err)
		require.Equal(t, want, run(t, small, 5, Options{Divide: true, Stats: true, Checkpoint: checkpointFile(t, saved)}))
	}
}

func TestEveryChangedByteIsNoticed(t *testing.T) {
	path, step := checkpointFile(t, nil), 1
	if testing.Short() {
		step = 17
	}
	for i := 0; i < len(sampleCheckpoint); i += step {
		content := bytes.Clone(sampleCheckpoint)
		content[i] ^= 1
		require.NoError(t, os.WriteFile(path, content, 0o600))
		_, err := readCheckpoint(path)
		require.Error(t, err, "byte %d", i)
	}
}

func TestCheckpointIgnoresHowThePositionWasReached(t *testing.T) {
	opts := Options{Checkpoint: checkpointFile(t, nil)}
	want := run(t, "startpos", 3, opts)
	require.Equal(t, want, run(t, "startpos moves 5i5h 5a5b 5h5i 5b5a", 3, opts))
}

func TestUnwritableCheckpointFailsBeforeTheWork(t *testing.T) {
	_, err := Run(t.Context(), parse(t, twoKings), MaxDepth, Options{Checkpoint: filepath.Join(t.TempDir(), "missing", "file")})
	require.ErrorIs(t, err, os.ErrNotExist)
}

func TestCheckpointMustBeARegularFile(t *testing.T) {
	_, err := Run(t.Context(), parse(t, twoKings), 2, Options{Checkpoint: t.TempDir()})
	require.ErrorContains(t, err, "not a regular file")
}

func TestAFailedSaveIsAWarningAndIsTriedAgain(t *testing.T) {
	defer func(usual time.Duration) { checkpointInterval = usual }(checkpointInterval)
	checkpointInterval = time.Millisecond
	path := checkpointFile(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	// The folder goes after the first save, and comes back at the first report after the warning.
	reports, warnings := 0, 0
	opts := Options{Threads: 1, Checkpoint: path, Warn: func(err error) {
		require.ErrorIs(t, err, os.ErrNotExist)
		warnings++
	}}
	opts.Progress = func(int, int) {
		if reports++; reports == 1 {
			require.NoError(t, os.RemoveAll(filepath.Dir(path)))
		} else if _, err := os.Stat(path); err == nil {
			cancel()
		} else if warnings > 0 {
			require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		}
	}
	_, err := Run(ctx, parse(t, twoKings), MaxDepth, opts)
	require.ErrorIs(t, err, context.Canceled)
	require.Equal(t, 1, warnings)
}

func TestACountOutlivesItsLastSave(t *testing.T) {
	path, warnings := checkpointFile(t, nil), 0
	got := run(t, "startpos", 3, Options{
		Checkpoint: path, Warn: func(error) { warnings++ },
		Progress: func(int, int) { require.NoError(t, os.RemoveAll(filepath.Dir(path))) },
	})
	require.EqualValues(t, 25470, got.Nodes)
	require.Equal(t, 1, warnings)
}
