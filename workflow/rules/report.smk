# The report, the page of the user's own work, and the published tables that `redraw` starts from.


rule:
    name:
        "table.stored"
    input:
        folder=ancient(published_folder(ROOT)),
        since=HISTORY.format(made=REDRAWN),
    output:
        [f"results/{REDRAWN}/{name}" for name in (MANIFEST.tables if MANIFEST else ["unreadable"])],
    log:
        f"results/{REDRAWN}/logs/table.stored.log",
    params:
        step=tabulate("modulab.project.stored:stored_tables", {"manifest": MANIFEST}),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "report.page"
    input:
        each("histories", "whatwhere/{}/history", gated_experiments),
        each("runs", "whatwhere/{}/runs", gated_experiments),
        unpack(lambda wildcards: run_of(wildcards).tables_to_explore()),
        own_verdicts(lambda run: run.declared_claims()),
        claims="results/{run}/claims.csv",
        parts="results/{run}/claim_parts.csv",
        figures=lambda wildcards: run_of(wildcards).report_figures(),
    output:
        "results/{run}/report.html",
    log:
        "results/{run}/logs/report.page.log",
    localrule: True
    params:
        step=tabulate(
            "modulab.report.page:page", lambda wildcards: run_of(wildcards).page_arguments()
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "report.experiments"
    input:
        own_verdicts(lambda run: users_claims(run.settings)),
        figures=figure_files(
            RUN, [f"experiments/{name}" for name in PLAN.settings.named("experiments")]
        ),
    output:
        "results/{made}/experiments.html",
    log:
        "results/{made}/logs/report.experiments.log",
    localrule: True
    params:
        step=tabulate("modulab.report.own_page:page", own_page_arguments(PLAN.settings)),
    run:
        run_step(rule, params.step, input, output, log)
