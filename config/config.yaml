# Paper scale. config/README.md explains every key, including those left out here.
# To try other settings, put only the changes in a file of your own and pass it as --configfile.
run: full

mazes:
  trials: 25
  centre: {doors: 5, mazes: 10, length: 5}
  sweeps:
    doors: [2, 3, 4, 5, 7]
    mazes: [5, 10, 12, 15, 20]
    length: [3, 5, 6, 8, 10, 12]
  learners:
    morphognosis: {hidden: 50, epochs: 5000}
    lstm: {units: 128, epochs: 1000}

whatwhere:
  evolution: {population: 200, years: 1500}
  landscapes: {grid: 21, pools: 8, networks: 96}
