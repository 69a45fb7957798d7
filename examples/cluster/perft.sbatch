#!/bin/sh
# One shard of a perft for each task of a Slurm job array:
#
#   sbatch --array=0-63 perft.sbatch DIR 64 DEPTH [POSITION] [PERFT FLAGS]
#   idaten merge DIR/*.json
#
# DIR must be on a file system that all nodes share. The number of shards is an
# argument so that any few of them can be submitted again, as in --array=3,17-19.
# Options given to sbatch override these:
#
#SBATCH --job-name=perft
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
set -eu

usage="usage: sbatch --array=0-LAST perft.sbatch DIR SHARDS DEPTH [POSITION] [PERFT FLAGS]"
shard=${SLURM_ARRAY_TASK_ID:?$usage}
dir=${1:?$usage}
shards=${2:?$usage}
shift 2

# The table gets the task's memory, less room for the program.
memory=${SLURM_MEM_PER_NODE:-0}
hash=$((memory > 256 ? memory - 256 : 0))

# A task that runs again resumes from its checkpoint, and only a whole result
# gets the name that merge is given.
mkdir -p -- "$dir"
"${IDATEN:-idaten}" perft --json --shard "$shard/$shards" --checkpoint "$dir/$shard.checkpoint" \
	--threads "${SLURM_CPUS_PER_TASK:-1}" --hash "$hash" "$@" >"$dir/$shard.partial"
mv -- "$dir/$shard.partial" "$dir/$shard.json"
