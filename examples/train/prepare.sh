#!/bin/sh
# Turns CSA games into the two sets that train.py reads.
# Usage: prepare.sh SETS GAMES...   where GAMES are files or folders, and any filters of "idaten games".
set -eu
idaten=${IDATEN:-idaten}
sets=$1
shift
mkdir -p "$sets"
all=$sets/all.hcpe

"$idaten" convert "$@" --to hcpe --out "$all"
"$idaten" records shuffle "$all" --out "$all" # so that dedup keeps a random one of each position's records
"$idaten" records dedup "$all" --out "$all"
"$idaten" records split "$all" --test 0.1 --out "$sets"
rm "$all"
