# The verdicts: all of them, or one claim's from only what it needs.
# What they read depends on what has been run, which a cluster's job would see anew, so they are local.

# A run that was stored in format 1 keeps its own verdicts.
JUDGED_RUNS = [RUN]
if MANIFEST is None or MANIFEST.can_be_judged_afresh:
    JUDGED_RUNS.append(REDRAWN)


rule:
    name:
        "table.claims"
    input:
        each("tables", "{}", lambda run: run.judged_tables()),
    output:
        "results/{run}/claims.csv",
        "results/{run}/claim_parts.csv",
    log:
        "results/{run}/logs/table.claims.log",
    wildcard_constraints:
        run=one_of(JUDGED_RUNS),
    localrule: True
    params:
        step=tabulate(
            "modulab.report.verdicts:claims",
            lambda wildcards: {"tables": {}, "caveats": run_of(wildcards).caveats},
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.claim_trials"
    input:
        shards=lambda wildcards: SHARDS.paths(trials_read(wildcards)),
        since=HISTORY,
    output:
        "results/{made}/claims/{claim}/mazes/{name}.csv",
    log:
        "results/{made}/logs/table.claim_trials/{claim}.{name}.log",
    wildcard_constraints:
        claim=one_of(EVIDENCE),
        name="trials|history_alone",
    params:
        order=lambda wildcards: SHARDS.paths(trials_read(wildcards)),
        step=tabulate(
            "modulab.mazes.tables:sweeps",
            lambda wildcards: sweep_arguments(trials_read(wildcards), wildcards.name),
        ),
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.claim"
    input:
        unpack(evidence),
        since=HISTORY,
    output:
        "results/{made}/claims/{claim}.csv",
        "results/{made}/claims/{claim}/parts.csv",
    log:
        "results/{made}/logs/table.claim/{claim}.log",
    wildcard_constraints:
        claim=one_of(EVIDENCE),
    localrule: True
    params:
        step=tabulate(
            "modulab.report.verdicts:claims",
            lambda wildcards: {
                "tables": {},
                "caveats": {wildcards.claim: this_run().caveats[wildcards.claim]},
                "only": wildcards.claim,
            },
        ),
    run:
        run_step(rule, params.step, input, output, log)


# The claims in the settings. Each waits only for the points that it compares.


rule:
    name:
        "table.own_claim_rows"
    input:
        shards=lambda wildcards: SHARDS.paths(PLAN.compared_by(wildcards.claim)),
        since=HISTORY,
    output:
        "results/{made}/claims/{claim}/rows.csv",
    log:
        "results/{made}/logs/table.own_claim_rows/{claim}.log",
    wildcard_constraints:
        claim=one_of(PLAN.claims),
    params:
        order=lambda wildcards: SHARDS.paths(PLAN.compared_by(wildcards.claim)),
        step=compared_rows,
    run:
        run_step(rule, params.step, input, output, log)


rule:
    name:
        "table.own_claim"
    input:
        table="results/{made}/claims/{claim}/rows.csv",
    output:
        "results/{made}/claims/{claim}.csv",
        "results/{made}/claims/{claim}/parts.csv",
    log:
        "results/{made}/logs/table.own_claim/{claim}.log",
    wildcard_constraints:
        claim=one_of(PLAN.claims),
    params:
        step=tabulate(
            "modulab.report.own_claims:judged",
            lambda wildcards: {"comparison": PLAN.claims[wildcards.claim]},
        ),
    run:
        run_step(rule, params.step, input, output, log)


# A user's experiment keeps its name, even if one of the papers' claims has it too.
for claim in [*EVIDENCE, *PLAN.claims]:
    if claim not in TARGETS:

        rule:
            name:
                claim
            input:
                f"results/{RUN}/claims/{claim}.csv",
            log:
                f"results/{RUN}/logs/{claim}.log",
            localrule: True
            run:
                print_verdict(input[0])
