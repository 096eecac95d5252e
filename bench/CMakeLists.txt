find_package(benchmark REQUIRED)

foreach(name kernel formats pipeline schedule writer)
  add_executable(bench_${name} ${name}_bench.cpp)
  sudoku_own_target(bench_${name})
  sudoku_expose_folder(bench_${name} PRIVATE)
  target_link_libraries(bench_${name} PRIVATE sudoku_pipeline benchmark::benchmark benchmark::benchmark_main)
endforeach()
