#!/usr/bin/env bash
# One task of a Slurm job array, as sudoku-slurm submits it: of the shards in the file LIST, it runs every TASKS-th.
# Given only DIR, it runs the shard that has the task's number.
#
# usage: sudoku-array.sbatch DIR [LIST TASKS [SUDOKU-SHARDS]]
#
#SBATCH --job-name=sudoku
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
set -euo pipefail

dir=${1:?give the folder of the plan}
task=${SLURM_ARRAY_TASK_ID:?submit this with --array}
# Under --export=NONE a task has no PATH but bash's own, so the plan says where the script is.
export PATH
runner=sudoku-shards
[ ! -f "$dir/runner" ] || read -r runner <"$dir/runner"
[ -x "$runner" ] || runner=${4:-sudoku-shards}
[ $# -gt 1 ] || exec "$runner" run "$dir" "$task"

code=0
mapfile -t shards < <(sed -n "$task~${3:?give the number of tasks}p" "$2")
for shard in "${shards[@]}"; do
  # A shard with failed records is done all the same.
  "$runner" run "$dir" "$shard" || [ $? = 1 ] || code=2
done
exit "$code"
