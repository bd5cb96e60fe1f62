# From the repository's root:
#   micromamba create -f envs/environment.yaml && micromamba activate modulab
name: modulab
channels:
  - conda-forge
dependencies:
  - python=3.14
  - immutables # which pip would have to compile
  - pip
  - pip:
      - -r requirements.txt
      - -e ..
