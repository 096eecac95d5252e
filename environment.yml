# What the Python module needs to be built and tested, without root.
name: sudoku
channels: [conda-forge, nodefaults]
dependencies:
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - libhwy
  - tbb-devel
  - fmt
  - simdjson
  - xxhash
  - isa-l
  - zstd
  - minizip
  - zlib
  - python
  - pip
  - numpy
  - pybind11
  - scikit-build-core
  # Its tests.
  - pytest
  - pandas
  - pyarrow
