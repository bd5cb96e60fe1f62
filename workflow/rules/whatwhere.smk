rule evolutions:
    input:
        needs("evolutions"),
    output:
        "results/shards/evolutions/{name}.npz",
    log:
        "results/shards/evolutions/{name}.log",
    benchmark:
        "results/shards/evolutions/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        command=command("evolutions"),
    shell:
        WORKER


rule drifts:
    input:
        needs("drifts"),
    output:
        "results/shards/drifts/{name}.npz",
    log:
        "results/shards/drifts/{name}.log",
    benchmark:
        "results/shards/drifts/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        command=command("drifts"),
    shell:
        WORKER


rule tunings:
    input:
        needs("tunings"),
    output:
        "results/shards/tunings/{name}.npz",
    log:
        "results/shards/tunings/{name}.log",
    benchmark:
        "results/shards/tunings/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        command=command("tunings"),
    shell:
        WORKER


rule landscapes:
    input:
        needs("landscapes"),
    output:
        "results/shards/landscapes/{name}.npz",
    log:
        "results/shards/landscapes/{name}.log",
    benchmark:
        "results/shards/landscapes/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        command=command("landscapes"),
    shell:
        WORKER


rule evolution_tables:
    input:
        needs("evolution_tables"),
    output:
        expand("results/{{run}}/whatwhere/{{name}}/{file}", file=EVOLUTION_TABLES),
    log:
        "results/{run}/jobs/evolution_tables/{name}.log",
    benchmark:
        "results/{run}/jobs/evolution_tables/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=600,
    params:
        command=command("evolution_tables"),
    shell:
        WORKER


rule tuned_table:
    input:
        needs("tuned_table"),
    output:
        "results/{run}/whatwhere/{name}/tuned.csv",
    log:
        "results/{run}/jobs/tuned_table/{name}.log",
    benchmark:
        "results/{run}/jobs/tuned_table/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
    params:
        command=command("tuned_table"),
    shell:
        WORKER


rule landscape_table:
    input:
        needs("landscape_table"),
    output:
        "results/{run}/whatwhere/landscapes/{name}.csv",
    log:
        "results/{run}/jobs/landscape_table/{name}.log",
    benchmark:
        "results/{run}/jobs/landscape_table/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
    params:
        command=command("landscape_table"),
    shell:
        WORKER


rule whatwhere_table:
    input:
        needs("whatwhere_table"),
    output:
        "results/{run}/whatwhere/{name}.csv",
    log:
        "results/{run}/jobs/whatwhere_table/{name}.log",
    benchmark:
        "results/{run}/jobs/whatwhere_table/{name}.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
    params:
        command=command("whatwhere_table"),
    shell:
        WORKER
