# Bullinaria (2002): evolutions -> landscapes -> tables -> figures.


rule evolutions:
    output:
        "results/shards/evolutions/{digest}.npz",
    log:
        "results/shards/evolutions/{digest}.log",
    resources:
        mem_mb=evolution_memory,
    params:
        "modulab.whatwhere.evolution.runs:evolutions",
    run:
        run_step(locals())


rule drifts:
    output:
        "results/shards/drifts/{digest}.npz",
    log:
        "results/shards/drifts/{digest}.log",
    params:
        "modulab.whatwhere.evolution.runs:drifts",
    run:
        run_step(locals())


rule tunings:
    output:
        "results/shards/tunings/{digest}.npz",
    log:
        "results/shards/tunings/{digest}.log",
    params:
        "modulab.whatwhere.measures.tuning:tuned",
    run:
        run_step(locals())


rule landscapes:
    input:
        evolutions=shards_read,
    output:
        "results/shards/landscapes/{digest}.npz",
    log:
        "results/shards/landscapes/{digest}.log",
    params:
        "modulab.whatwhere.measures.landscape:landscape",
    run:
        run_step(locals())


rule evolution_tables:
    input:
        evolutions=lambda wildcards: evolutions(SETTINGS.point(wildcards.name)),
        drifts=lambda wildcards: drifts(SETTINGS.point(wildcards.name)),
        since=MADE_HISTORY,
    output:
        expand("results/{{made}}/whatwhere/{{name}}/{table}", table=EVOLUTION_TABLES),
    log:
        "results/{made}/logs/evolution_tables/{name}.log",
    params:
        tabulate("modulab.whatwhere.tables.evolutions:evolution_tables"),
    run:
        run_step(locals())


rule tuned_table:
    input:
        shards=lambda wildcards: tuned(wildcards.name),
        since=MADE_HISTORY,
    output:
        "results/{made}/whatwhere/{name}/tuned.csv",
    log:
        "results/{made}/logs/tuned_table/{name}.log",
    params:
        tabulate("modulab.files.gather:gather", dict(part="networks")),
    run:
        run_step(locals())


rule learned_gates_table:
    input:
        shards=lambda _: paths(learned_gates()),
        since=MADE_HISTORY,
    output:
        "results/{made}/whatwhere/learned_gates.csv",
    log:
        "results/{made}/logs/learned_gates_table.log",
    params:
        tabulate(
            "modulab.files.gather:gather", lambda _: labels(learned_gates()) | {"part": "networks"}
        ),
    run:
        run_step(locals())


rule landscape_table:
    input:
        shards=lambda wildcards: landscapes(wildcards.name),
        since=MADE_HISTORY,
    output:
        "results/{made}/whatwhere/landscapes/{name}.csv",
        "results/{made}/whatwhere/pools/{name}.csv",
    log:
        "results/{made}/logs/landscape_table/{name}.log",
    params:
        tabulate("modulab.whatwhere.tables.landscapes:over_pools"),
    run:
        run_step(locals())


rule single_landscapes:
    input:
        shards=lambda _: paths(single_runs()),
        since=MADE_HISTORY,
    output:
        "results/{made}/whatwhere/single_landscapes.csv",
    log:
        "results/{made}/logs/single_landscapes.log",
    params:
        tabulate(
            "modulab.files.gather:gather", lambda _: labels(single_runs()) | {"part": "points"}
        ),
    run:
        run_step(locals())


rule controls:
    input:
        each("runs", "whatwhere/{}/runs.csv", papers),
        each("drifts", "whatwhere/{}/drift.csv", papers),
        each("tuned", "whatwhere/{}/tuned.csv", papers),
    output:
        "results/{made}/whatwhere/controls.csv",
    log:
        "results/{made}/logs/controls.log",
    params:
        tabulate("modulab.whatwhere.tables.controls:controls"),
    run:
        run_step(locals())


rule retuning:
    input:
        each("points", "whatwhere/landscapes/{}.csv", surveyed),
        each("tuned", "whatwhere/{}/tuned.csv", surveyed),
    output:
        "results/{made}/whatwhere/retuning.csv",
    log:
        "results/{made}/logs/retuning.log",
    params:
        tabulate(
            "modulab.whatwhere.tables.retuning:retuning",
            lambda run: {
                "caps": {name: run.point(name).landscape_cap for name in surveyed(run)},
                "genome_settings": {name: run.point(name).trained.genome_settings for name in surveyed(run)},
            },
        ),
    run:
        run_step(locals())


