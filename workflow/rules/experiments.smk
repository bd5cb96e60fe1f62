# Any experiment in the settings: a tidy table, and a figure that suits its keys.


rule:
    name:
        "table.mazes_experiment"
    input:
        shards=shards_of("experiments/{name}"),
        since=HISTORY,
    output:
        "results/{made}/experiments/{name}.csv",
    log:
        "results/{made}/logs/table.experiment/{name}.log",
    wildcard_constraints:
        name=one_of(PLAN.settings.named(study="mazes")),
    params:
        order=shards_of("experiments/{name}"),
        step=tabulate(EXPERIMENT_TABLE["mazes"], labels_of("experiments/{name}")),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.whatwhere_experiment"
    input:
        shards=shards_of("experiments/{name}"),
        since=HISTORY,
    output:
        "results/{made}/experiments/{name}.csv",
    log:
        "results/{made}/logs/table.experiment/{name}.log",
    wildcard_constraints:
        name=one_of(PLAN.settings.named(study="whatwhere")),
    params:
        order=shards_of("experiments/{name}"),
        step=tabulate(EXPERIMENT_TABLE["whatwhere"], labels_of("experiments/{name}")),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.experiment"
    input:
        table="results/{run}/experiments/{name}.csv",
    output:
        figure("experiments/{name}"),
    log:
        "results/{run}/logs/figure.experiment/{name}.log",
    wildcard_constraints:
        name="[^/.]+",
    params:
        step=draw(
            lambda wildcards: run_of(wildcards).settings.experiments[wildcards.name].study,
            "modulab.drawing.experiment:experiment",
            lambda wildcards: experiment_axes(run_of(wildcards).plan, wildcards.name),
        ),
    run:
        run_step(rule, params.step, input, output, log)
