# The papers' experiments. `$key` stands for the study's setting of that name.
experiments:
  trials:
    study: mazes
    under: papers
    each: &sweeps
      {centre.doors: $sweeps.doors, centre.mazes: $sweeps.mazes, centre.length: $sweeps.length}
  history_alone:
    study: mazes
    under: papers
    set: {learner: morphognosis, learners.morphognosis.networks: history}
    each: *sweeps

  basic_sse:
    study: whatwhere
    under: papers
    set: {network: basic, cost: sse, runs: $counts.basic_sse}
  basic_ce:
    study: whatwhere
    under: papers
    set: {network: basic, cost: ce, runs: $counts.basic_ce}
  basic_ce_equal_targets:
    study: whatwhere
    under: papers
    set: {network: basic, cost: ce, target_offset: $target_offsets.sse, runs: $counts.basic_ce_equal_targets}
  basic_sse_more_hidden:
    study: whatwhere
    under: papers
    set: {network: basic, cost: sse, hidden: $more_hidden, runs: $counts.basic_sse_more_hidden}
  post_sse:
    study: whatwhere
    under: papers
    set: {network: gated, gating: post, cost: sse, runs: $counts.post_sse}
  post_sse_no_swaps:
    study: whatwhere
    under: papers
    set: {network: gated, gating: post, cost: sse, evolution.swap_rate: 0, runs: $counts.post_sse_no_swaps}
  post_ce:
    study: whatwhere
    under: papers
    set: {network: gated, gating: post, cost: ce, runs: $counts.post_ce}
  post_ce_no_swaps:
    study: whatwhere
    under: papers
    set: {network: gated, gating: post, cost: ce, evolution.swap_rate: 0, runs: $counts.post_ce_no_swaps}
  pre_sse:
    study: whatwhere
    under: papers
    set: {network: gated, gating: pre, cost: sse, runs: $counts.pre_sse}
  pre_ce:
    study: whatwhere
    under: papers
    set: {network: gated, gating: pre, cost: ce, runs: $counts.pre_ce}
  pre_ce_blocked:
    study: whatwhere
    under: papers
    set: {network: gated, gating: pre, cost: ce, order: blocked, runs: $counts.pre_ce_blocked}
  spatial_post_ce:
    study: whatwhere
    under: papers
    set: {network: spatial, gating: post, cost: ce, runs: $counts.spatial_post_ce}
  spatial_pre_sse:
    study: whatwhere
    under: papers
    set: {network: spatial, gating: pre, cost: sse, runs: $counts.spatial_pre_sse}
  spatial_pre_ce:
    study: whatwhere
    under: papers
    set: {network: spatial, gating: pre, cost: ce, runs: $counts.spatial_pre_ce}
