#!/bin/sh
# Turns CSA games into the two sets that train.py reads.
# Usage: prepare.sh SETS GAMES...   where GAMES are files or folders, and any filters of "idaten games".
set -eu
idaten=${IDATEN:-idaten}
sets=${1:?usage: prepare.sh SETS GAMES...}
shift
mkdir -p "$sets"
work=$(mktemp -d "$sets/.prepare-XXXXXX")
trap 'rm -r "$work"' EXIT
trap 'exit 1' HUP INT TERM
all=$work/all.hcpe

# train.py learns from results alone, so a move needs no score. Games without a result are left out.
"$idaten" convert "$@" --to hcpe --fill score --out "$all"
"$idaten" records split "$all" --test 0.1 --out "$sets" # first, while the records are in the order of their games
"$idaten" records shuffle "$sets/train.hcpe" --out "$sets/train.hcpe"
