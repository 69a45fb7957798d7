#!/bin/sh
# A sharded perft under GNU parallel, one single-threaded shard a core:
#
#   parallel.sh DIR SHARDS DEPTH [POSITION] [PERFT FLAGS]
#
# Run it again after an interruption, and each shard resumes from its checkpoint.
# $PARALLEL holds options for parallel, such as --jobs 4.
set -eu

usage="usage: parallel.sh DIR SHARDS DEPTH [POSITION] [PERFT FLAGS]"
dir=${1:?$usage}
shards=${2:?$usage}
shift 2
idaten=${IDATEN:-idaten}

mkdir -p -- "$dir"
seq 0 $((shards - 1)) |
	parallel --quote "$idaten" perft --json --shard "{}/$shards" --checkpoint "$dir/{}.checkpoint" --threads 1 "$@" |
	"$idaten" merge -
