cores: all
rerun-incomplete: true
# Every job takes one core, so there is nothing for the default solver to optimise.
scheduler: greedy
# A rule's params are the digest of its code, settings and libraries.
rerun-triggers: [mtime, params, input]
# A rule only waits for its job's process, so it needs no Snakemake of its own.
force-use-threads: true
default-resources: {mem_mb: 1000}
