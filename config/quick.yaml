# The same workflow in a few minutes. Its figures are marked as reduced, and it gives no verdicts.
run: quick

mazes:
  trials: 3
  sweeps: {doors: [2, 5], mazes: [5, 10], length: [5, 8]}
  learners:
    morphognosis: {epochs: 1000}
    lstm: {epochs: 300}
  ablations: {lstm_epochs: 600, mlp_iterations: 30}

whatwhere:
  runs: 2
  frequency_runs: 2
  cap: 300
  evolution: {population: 48, years: 200, extra_years: 0, competition_deaths: 0.06, old_age_deaths: 0.06, tournament: 8}
  tuning: {candidates: 8, tries: 2, generations: 4, search_cap: 100, searches: 2, basic_networks: 4, networks: 4}
  landscapes: {grid: 7, networks: 4, basic_multiple: 1, basic_cap: 300}
  sensitivity: {runs: 2, target_offsets: [0, 0.1], tolerances: [0.3], fitness: [cost]}

experiments:
  causes: {set: {runs: 2, evolution.years: 50}}
  phases: {set: {runs: 2}, vary: {target_offset: [0, 0.05, 0.1], hidden: [18, 72]}}
  readings: {set: {evolution.years: 50}, sample: 8}
  literal: {set: {runs: 2}}
  wiring: {set: {runs: 2}, vary: {evolution.connection_cost: [0, 0.001, 0.01]}}
  retina: {set: {runs: 2}, vary: {hidden: [8, 18]}}
  learners:
    set: {learners.gru.epochs: 100, learners.tcn.epochs: 100, learners.transformer.epochs: 100}
    vary: {centre.length: [5, 8]}
