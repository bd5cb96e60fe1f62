# What both the page and the docs say. It is plain text, and true of any run: outcomes come from
# the claims' reasons.

papers:
  mazes:
    title: "Portegys (2021): mazes"
    about: >-
      Two kinds of neural network are trained on pieces of mazes, and tested on those pieces put together.
    reports: >-
      Portegys reports that Morphognosis and an LSTM both learn their training mazes, and that
      Morphognosis is better at combining them into new ones.
    basis: The study follows the author's own program, with his seeds.
  whatwhere:
    title: "Bullinaria (2002): what and where"
    about: >-
      Networks that must say what a shape is, and where, evolve to learn quickly.
    reports: >-
      Bullinaria reports that whether two tasks evolve separate parts of a network turns on the cost
      function, and on where the gates act.
    basis: Its code was never published, so these verdicts rest on our assumptions.

# The groups of the headline.
groups:
  results: The authors' own results
  fits: "Fits: we chose a setting to get these results"
  remarks: "Remarks: argued or mentioned, with nothing shown"
  cited: Cited from other work

kinds:
  result: The author's own result.
  remark: A remark, with nothing shown for it.
  cited: Cited from other work.
  own: Declared in the settings.

own_claims: >-
  A claim in the settings says that a measure is higher at some of an experiment's points than at
  others, and is judged like the papers' directions. It is "reproduced" if the 95% interval of the
  difference is above 0. Otherwise it is "not reproduced" if the interval is below the least effect
  that counts, and else it is inconclusive. Each claim is a test of its own: where there is no
  effect, up to one in forty will hold by chance.

choices: >-
  The papers leave some things open, and we had to choose. Each of these verdicts could differ with
  another choice of what follows it.

method:
  - >-
    A claim has one or more parts, each an estimate with a 95% interval in brackets. A part holds if
    the interval shows what the paper says, fails if it rules that out, and is otherwise open. A
    qualifier is something else that we measured, and does not count toward the verdict.
  - >-
    A claim is reproduced if all its parts hold, not reproduced if all fail, and partly reproduced
    if one holds and one fails. Otherwise it is inconclusive. We know none of the papers' plotted
    values, so agreement with a figure is qualitative.

# What was known when. prose.py chooses by where the run comes from.
blindness:
  published: >-
    The criteria were written with two earlier runs in view, and most of their changes favour the
    papers. They and the counts were committed before anything ran on this run's what/where seeds,
    but the maze trials use the author's seeds, whose results were already known.
  unpublished: >-
    The criteria were written with two earlier runs in view, and most of their changes favour the
    papers. By default the maze trials use the author's seeds, whose results were already known.
  rejudged: >-
    This run was stored by an earlier version, and is judged again by today's criteria. Those were
    written with its results in view, and most of their changes favour the papers, so its verdicts
    are not a blind test. Its method for B10, B14 and Fig. 7a was not today's.
  own_criteria: >-
    This run was stored by an earlier version, whose tables today's criteria cannot judge. Its
    verdicts are those of its own criteria.

# The page opens with the `key` terms, and links any of a term's `spellings` to its meaning.
# The page of a user's experiments has only those marked `own`.
terms:
  - term: modularity
    key: true
    own: true
    spellings: [modularity, modular]
    meaning: >-
      How far a learner keeps separate jobs in separate parts. For what and where it runs from 0,
      when both tasks use the same units alike, to 1, when they share none; from 0.8 we call a
      network modular. In the mazes it means reusing pieces that were learned apart.
  - term: gate
    key: true
    spellings: [gate, gates, gated, gating]
    meaning: >-
      A number from 0 to 1 that says how much one task relies on one sub-network, or expert. A
      task's gates sum to 1, and are inherited. They are binary if each task has one near 1.
  - term: cost function
    key: true
    spellings: [cost function, cost functions]
    meaning: >-
      The measure of error that learning reduces. The two compared here are the sum of squared
      errors (SSE) and cross-entropy (CE).
  - term: SSE
    spellings: [SSE, squared error]
    meaning: >-
      The sum of squared errors, a cost function. An output that is wholly wrong learns very slowly
      under it, and can stick.
  - term: cross-entropy, CE
    spellings: [cross-entropy, CE]
    meaning: A cost function under which an output learns faster the more wrong it is.
  - term: basic network
    spellings: [basic network]
    meaning: >-
      One layer of hidden units. Two genes set how many of them feed "what" and how many "where";
      those that feed both are shared.
  - term: expert
    spellings: [expert, experts]
    meaning: One of a gated network's three sub-networks, which have 0, 18 and 36 hidden units.
  - term: post-sigmoid, pre-sigmoid
    spellings: [post-sigmoid, pre-sigmoid]
    meaning: >-
      Where the gates act. Post-sigmoid gates mix the experts' finished outputs. Pre-sigmoid gates
      mix their summed inputs, before the sigmoid squashes those to between 0 and 1.
  - term: targets
    spellings: [targets]
    meaning: >-
      The outputs that training aims at: 0 and 1, or values a little inside them, such as 0.05 and
      0.95.
  - term: learning time
    own: true
    spellings: [learning time, learning times, epochs]
    meaning: >-
      How many passes through the training patterns, or epochs, a network takes to get every output
      right. One that never does counts as the cap, the most that are allowed.
  - term: learning rates
    spellings: [etaIH, etaHO, bias rates, learning rates]
    meaning: >-
      How large a step learning takes. A network inherits one rate for its input-to-hidden weights
      (etaIH), one for its hidden-to-output weights (etaHO), and two for its biases.
  - term: landscape
    spellings: [landscape, landscapes, map, maps]
    meaning: >-
      A map of learning time over all architectures. A gated one has the 18-unit expert's gate for
      "where" across and for "what" up. At its bottom right "what" has the large expert and "where"
      the small one; at its top left the reverse; at its bottom left both have the large one.
  - term: pool
    spellings: [pool, pools]
    meaning: >-
      A few evolved runs, from which each point of a landscape takes the learning parameters that
      suit it best.
  - term: lesion
    spellings: [lesion, lesions]
    meaning: >-
      Removing one part of a trained network, to see which task suffers. It measures modularity by
      what a network does, not by its genes.
  - term: Q, q_excess
    own: true
    spellings: [q_excess]
    meaning: >-
      Newman's Q says how well a wiring falls into groups with few connections between them. A sparse
      wiring has a high Q by chance, so q_excess subtracts the Q of randomly rewired copies.
  - term: drift, selection off
    spellings: [drift, without selection]
    meaning: A control with the same births and deaths, in which everyone is equally fit.
  - term: swap
    spellings: [swap, swaps]
    meaning: A rare mutation in which two experts trade gates.
  - term: blocked order
    spellings: [blocked order, blocking]
    meaning: Training on all of one task's patterns and then all of the other's, in each epoch.
  - term: Morphognosis
    spellings: [Morphognosis]
    meaning: >-
      Portegys's learner. One network sees the current room, another sees a window of recent rooms,
      and the surer of the two answers.
  - term: LSTM
    spellings: [LSTM]
    meaning: Long short-term memory, a standard recurrent network, which learns what to remember.
  - term: trial
    own: true
    spellings: [trial, trials]
    meaning: One learner trained once, on one seed's mazes.
  - term: fit
    spellings: [a fit, fits]
    meaning: A result that we chose a setting to get. It shows what is possible, and is no test.
  - term: firmness
    own: true
    spellings: [firmness]
    meaning: >-
      The share of resamples of the runs that give the same verdict. Where it is low, other seeds
      may well give another.
  - term: reading
    spellings: [readings]
    meaning: One combination of the settings that Bullinaria's paper leaves open.
