sudoku_find(benchmark 1.7 libbenchmark-dev benchmark)

sudoku_sources(sources)
add_executable(benchmarks ${sources})
sudoku_own_target(benchmarks)
sudoku_expose_folder(benchmarks PRIVATE)
target_link_libraries(benchmarks PRIVATE sudoku_pipeline benchmark::benchmark benchmark::benchmark_main)
