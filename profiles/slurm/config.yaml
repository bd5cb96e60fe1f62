# ./run snakemake --workflow-profile profiles/slurm
executor: slurm
jobs: 100
default-resources:
  runtime: 60
  mem_mb: 1000
latency-wait: 60
slurm-init-seconds-before-status-checks: 5
rerun-incomplete: true
show-failed-logs: true
scheduler: greedy
rerun-triggers: [mtime, params, input]
