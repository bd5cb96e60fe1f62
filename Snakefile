include: "workflow/Snakefile"


# Without a target of its own, a root Snakefile builds nothing.
rule:
    name:
        "target.default"
    default_target: True
    input:
        rules.all.input,
