# Bullinaria (2002): tables -> figures. src/modulab/plan/figures.py says which target has each.


rule:
    name:
        "figure.basic_network"
    input:
        task="results/{run}/whatwhere/task.csv",
    output:
        figure("bullinaria/fig1"),
    log:
        "results/{run}/logs/figure.basic_network.log",
    params:
        step=draw(
            "whatwhere",
            "modulab.whatwhere.plots.diagrams:basic",
            lambda wildcards: basic_diagram(run_of(wildcards).plan),
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.gated_network"
    input:
        task="results/{run}/whatwhere/task.csv",
    output:
        figure("bullinaria/fig2"),
    log:
        "results/{run}/logs/figure.gated_network.log",
    params:
        step=draw(
            "whatwhere",
            "modulab.whatwhere.plots.diagrams:gated",
            lambda wildcards: gated_diagram(run_of(wildcards).plan),
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.gates_and_rates"
    input:
        history="results/{run}/whatwhere/post_ce/history.csv",
        runs="results/{run}/whatwhere/post_ce/runs.csv",
    output:
        figure("bullinaria/fig4"),
    log:
        "results/{run}/logs/figure.gates_and_rates.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.histories:typical_run"),
    run:
        run_step(rule, params.step, input, output, log)


for number, panels in PANELS.items():

    rule:
        name:
            f"figure.landscapes_{number}"
        input:
            each("points", "whatwhere/landscapes/{}", panels),
            each("pools", "whatwhere/pools/{}", panels if number == 5 else []),
            each("runs", "whatwhere/{}/runs", [LANDSCAPES[name].evolved for name in panels]),
        output:
            figure(f"bullinaria/fig{number}"),
        log:
            f"results/{{run}}/logs/figure.landscapes_{number}.log",
        params:
            step=draw(
                "whatwhere",
                "modulab.whatwhere.plots.landscapes:landscapes",
                lambda wildcards, panels=panels: landscape_panels(run_of(wildcards).plan, panels),
            ),
        run:
            run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.single_landscapes"
    input:
        points="results/{run}/whatwhere/single_landscapes.csv",
    output:
        figure("supplementary/single_landscapes"),
    log:
        "results/{run}/logs/figure.single_landscapes.log",
    params:
        step=draw(
            "whatwhere",
            "modulab.whatwhere.plots.landscapes:single_runs",
            lambda wildcards: {
                "genome_settings": run_of(wildcards).plan.points["pre_ce"].trained.genome_settings
            },
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.basic_runs"
    input:
        each("histories", "whatwhere/{}/history", basic_experiments),
    output:
        figure("supplementary/basic_runs"),
    log:
        "results/{run}/logs/figure.basic_runs.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.histories:hidden_units"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.gated_runs"
    input:
        each("histories", "whatwhere/{}/history", gated_experiments),
    output:
        figure("supplementary/gated_runs"),
    log:
        "results/{run}/logs/figure.gated_runs.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.histories:gates_by_run"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.final_gates"
    input:
        each("runs", "whatwhere/{}/runs", gated_experiments),
    output:
        figure("supplementary/final_gates"),
    log:
        "results/{run}/logs/figure.final_gates.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.outcomes:final_gates"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.modularity"
    input:
        each("runs", "whatwhere/{}/runs", papers_experiments),
        each("drifts", "whatwhere/{}/drift", papers_experiments),
    output:
        figure("supplementary/modularity"),
    log:
        "results/{run}/logs/figure.modularity.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.outcomes:modularity"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.rates"
    input:
        each("runs", "whatwhere/{}/runs", ["post_sse", "post_ce"]),
    output:
        figure("supplementary/rates"),
    log:
        "results/{run}/logs/figure.rates.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.outcomes:rates"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.tuned_and_evolved"
    input:
        each("tuned", "whatwhere/{}/tuned", papers_experiments),
        each("runs", "whatwhere/{}/runs", papers_experiments),
        controls="results/{run}/whatwhere/controls.csv",
    output:
        figure("supplementary/tuned"),
    log:
        "results/{run}/logs/figure.tuned_and_evolved.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.comparisons:tuned_and_evolved"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.retuned"
    input:
        retuning="results/{run}/whatwhere/retuning.csv",
    output:
        figure("supplementary/retuned"),
    log:
        "results/{run}/logs/figure.retuned.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.comparisons:retuned"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.learned_gates"
    input:
        networks="results/{run}/whatwhere/learned_gates.csv",
    output:
        figure("supplementary/learned_gates"),
    log:
        "results/{run}/logs/figure.learned_gates.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.outcomes:learned_gates"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.sensitivity"
    input:
        runs="results/{run}/whatwhere/sensitivity.csv",
    output:
        figure("beyond/sensitivity"),
    log:
        "results/{run}/logs/figure.sensitivity.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.sensitivity:sensitivity"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "figure.readings"
    input:
        runs="results/{run}/experiments/readings.csv",
    output:
        figure("beyond/readings"),
    log:
        "results/{run}/logs/figure.readings.log",
    params:
        step=draw("whatwhere", "modulab.whatwhere.plots.readings:readings"),
    run:
        run_step(rule, params.step, input, output, log)
