# What makes modularity evolve: interference in learning, a cost on connections, or goals that change?
# Each task has a baseline, and each other case makes one change to it. docs/studies.md has the pilot.
experiments:
  causes:
    study: whatwhere
    under: beyond
    set:
      network: sparse
      runs: 20
      cost: ce
      task_file: null
      shapes_file: null
      retina: 5
      hidden: 16
      evolution.epochs_per_year: 1
      evolution.extra_years: 0
      evolution.fitness: record
      evolution.connection_cost: 0
    cases:
      - &what_where {name: "what/where, baseline", hidden: 32, evolution.epochs_per_year: 10}
      - {<<: *what_where, name: "what/where, SSE", cost: sse}
      - {<<: *what_where, name: "what/where, costly connections", evolution.connection_cost: 0.001}
      # Learning changes nothing when all are equally fit, so this keeps the short year.
      - {name: "what/where, selection off", hidden: 32, evolution.fitness: none}

      - &two_objects {name: "two objects, baseline", task_file: config/beyond/retina.csv}
      - {<<: *two_objects, name: "two objects, SSE", cost: sse}
      - {<<: *two_objects, name: "two objects, costly connections", evolution.connection_cost: 0.0001}
      - {<<: *two_objects, name: "two objects, selection off", evolution.fitness: none}

      - &one_goal {name: "one goal, baseline", task_file: config/beyond/retina_and.csv}
      - name: one goal, changing
        task_file: [config/beyond/retina_and.csv, config/beyond/retina_or.csv]
        evolution.switch_every: 20
      - {<<: *one_goal, name: "one goal, costly connections", evolution.connection_cost: 0.0001}
      - {<<: *one_goal, name: "one goal, selection off", evolution.fitness: none}

# Each cause is set against its task's baseline, and then (`_off`) against selection off.
claims:
  causes_sse_what_where: &claim
    experiment: causes
    measure: q_excess
    least: 0.05
    statement: On what/where, SSE gives more modular wiring than cross-entropy does
    higher: {case: "what/where, SSE"}
    than: {case: "what/where, baseline"}
  causes_sse_what_where_off:
    <<: *claim
    statement: On what/where, SSE gives more modular wiring than selection off does
    higher: {case: "what/where, SSE"}
    than: {case: "what/where, selection off"}
  causes_sse_two_objects:
    <<: *claim
    statement: On the retina's two objects, SSE gives more modular wiring than cross-entropy does
    higher: {case: "two objects, SSE"}
    than: {case: "two objects, baseline"}
  causes_sse_two_objects_off:
    <<: *claim
    statement: On the retina's two objects, SSE gives more modular wiring than selection off does
    higher: {case: "two objects, SSE"}
    than: {case: "two objects, selection off"}

  causes_cost_what_where:
    <<: *claim
    statement: On what/where, a cost on connections gives more modular wiring than free connections do
    higher: {case: "what/where, costly connections"}
    than: {case: "what/where, baseline"}
  causes_cost_what_where_off:
    <<: *claim
    statement: On what/where, a cost on connections gives more modular wiring than selection off does
    higher: {case: "what/where, costly connections"}
    than: {case: "what/where, selection off"}
  causes_cost_two_objects:
    <<: *claim
    statement: On the retina's two objects, a cost on connections gives more modular wiring than free connections do
    higher: {case: "two objects, costly connections"}
    than: {case: "two objects, baseline"}
  causes_cost_two_objects_off:
    <<: *claim
    statement: On the retina's two objects, a cost on connections gives more modular wiring than selection off does
    higher: {case: "two objects, costly connections"}
    than: {case: "two objects, selection off"}
  causes_cost_one_goal:
    <<: *claim
    statement: On the retina's one goal, a cost on connections gives more modular wiring than free connections do
    higher: {case: "one goal, costly connections"}
    than: {case: "one goal, baseline"}
  causes_cost_one_goal_off:
    <<: *claim
    statement: On the retina's one goal, a cost on connections gives more modular wiring than selection off does
    higher: {case: "one goal, costly connections"}
    than: {case: "one goal, selection off"}

  causes_changing_one_goal:
    <<: *claim
    statement: On the retina, a changing goal gives more modular wiring than a fixed one does
    higher: {case: "one goal, changing"}
    than: {case: "one goal, baseline"}
  causes_changing_one_goal_off:
    <<: *claim
    statement: On the retina, a changing goal gives more modular wiring than selection off does
    higher: {case: "one goal, changing"}
    than: {case: "one goal, selection off"}

  # Interference is about which units the tasks share, which Q of the whole graph could miss.
  causes_sse_what_where_lesion:
    experiment: causes
    measure: lesion_modularity
    least: 0.1
    statement: On what/where, SSE parts the tasks' hidden units more than cross-entropy does
    higher: {case: "what/where, SSE"}
    than: {case: "what/where, baseline"}
