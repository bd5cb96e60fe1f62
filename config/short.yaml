# The papers' settings with fewer repeats and two pools: every figure, and the verdicts that it can.
# Each count is a whole number of jobs, so the default run reuses all that this one simulates.
run: short

whatwhere:
  counts:
    basic_sse: 8
    basic_ce: 8
    basic_ce_equal_targets: 8
    basic_sse_more_hidden: 8
    post_sse: 8
    post_sse_no_swaps: 8
    post_ce: 16
    post_ce_no_swaps: 8
    pre_sse: 12
    pre_ce: 16
    pre_ce_blocked: 16
    spatial_post_ce: 8
    spatial_pre_sse: 4
    spatial_pre_ce: 4
  landscapes: {pools: 2, networks: 24}
  tuning: {searches: 2}
