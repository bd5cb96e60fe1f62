# Portegys (2021): tables -> figures. src/modulab/plan/figures.py says which target has each.


rule:
    name:
        "figure.one_maze"
    input:
        example="results/{run}/mazes/example.csv",
    output:
        figure("portegys/fig1"),
    log:
        "results/{run}/logs/figure.one_maze.log",
    params:
        step=draw("mazes", "modulab.mazes.plots.diagrams:one_maze"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.training_and_testing"
    input:
        example="results/{run}/mazes/example.csv",
    output:
        figure("portegys/fig2"),
    log:
        "results/{run}/logs/figure.training_and_testing.log",
    params:
        step=draw("mazes", "modulab.mazes.plots.diagrams:training_and_testing"),
    run:
        run_step(rule, params.step, input, output, log)


for number, (sweep, split) in SWEEP_FIGURES.items():

    rule:
        name:
            f"figure.{split}_by_{sweep}"
        input:
            trials="results/{run}/mazes/trials.csv",
        output:
            figure(f"portegys/fig{number}"),
        log:
            f"results/{{run}}/logs/figure.{split}_by_{sweep}.log",
        params:
            step=draw("mazes", "modulab.mazes.plots.sweeps:sweep", {"sweep": sweep, "split": split}),
        run:
            run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.errors_by_room"
    input:
        trials="results/{run}/mazes/trials.csv",
    output:
        figure("supplementary/maze_errors"),
    log:
        "results/{run}/logs/figure.errors_by_room.log",
    params:
        step=draw("mazes", "modulab.mazes.plots.errors:errors_by_room"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.ablations"
    input:
        trials="results/{run}/mazes/ablations.csv",
    output:
        figure("beyond/maze_ablations"),
    log:
        "results/{run}/logs/figure.ablations.log",
    params:
        step=draw("mazes", "modulab.mazes.plots.ablations:ablations"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.nearest"
    input:
        trials="results/{run}/mazes/trials.csv",
        nearest="results/{run}/mazes/nearest.csv",
    output:
        figure("beyond/nearest"),
    log:
        "results/{run}/logs/figure.nearest.log",
    params:
        step=draw("mazes", "modulab.mazes.plots.sweeps:all_sweeps"),
    run:
        run_step(rule, params.step, input, output, log)
