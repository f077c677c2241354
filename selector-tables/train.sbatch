#!/bin/sh
# Plays one stage of `pocketlud tables` as a Slurm job array, one shard for each task.
# The array counts from 1. See docs/tables.md.
#
#     sbatch --wait --array=1-32 selector-tables/train.sbatch agents --games ludii/games.csv
#
#SBATCH --job-name=pocketlud-tables
#SBATCH --time=02:00:00
#SBATCH --requeue
set -eu

# An array that runs some tasks again does not tell how many there were, so a whole one leaves a note.
note=slurm-$1.shards
last=$SLURM_ARRAY_TASK_MAX
if [ -n "${SHARDS:-}" ]; then
    shards=$SHARDS
elif [ "${SLURM_ARRAY_TASK_COUNT:-$last}" = "$last" ] && { [ "$last" != 1 ] || [ ! -f "$note" ]; }; then
    shards=$last
elif [ -f "$note" ]; then
    shards=$(cat "$note")
else
    echo "this array is only a part of the shards: set SHARDS to their number" >&2
    exit 2
fi
draft=$note.$SLURM_ARRAY_TASK_ID
echo "$shards" > "$draft" && mv "$draft" "$note"

export RAYON_NUM_THREADS="${SLURM_CPUS_PER_TASK:-1}"
exec "${POCKETLUD:-target/release/pocketlud}" tables "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards"
