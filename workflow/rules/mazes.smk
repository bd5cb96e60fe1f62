# Portegys (2021): trials -> tables -> figures.


rule maze_trials:
    output:
        "results/shards/maze_trials/{digest}.npz",
    log:
        "results/shards/maze_trials/{digest}.log",
    resources:
        mem_mb=maze_memory,
    params:
        "modulab.mazes.trials:trials",
    run:
        run_step(locals())


rule maze_sweeps:
    input:
        shards=lambda wildcards: paths(sweep_rows(wildcards.name)),
        since=MADE_HISTORY,
    output:
        "results/{made}/mazes/{name,trials|history_alone|nearest}.csv",
    log:
        "results/{made}/logs/maze_sweeps/{name}.log",
    params:
        tabulate(
            "modulab.mazes.tables:sweeps",
            lambda _, name: labels(sweep_rows(name))
            | {"learner": "history alone" * (name == "history_alone")},
        ),
    run:
        run_step(locals())


rule maze_ablations:
    input:
        shards=lambda _: paths(rows_of("ablations")),
        since=MADE_HISTORY,
    output:
        "results/{made}/mazes/ablations.csv",
    log:
        "results/{made}/logs/maze_ablations.log",
    params:
        tabulate("modulab.mazes.tables:ablations", lambda _: labels(rows_of("ablations"))),
    run:
        run_step(locals())


rule maze_walks:
    input:
        shards=lambda _: first_trials(),
        since=MADE_HISTORY,
    output:
        "results/{made}/mazes/walks.csv",
    log:
        "results/{made}/logs/maze_walks.log",
    params:
        tabulate(
            "modulab.mazes.tables:walks",
            lambda run: {
                "mazes": run.mazes.dataset,
                "seed": run.mazes.seed,
                "learners": list(run.mazes.learners),
            },
        ),
    run:
        run_step(locals())


rule example_maze:
    input:
        since=MADE_HISTORY,
    output:
        "results/{made}/mazes/example.csv",
    log:
        "results/{made}/logs/example_maze.log",
    params:
        tabulate(
            "modulab.mazes.tables:example_rooms",
            lambda run: {"mazes": run.mazes.dataset, "seed": run.mazes.seed},
        ),
    run:
        run_step(locals())


rule one_maze:
    input:
        example="results/{run}/mazes/example.csv",
    output:
        figure(
            "mazes",
            "portegys/fig1",
            "A generated maze. The door taken in the begin room must be taken again at the end.",
        ),
    log:
        "results/{run}/logs/one_maze.log",
    params:
        draw("mazes", "modulab.mazes.plots.diagrams:one_maze"),
    run:
        run_step(locals())


rule training_and_testing:
    input:
        example="results/{run}/mazes/example.csv",
    output:
        figure(
            "mazes",
            "portegys/fig2",
            "The three kinds of training sequence, and the test that combines two of them.",
        ),
    log:
        "results/{run}/logs/training_and_testing.log",
    params:
        draw("mazes", "modulab.mazes.plots.diagrams:training_and_testing"),
    run:
        run_step(locals())


for number, (sweep, split) in enumerate(
    product(["doors", "mazes", "length"], ["train", "test"]), 3
):

    rule:
        name:
            f"{split}_by_{sweep}"
        input:
            trials="results/{run}/mazes/trials.csv",
        output:
            figure(
                "mazes",
                f"portegys/fig{number}",
                f"Sequences wholly correct in {split}ing, by {sweep}: means over trials with "
                "95% intervals. Hollow points lie beyond the author's range.",
                ["trials"],
            ),
        log:
            f"results/{{run}}/logs/{split}_by_{sweep}.log",
        params:
            draw("mazes", "modulab.mazes.plots.sweeps:sweep", dict(sweep=sweep, split=split)),
        run:
            run_step(locals())


rule errors_by_room:
    input:
        trials="results/{run}/mazes/trials.csv",
    output:
        figure(
            "mazes",
            "supplementary/maze_errors",
            "Wrong responses by type of room, over all trials at the sweeps' common centre.",
            ["trials"],
        ),
    log:
        "results/{run}/logs/errors_by_room.log",
    params:
        draw("mazes", "modulab.mazes.plots.errors:errors_by_room"),
    run:
        run_step(locals())


rule ablations_figure:
    input:
        trials="results/{run}/mazes/ablations.csv",
    output:
        figure(
            "mazes",
            "beyond/maze_ablations",
            "What earns Morphognosis its lead: one change at a time, on the same mazes.",
            ["ablations"],
        ),
    log:
        "results/{run}/logs/ablations_figure.log",
    params:
        draw("mazes", "modulab.mazes.plots.ablations:ablations"),
    run:
        run_step(locals())


rule nearest_figure:
    input:
        trials="results/{run}/mazes/trials.csv",
        nearest="results/{run}/mazes/nearest.csv",
    output:
        figure(
            "mazes",
            "beyond/nearest",
            "The program's default learner, nearest, beside the paper's two.",
            ["nearest", "trials"],
        ),
    log:
        "results/{run}/logs/nearest_figure.log",
    params:
        draw("mazes", "modulab.mazes.plots.sweeps:all_sweeps"),
    run:
        run_step(locals())
