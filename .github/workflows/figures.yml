name: Checks and figures

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      full:
        description: Also regenerate everything at paper scale
        type: boolean
        default: true

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: envs/requirements.txt
      - name: Check, regenerate the quick figures and redraw the published ones
        run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: quick-and-redrawn
          path: |
            figures/quick
            figures/redrawn
            results/quick/report.html
            results/redrawn/claims.csv

  full:
    if: inputs.full
    runs-on: ubuntu-latest
    timeout-minutes: 360
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: ./run snakemake all beyond
      - uses: actions/upload-artifact@v4
        with:
          name: full
          path: |
            figures/full
            results/full
      - run: ./run modulab compare results/full
