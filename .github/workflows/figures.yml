name: Checks and figures

on:
  push:
  pull_request:
  workflow_dispatch:
    inputs:
      simulate:
        description: Also simulate at the papers' settings
        type: choice
        options: [nothing, short, default, beyond]
        default: nothing
      pages:
        description: Deploy the published run's report to GitHub Pages
        type: boolean
        default: false

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # tests read the results of earlier releases
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - name: Check, regenerate the quick figures and redraw the published ones
        run: .ci/run
      - uses: actions/upload-artifact@v6
        with:
          name: quick-and-redrawn
          path: |
            figures/quick
            figures/redrawn
            results/quick/report.html
            results/redrawn/claims.csv
            results/redrawn/report.html
      - if: inputs.pages
        run: mkdir site && cp results/redrawn/report.html site/index.html
      - if: inputs.pages
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  pages:
    if: inputs.pages
    needs: checks
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5

  simulate:
    if: inputs.simulate && inputs.simulate != 'nothing'
    runs-on: ubuntu-latest
    timeout-minutes: 360 # the most that a runner allows; docs/performance.md has each one's cost
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
      - if: inputs.simulate == 'short'
        run: ./run snakemake --configfile config/short.yaml
      - if: inputs.simulate == 'default'
        run: ./run snakemake
      - if: inputs.simulate == 'beyond'
        run: ./run snakemake beyond
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ inputs.simulate }}
          path: |
            figures/short
            figures/full
            results/short
            results/full
