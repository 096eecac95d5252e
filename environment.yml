# Everything that the program, the Python module and the tests need, without root.
name: sudoku
channels: [conda-forge]
dependencies:
  - gxx
  - binutils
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
  - libzip
  - zlib
  - cli11
  - ncurses
  - libharu
  - fribidi
  - font-ttf-dejavu
  # The Python module.
  - python
  - pip
  - numpy
  - pybind11
  - scikit-build-core
  # The tests.
  - gtest
  - benchmark
  - pytest
  - pandas
  - pyarrow
  - parallel
  - poppler
  - time
  - tmux
  - zip
