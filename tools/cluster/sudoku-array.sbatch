#!/usr/bin/env bash
# Runs one shard of a plan in each task of a Slurm job array. The same line submits a run, and reruns what failed:
#
#   sbatch --array="$(sudoku-shards missing DIR | paste -sd,)" --cpus-per-task=64 sudoku-array.sbatch DIR
#
#SBATCH --job-name=sudoku
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

exec sudoku-shards run "${1:?give the folder of the plan}" "${SLURM_ARRAY_TASK_ID:?submit this with --array}"
