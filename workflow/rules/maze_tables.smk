# Portegys (2021): trials -> tables.


rule:
    name:
        "table.maze_sweeps"
    input:
        shards=shards_of("mazes/{name}"),
        since=HISTORY,
    output:
        "results/{made}/mazes/{name}.csv",
    log:
        "results/{made}/logs/table.maze_sweeps/{name}.log",
    wildcard_constraints:
        name="trials|history_alone|nearest",
    params:
        order=shards_of("mazes/{name}"),
        step=tabulate(
            "modulab.mazes.tables:sweeps",
            lambda wildcards: sweep_arguments(
                simulations_of("mazes/{name}", wildcards), wildcards.name
            ),
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.maze_ablations"
    input:
        shards=shards_of("mazes/ablations"),
        since=HISTORY,
    output:
        "results/{made}/mazes/ablations.csv",
    log:
        "results/{made}/logs/table.maze_ablations.log",
    params:
        order=shards_of("mazes/ablations"),
        step=tabulate("modulab.mazes.tables:ablations", labels_of("mazes/ablations")),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.maze_walks"
    input:
        shards=shards_of("mazes/walks"),
        since=HISTORY,
    output:
        "results/{made}/mazes/walks.csv",
    log:
        "results/{made}/logs/table.maze_walks.log",
    params:
        order=shards_of("mazes/walks"),
        step=tabulate(
            "modulab.mazes.tables:walks",
            {
                "mazes": PLAN.settings.mazes.dataset,
                "seed": PLAN.settings.mazes.seed,
                "learners": list(PLAN.settings.mazes.learners),
            },
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.example_maze"
    input:
        since=HISTORY,
    output:
        "results/{made}/mazes/example.csv",
    log:
        "results/{made}/logs/table.example_maze.log",
    params:
        step=tabulate(
            "modulab.mazes.tables:example_rooms",
            {"mazes": PLAN.settings.mazes.dataset, "seed": PLAN.settings.mazes.seed},
        ),
    run:
        run_step(rule, params.step, input, output, log)
