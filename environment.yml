# Everything that the build and the tests need, from conda-forge, for any Linux and without root:
#   micromamba create -f environment.yml && micromamba run -n puzzlebench ./run.sh
# conda and mamba take the same file, with `env create`.
name: puzzlebench
channels:
  - conda-forge
  - nodefaults
dependencies:
  # The build.
  - cxx-compiler
  - cmake >=3.25
  - ninja
  - benchmark
  - cli11
  - fmt
  - libboost-devel
  - libhwloc >=2.4
  - libhwy
  - libutf8proc
  - nlohmann_json >=3.11
  - openssl
  - tbb-devel
  # The tests.
  - gmock
  - gtest
  - parallel
  - python
  - rapidcheck
  - scipy
