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

export RAYON_NUM_THREADS="${SLURM_CPUS_PER_TASK:-1}"
exec "${POCKETLUD:-target/release/pocketlud}" tables "$@" \
    --shard "$SLURM_ARRAY_TASK_ID/${SHARDS:-$SLURM_ARRAY_TASK_MAX}"
