package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// slurmTask runs the Slurm script as one task, with echo in place of the
// command. It returns the arguments that each shard got, by its file's name.
func slurmTask(t *testing.T, shards string, env ...string) (map[string]string, error) {
	t.Helper()
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("runs a shell script")
	}
	dir := t.TempDir()
	script := exec.CommandContext(t.Context(), "sh", "../../examples/cluster/perft.sbatch", dir, shards, "9")
	script.Env = append([]string{"IDATEN=echo", "PATH=" + os.Getenv("PATH")}, env...)
	if output, err := script.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("%w: %s", err, output)
	}
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	calls := map[string]string{}
	for _, file := range files {
		text, err := os.ReadFile(filepath.Join(dir, file.Name()))
		require.NoError(t, err)
		calls[file.Name()] = strings.TrimSpace(strings.ReplaceAll(string(text), dir, "DIR"))
	}
	return calls, nil
}

func TestSlurmTaskTakesEveryThousandthShard(t *testing.T) {
	calls, err := slurmTask(t, "2500", "SLURM_ARRAY_TASK_ID=499")
	require.NoError(t, err)
	want := map[string]string{}
	for _, i := range []int{499, 1499, 2499} {
		want[fmt.Sprint(i, ".json")] = fmt.Sprintf("perft --json --shard %d/2500 --checkpoint DIR/%[1]d.checkpoint --threads 1 --hash 0 9", i)
	}
	assert.Equal(t, want, calls)

	calls, err = slurmTask(t, "2500", "SLURM_ARRAY_TASK_ID=1499", "IDATEN_TASKS=2500")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"1499.json": want["1499.json"]}, calls)
}

func TestSlurmTaskGivesItsMemoryToTheTable(t *testing.T) {
	for _, memory := range []string{"SLURM_MEM_PER_NODE=8192", "SLURM_MEM_PER_CPU=2048"} {
		calls, err := slurmTask(t, "1", "SLURM_ARRAY_TASK_ID=0", "SLURM_CPUS_PER_TASK=4", memory)
		require.NoError(t, err)
		assert.Contains(t, calls["0.json"], "--threads 4 --hash 7936", memory)
	}
}

func TestSlurmTaskRefuses(t *testing.T) {
	for shards, cause := range map[string]string{"2500": "belongs to task 499", "64": "has no shard", "x": "must be numbers"} {
		_, err := slurmTask(t, shards, "SLURM_ARRAY_TASK_ID=1499")
		assert.ErrorContains(t, err, cause)
	}
}
