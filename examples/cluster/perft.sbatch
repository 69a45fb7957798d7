#!/bin/sh
# A sharded perft as a Slurm job array:
#
#   sbatch --array=0-63 perft.sbatch DIR 64 DEPTH [POSITION] [PERFT FLAGS]
#   idaten merge DIR/*.json
#
# DIR must be on a file system that all nodes share. Task I counts the shards
# I, I+1000, I+2000 and so on, because Slurm by default allows no task above
# 1000: for more shards than that, use --array=0-999. Where the limit is another,
# set $IDATEN_TASKS to use in place of 1000.
#
# A finished shard is not counted twice, so any tasks can be submitted again.
# Options given to sbatch override these:
#
#SBATCH --job-name=perft
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
set -eu

usage="usage: sbatch --array=0-LAST perft.sbatch DIR SHARDS DEPTH [POSITION] [PERFT FLAGS]"
task=${SLURM_ARRAY_TASK_ID:?$usage}
dir=${1:?$usage}
shards=${2:?$usage}
shift 2
tasks=${IDATEN_TASKS:-1000}
for number in "$shards" "$tasks"; do
	case $number in
	0* | *[!0-9]*) echo "perft.sbatch: SHARDS and IDATEN_TASKS must be numbers from 1, not $number" >&2 && exit 2 ;;
	esac
done
if [ "$task" -ge "$shards" ]; then
	echo "perft.sbatch: task $task has no shard: there are $shards, numbered from 0" >&2 && exit 2
elif [ "$task" -ge "$tasks" ]; then
	echo "perft.sbatch: shard $task belongs to task $((task % tasks)); for a longer array set IDATEN_TASKS" >&2 && exit 2
fi

# The table gets the task's memory, less room for the program.
threads=${SLURM_CPUS_PER_TASK:-1}
memory=${SLURM_MEM_PER_NODE:-0}
if [ -n "${SLURM_MEM_PER_CPU:-}" ]; then
	memory=$((SLURM_MEM_PER_CPU * threads))
fi
hash=$((memory > 256 ? memory - 256 : 0))

# A shard that runs again resumes from its checkpoint, where a finished one finds
# its total. Only a whole result gets the name that merge is given.
mkdir -p -- "$dir"
shard=$task
while [ "$shard" -lt "$shards" ]; do
	"${IDATEN:-idaten}" perft --json --shard "$shard/$shards" --checkpoint "$dir/$shard.checkpoint" \
		--threads "$threads" --hash "$hash" "$@" >"$dir/$shard.partial"
	mv -- "$dir/$shard.partial" "$dir/$shard.json"
	shard=$((shard + tasks))
done
