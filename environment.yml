# From the top of a clone: conda env create -f environment.yml && conda activate podlife
# The libraries come through pip, because conda-forge lacks ryaml and has an older polars.
name: podlife
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11,<3.14
  - pip
  - pip:
      - --editable .
