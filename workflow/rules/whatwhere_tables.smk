# Bullinaria (2002): evolutions, tunings and landscapes -> tables.


rule:
    name:
        "table.evolutions"
    input:
        evolutions=shards_of("whatwhere/{name}/runs"),
        drifts=shards_of("whatwhere/{name}/drift"),
        since=HISTORY,
    output:
        "results/{made}/whatwhere/{name}/runs.csv",
        "results/{made}/whatwhere/{name}/history.csv",
        "results/{made}/whatwhere/{name}/drift.csv",
        "results/{made}/whatwhere/{name}/population.csv.gz",
        "results/{made}/whatwhere/{name}/yearly.csv.gz",
    log:
        "results/{made}/logs/table.evolutions/{name}.log",
    wildcard_constraints:
        name=one_of(PLAN.points),
    params:
        step=tabulate("modulab.whatwhere.tables.evolutions:evolution_tables"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.tuned"
    input:
        shards=shards_of("whatwhere/{name}/tuned"),
        since=HISTORY,
    output:
        "results/{made}/whatwhere/{name}/tuned.csv",
    log:
        "results/{made}/logs/table.tuned/{name}.log",
    wildcard_constraints:
        name=one_of(PLAN.points),
    params:
        order=shards_of("whatwhere/{name}/tuned"),
        step=tabulate("modulab.files.gather:gather", {"part": "networks"}),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.learned_gates"
    input:
        shards=shards_of("whatwhere/learned_gates"),
        since=HISTORY,
    output:
        "results/{made}/whatwhere/learned_gates.csv",
    log:
        "results/{made}/logs/table.learned_gates.log",
    params:
        order=shards_of("whatwhere/learned_gates"),
        step=tabulate(
            "modulab.files.gather:gather", labels_of("whatwhere/learned_gates", part="networks")
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.landscape"
    input:
        shards=shards_of("whatwhere/pools/{name}"),
        since=HISTORY,
    output:
        "results/{made}/whatwhere/landscapes/{name}.csv",
        "results/{made}/whatwhere/pools/{name}.csv",
    log:
        "results/{made}/logs/table.landscape/{name}.log",
    wildcard_constraints:
        name=one_of(PLAN.landscapes),
    params:
        order=shards_of("whatwhere/pools/{name}"),
        step=tabulate("modulab.whatwhere.tables.landscapes:over_pools"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.single_landscapes"
    input:
        shards=shards_of("whatwhere/single_landscapes"),
        since=HISTORY,
    output:
        "results/{made}/whatwhere/single_landscapes.csv",
    log:
        "results/{made}/logs/table.single_landscapes.log",
    params:
        order=shards_of("whatwhere/single_landscapes"),
        step=tabulate(
            "modulab.files.gather:gather", labels_of("whatwhere/single_landscapes", part="points")
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.controls"
    input:
        each("runs", "whatwhere/{}/runs", PLAN.points),
        each("drifts", "whatwhere/{}/drift", PLAN.points),
        each("tuned", "whatwhere/{}/tuned", PLAN.points),
    output:
        "results/{made}/whatwhere/controls.csv",
    log:
        "results/{made}/logs/table.controls.log",
    params:
        step=tabulate("modulab.whatwhere.tables.controls:controls"),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.retuning"
    input:
        each("points", "whatwhere/landscapes/{}", PLAN.retuned),
        each("tuned", "whatwhere/{}/tuned", PLAN.retuned),
    output:
        "results/{made}/whatwhere/retuning.csv",
    log:
        "results/{made}/logs/table.retuning.log",
    params:
        step=tabulate(
            "modulab.whatwhere.tables.retuning:retuning",
            {
                "caps": {name: PLAN.points[name].landscape_cap for name in PLAN.retuned},
                "genome_settings": {
                    name: PLAN.points[name].trained.genome_settings for name in PLAN.retuned
                },
            },
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.task"
    input:
        since=HISTORY,
    output:
        "results/{made}/whatwhere/task.csv",
    log:
        "results/{made}/logs/table.task.log",
    params:
        step=tabulate(
            "modulab.whatwhere.tables.task:patterns", {"task": PLAN.settings.whatwhere.task}
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.sensitivity"
    input:
        shards=shards_of("whatwhere/sensitivity"),
        since=HISTORY,
    output:
        "results/{made}/whatwhere/sensitivity.csv",
    log:
        "results/{made}/logs/table.sensitivity.log",
    params:
        order=shards_of("whatwhere/sensitivity"),
        step=tabulate(
            "modulab.whatwhere.tables.evolutions:sensitivity", labels_of("whatwhere/sensitivity")
        ),
    run:
        run_step(rule, params.step, input, output, log)
