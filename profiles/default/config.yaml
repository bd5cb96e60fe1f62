cores: all
rerun-incomplete: true
show-failed-logs: true
# Every job takes one core, so there is nothing for the default solver to optimise.
scheduler: greedy
# A job's key file already changes with its code, settings and libraries.
rerun-triggers: [mtime]
