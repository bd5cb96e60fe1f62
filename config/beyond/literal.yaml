# The six networks with our four departures from the paper undone, so that nothing is fitted.
experiments:
  literal:
    study: whatwhere
    under: beyond
    set:
      runs: 8
      evolution.extra_years: 0
      target_offset: 0 # the targets are binary
      evolution.fitness: cost # fitness is a function of the training cost
      evolution.gate_draws: each # each gene is drawn between its parents'
      evolution.stop_at_mastery: false # every individual learns every year
    cases:
      - {name: basic SSE, network: basic, cost: sse}
      - {name: basic CE, network: basic, cost: ce}
      - {name: post SSE, network: gated, gating: post, cost: sse}
      - {name: post CE, network: gated, gating: post, cost: ce}
      - {name: pre SSE, network: gated, gating: pre, cost: sse}
      - {name: pre CE, network: gated, gating: pre, cost: ce}