rule task_table:
    input:
        since=MADE_HISTORY,
    output:
        "results/{made}/whatwhere/task.csv",
    log:
        "results/{made}/logs/task_table.log",
    params:
        tabulate("modulab.whatwhere.tables.task:patterns", lambda run: {"task": run.whatwhere.task}),
    run:
        run_step(locals())


rule sensitivity_table:
    input:
        shards=lambda _: paths(rows_of("sensitivity")),
        since=MADE_HISTORY,
    output:
        "results/{made}/whatwhere/sensitivity.csv",
    log:
        "results/{made}/logs/sensitivity_table.log",
    params:
        tabulate(
            "modulab.whatwhere.tables.evolutions:sensitivity",
            lambda _: labels(rows_of("sensitivity")),
        ),
    run:
        run_step(locals())


rule basic_network:
    input:
        task="results/{run}/whatwhere/task.csv",
    output:
        figure(
            "whatwhere",
            "bullinaria/fig1",
            "The basic network. Two genes set how many hidden units feed each task.",
        ),
    log:
        "results/{run}/logs/basic_network.log",
    params:
        draw(
            "whatwhere",
            "modulab.whatwhere.plots.diagrams:basic",
            lambda run: {"hidden": run.whatwhere.hidden, "outputs": run.whatwhere.task.outputs},
        ),
    run:
        run_step(locals())


rule gated_network:
    input:
        task="results/{run}/whatwhere/task.csv",
    output:
        figure(
            "whatwhere",
            "bullinaria/fig2",
            "The gated network. The task input sets a gate on each of three experts.",
        ),
    log:
        "results/{run}/logs/gated_network.log",
    params:
        draw(
            "whatwhere",
            "modulab.whatwhere.plots.diagrams:gated",
            lambda run: {
                "experts": run.whatwhere.network_of("gated", "ce").experts,
                "outputs": max(run.whatwhere.task.outputs),
            },
        ),
    run:
        run_step(locals())


rule gates_and_rates:
    input:
        history="results/{run}/whatwhere/post_ce/history.csv",
        runs="results/{run}/whatwhere/post_ce/runs.csv",
    output:
        figure(
            "whatwhere",
            "bullinaria/fig4",
            "Population means in the post-sigmoid cross-entropy run that learns fastest.",
            ["post_ce"],
        ),
    log:
        "results/{run}/logs/gates_and_rates.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.histories:fastest_run"),
    run:
        run_step(locals())


for number, subject, panels in [
    (3, "the basic network", {"basic_sse": "(a) SSE", "basic_ce": "(b) Cross-entropy"}),
    (5, "post-sigmoid gating", {"post_sse": "(a) SSE", "post_ce": "(b) Cross-entropy"}),
    (6, "pre-sigmoid gating", {"pre_sse": "(a) SSE", "pre_ce": "(b) Cross-entropy"}),
    (
        7,
        "pre-sigmoid cross-entropy under blocked order",
        {
            "pre_ce_then_blocked": "(a) Parameters evolved in random order",
            "pre_ce_blocked": "(b) Parameters evolved in blocked order",
        },
    ),
]:
    sources = [LANDSCAPES[name][1] for name in panels]

    rule:
        name:
            f"landscapes_{number}"
        input:
            each("points", "whatwhere/landscapes/{}.csv", panels),
            each("runs", "whatwhere/{}/runs.csv", sources),
        output:
            figure(
                "whatwhere",
                f"bullinaria/fig{number}",
                f"Mean learning time by architecture for {subject}. Darker is faster. Each point "
                "takes the best learning parameters from a pool of evolved runs, chosen on some "
                "networks and timed on fresh ones; the map is the mean over independent pools. "
                "Where most networks reach the cap, the shade is the wrong outputs that remain. "
                "Populations are drawn at their own genes.",
                [need for name in panels for need in LANDSCAPES[name]],
            ),
        log:
            f"results/{{run}}/logs/landscapes_{number}.log",
        params:
            draw(
                "whatwhere",
                "modulab.whatwhere.plots.landscapes:landscapes",
                lambda run, titles=[*panels.values()], source=sources[0]: {
                    "titles": titles,
                    "genome_settings": run.point(source).trained.genome_settings,
                },
            ),
        run:
            run_step(locals())


rule single_landscapes_figure:
    input:
        points="results/{run}/whatwhere/single_landscapes.csv",
    output:
        figure(
            "whatwhere",
            "supplementary/single_landscapes",
            "Landscapes from one run's learning parameters each, for the first few runs. Each "
            "tends to favour the gates at which it evolved, which is why the main figures use pools.",
            ["post_sse", "pre_ce"],
        ),
    log:
        "results/{run}/logs/single_landscapes_figure.log",
    params:
        draw(
            "whatwhere",
            "modulab.whatwhere.plots.landscapes:single_runs",
            lambda run: {"genome_settings": run.point("pre_ce").trained.genome_settings},
        ),
    run:
        run_step(locals())


