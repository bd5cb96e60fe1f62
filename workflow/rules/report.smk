# The verdicts and the report, of this run or of the published one.


# What they read depends on what has been run, which a cluster's job would see anew.
localrules:
    claims,
    html_report,


ruleorder: stored_tables > claims


rule stored_tables:
    input:
        folder=ancient(published_folder(ROOT)),
        since=HISTORY.format(run=REDRAWN),
    output:
        [f"results/{REDRAWN}/{name}" for name in stored_tables()],
    log:
        f"results/{REDRAWN}/logs/stored_tables.log",
    params:
        tabulate("modulab.project.published:stored_tables", lambda _: {"manifest": manifest()}),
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
        each("histories", "whatwhere/{}/history.csv", lambda run: papers(run, has_gates=True)),
        unpack(tables_to_explore),
        claims="results/{run}/claims.csv",
        parts="results/{run}/claim_parts.csv",
        figures=figures_to_show,
    output:
        "results/{run}/report.html",
    log:
        "results/{run}/logs/html_report.log",
    params:
        tabulate("modulab.report.page:page", page_settings),
    run:
        run_step(locals())
