# Do the failing parts of B7 and B16 still fail with our departures from the paper undone?
#   ./run snakemake experiments --configfile examples/literal_controls.yaml
run: literal_controls
experiments:
  literal_rates: # B7: the case "post CE" of `literal`, with four times its runs
    study: whatwhere
    set: &literal
      network: gated
      gating: post
      cost: ce
      runs: 32
      evolution.extra_years: 0
      evolution.fitness: cost
      evolution.gate_draws: each
      evolution.stop_at_mastery: false
  literal_spatial: # B16: the same, with both tasks done at once
    study: whatwhere
    set: {<<: *literal, network: spatial, runs: 16}
