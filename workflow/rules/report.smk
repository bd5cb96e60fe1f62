# The verdicts and the report, of this run or of the published one.


rule stored_tables:
    """The published tables, in today's format."""
    input:
        folder=published.folder(ROOT),
        since=HISTORY.format(run=REDRAWN),
    output:
        [f"results/{REDRAWN}/{name}" for name in published.tables(ROOT)],
    log:
        f"results/{REDRAWN}/logs/stored_tables.log",
    params:
        tabulate("modulab.project.published:stored_tables", lambda _: published.contents(ROOT)),
    run:
        run_step(locals())


rule claims:
    input:
        each("tables", "{}.csv", judged),
    output:
        "results/{run}/claims.csv",
        "results/{run}/claim_parts.csv",
    log:
        "results/{run}/logs/claims.log",
    params:
        tabulate("modulab.report.verdicts:claims", standing),
    run:
        run_step(locals())


rule html_report:
    input:
        claims="results/{run}/claims.csv",
        figures=lambda wildcards: figures_of(wildcards.run, *SHOWN),
    output:
        "results/{run}/report.html",
    log:
        "results/{run}/logs/html_report.log",
    params:
        tabulate("modulab.report.page:page", lambda run: page_settings(run)),
    run:
        run_step(locals())
