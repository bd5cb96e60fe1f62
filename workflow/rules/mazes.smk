rule maze_datasets:
    input:
        needs("maze_datasets"),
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
    params:
        command=command("maze_datasets"),
    shell:
        WORKER


rule maze_trials:
    input:
        needs("maze_trials"),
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
    params:
        command=command("maze_trials"),
    shell:
        WORKER


rule lstm_trials:
    input:
        needs("lstm_trials"),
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
    params:
        command=command("lstm_trials"),
    shell:
        WORKER


rule maze_table:
    input:
        needs("maze_table"),
    output:
        "results/{run}/mazes/{name}.csv",
    log:
        "results/{run}/jobs/maze_table/{name}.log",
    benchmark:
        "results/{run}/jobs/maze_table/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
    params:
        command=command("maze_table"),
    shell:
        WORKER
