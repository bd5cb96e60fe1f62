# Training. Each job writes one shard, which is named by all that decides its content.

for kind in FUNCTIONS:  # maze_trials, evolutions, drifts, tunings and landscapes

    rule:
        name:
            f"simulate.{kind}"
        input:
            evolutions=shards_read(kind),
        output:
            f"results/shards/{kind}/{{digest}}.npz",
        log:
            f"results/shards/{kind}/{{digest}}.log",
        resources:
            mem_mb=memory(kind),
        params:
            simulation=simulation(kind),
        message:
            "{params.simulation.title} (log: {log})"
        run:
            run_step(rule, SHARDS.step(params.simulation), input, output, log)
