#!/usr/bin/env bash
#SBATCH --job-name=report --output=logs/%x.log --open-mode=append --requeue --time=10
# Puts the parts together.
set -euo pipefail

cat answers/part-*.txt >answers.txt
"$PUZZLEBENCH" report runs/part-*.json -o report.csv
"$PUZZLEBENCH" report runs/part-*.json -o report.html
