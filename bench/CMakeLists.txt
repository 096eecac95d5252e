find_package(benchmark REQUIRED)

sudoku_sources(sources)
add_executable(benchmarks ${sources})
sudoku_own_target(benchmarks)
sudoku_expose_folder(benchmarks PRIVATE)
target_link_libraries(benchmarks PRIVATE sudoku_pipeline benchmark::benchmark benchmark::benchmark_main)
