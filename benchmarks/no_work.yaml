# Every job of a paper-scale run, with next to nothing to train: what is left is start-up.
run: no_work

mazes:
  learners:
    morphognosis: {epochs: 1}
    lstm: {epochs: 1}

whatwhere:
  cap: 1
  evolution: {years: 2, extra_years: 0, epochs_per_year: 1}
  tuning: {generations: 1, search_cap: 1, basic_networks: 2, networks: 2}
  landscapes: {networks: 2, cap: 1, basic_cap: 1}
