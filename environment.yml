# All that building and testing need, without root. tools/run and tools/test use it where apt is of no use.
name: sudoku
channels: [conda-forge, nodefaults]
dependencies:
  # The library and the Python module.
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
  # The program.
  - cli11
  - ncurses
  - libharu
  # The tests.
  - gtest
  - gmock
  - benchmark
  - pytest
  - pandas
  - pyarrow
