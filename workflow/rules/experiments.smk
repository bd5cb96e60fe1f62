# Any experiment in the settings: a tidy table, and a figure that suits its keys.

for study, table in [
    ("mazes", "mazes.tables:trials"),
    ("whatwhere", "whatwhere.tables.evolutions:runs"),
]:

    rule:
        name:
            f"{study}_experiment"
        input:
            shards=lambda wildcards: paths(rows_of(wildcards.name)),
            since=MADE_HISTORY,
        output:
            "results/{made}/experiments/{name}.csv",
        log:
            "results/{made}/logs/experiments/{name}.log",
        wildcard_constraints:
            name="|".join([*SETTINGS.named(study=study), "-"]),
        params:
            tabulate(f"modulab.{table}", lambda _, name: labels(rows_of(name))),
        run:
            run_step(locals())


rule experiment_figure:
    input:
        table="results/{run}/experiments/{name}.csv",
    output:
        report(
            "figures/{run}/experiments/{name}.png",
            caption="../caption.rst",
            category="experiments",
        ),
        "figures/{run}/experiments/{name}.pdf",
    log:
        "results/{run}/logs/experiments/{name}.figure.log",
    params:
        draw(None, "modulab.drawing.experiment:experiment", lambda run, name: run.design(name)),
    run:
        run_step(locals())
