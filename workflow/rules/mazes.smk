rule maze_datasets:
    input:
        unpack(needs("maze_datasets")),
    output:
        "results/shards/maze_datasets/{name}.npz",
    log:
        "results/shards/maze_datasets/{name}.log",
    benchmark:
        "results/shards/maze_datasets/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=200,
    shell:
        WORKER


rule maze_trials:
    input:
        unpack(needs("maze_trials")),
    output:
        "results/shards/maze_trials/{name}.npz",
    log:
        "results/shards/maze_trials/{name}.log",
    benchmark:
        "results/shards/maze_trials/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    shell:
        WORKER


rule lstm_trials:
    input:
        unpack(needs("lstm_trials")),
    output:
        "results/shards/lstm_trials/{name}.npz",
    log:
        "results/shards/lstm_trials/{name}.log",
    benchmark:
        "results/shards/lstm_trials/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=1200,
    shell:
        WORKER