rule basic_runs:
    input:
        each("histories", "whatwhere/{}/history.csv", lambda run: papers(run, has_gates=False)),
    output:
        figure(
            "whatwhere",
            "supplementary/basic_runs",
            "Hidden units of each kind over the years, a line for each of the first 24 runs and "
            "the fastest.",
        ),
    log:
        "results/{run}/logs/basic_runs.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.histories:hidden_units"),
    run:
        run_step(locals())


rule gated_runs:
    input:
        each("histories", "whatwhere/{}/history.csv", lambda run: papers(run, has_gates=True)),
    output:
        figure(
            "whatwhere",
            "supplementary/gated_runs",
            "Each gate over the years, a line for each of the first 24 runs and the fastest.",
        ),
    log:
        "results/{run}/logs/gated_runs.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.histories:gates_by_run"),
    run:
        run_step(locals())


rule final_gates:
    input:
        each("runs", "whatwhere/{}/runs.csv", lambda run: papers(run, has_gates=True)),
    output:
        figure(
            "whatwhere",
            "supplementary/final_gates",
            "Where each run's gates ended, a column for each run.",
        ),
    log:
        "results/{run}/logs/final_gates.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.outcomes:final_gates"),
    run:
        run_step(locals())


rule modularity:
    input:
        each("runs", "whatwhere/{}/runs.csv", papers),
        each("drifts", "whatwhere/{}/drift.csv", papers),
    output:
        figure(
            "whatwhere",
            "supplementary/modularity",
            "Each run's final modularity by its genes and by lesion, and without selection.",
        ),
    log:
        "results/{run}/logs/modularity.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.outcomes:modularity"),
    run:
        run_step(locals())


rule rates:
    input:
        each("runs", "whatwhere/{}/runs.csv", ["post_sse", "post_ce"]),
    output:
        figure(
            "whatwhere",
            "supplementary/rates",
            "The large expert's evolved rates, a line for each run that uses it.",
            ["post_sse", "post_ce"],
        ),
    log:
        "results/{run}/logs/rates.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.outcomes:rates"),
    run:
        run_step(locals())


rule tuned_and_evolved:
    input:
        each("tuned", "whatwhere/{}/tuned.csv", papers),
        each("runs", "whatwhere/{}/runs.csv", papers),
        controls="results/{run}/whatwhere/controls.csv",
    output:
        figure(
            "whatwhere",
            "supplementary/tuned",
            "Learning times with parameters tuned for each architecture, beside the evolved "
            "populations.",
        ),
    log:
        "results/{run}/logs/tuned_and_evolved.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.comparisons:tuned_and_evolved"),
    run:
        run_step(locals())


rule retuned:
    input:
        retuning="results/{run}/whatwhere/retuning.csv",
    output:
        figure(
            "whatwhere",
            "supplementary/retuned",
            "Whether a landscape's order of corners and centre survives retuning at each. It "
            "changes if two of them trade places, and their ratio moves by over 20%.",
        ),
    log:
        "results/{run}/logs/retuned.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.comparisons:retuned"),
    run:
        run_step(locals())


rule learned_gates_figure:
    input:
        networks="results/{run}/whatwhere/learned_gates.csv",
    output:
        figure(
            "whatwhere",
            "supplementary/learned_gates",
            "Where gates learned by gradient descent ended, a column for each network.",
            ["post_sse", "post_ce"],
        ),
    log:
        "results/{run}/logs/learned_gates_figure.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.outcomes:learned_gates"),
    run:
        run_step(locals())


rule sensitivity_figure:
    input:
        runs="results/{run}/whatwhere/sensitivity.csv",
    output:
        figure(
            "whatwhere",
            "beyond/sensitivity",
            "The basic network's modular outcomes as each assumed setting changes.",
            ["sensitivity"],
        ),
    log:
        "results/{run}/logs/sensitivity_figure.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.sensitivity:sensitivity"),
    run:
        run_step(locals())


rule readings_figure:
    input:
        runs="results/{run}/experiments/readings.csv",
    output:
        figure(
            "whatwhere",
            "beyond/readings",
            "How often a single run shows what each claim says, by each setting that the paper "
            "leaves open. The other settings vary, in balanced combinations.",
            ["readings"],
        ),
    log:
        "results/{run}/logs/readings_figure.log",
    params:
        draw("whatwhere", "modulab.whatwhere.plots.readings:readings"),
    run:
        run_step(locals())
