rule figure:
    input:
        needs("figure"),
    output:
        multiext("figures/{run}/{name}", ".png", ".pdf"),
    log:
        "results/{run}/jobs/figure/{name}.log",
    benchmark:
        "results/{run}/jobs/figure/{name}.tsv"
    wildcard_constraints:
        name="[^.]+",
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=500,
    params:
        command=command("figure"),
    shell:
        WORKER


rule claims:
    input:
        needs("claims"),
    output:
        "results/{run}/claims.csv",
        "results/{run}/claim_parts.csv",
    log:
        "results/{run}/jobs/claims/claims.log",
    benchmark:
        "results/{run}/jobs/claims/claims.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
    params:
        command=command("claims"),
    shell:
        WORKER


rule html_report:
    input:
        needs("html_report"),
    output:
        "results/{run}/report.html",
    log:
        "results/{run}/jobs/html_report/report.log",
    benchmark:
        "results/{run}/jobs/html_report/report.tsv"
    conda:
        ENVIRONMENT
    threads: 1
    resources:
        mem_mb=300,
    params:
        command=command("html_report"),
    shell:
        WORKER
