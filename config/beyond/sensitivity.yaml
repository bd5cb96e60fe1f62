# The basic network, with one assumed setting changed at a time.
experiments:
  sensitivity:
    study: whatwhere
    under: beyond
    set: {network: basic, runs: $sensitivity.runs}
    vary: {cost: [sse, ce]}
    each:
      target_offset: [$target_offsets.ce, $target_offsets.sse, $sensitivity.target_offsets]
      tolerance: [$tolerance, $sensitivity.tolerances]
      evolution.fitness: [$evolution.fitness, $sensitivity.fitness]
      evolution.fittest: [$evolution.fittest, $sensitivity.fittest]
      evolution.stop_at_mastery: [true, false]
