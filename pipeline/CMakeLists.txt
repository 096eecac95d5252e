find_package(TBB REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_path(SUDOKU_XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

sudoku_sources(sources)
add_library(sudoku_pipeline STATIC ${sources})
sudoku_own_target(sudoku_pipeline)
sudoku_expose_folder(sudoku_pipeline PUBLIC)
target_include_directories(sudoku_pipeline SYSTEM PRIVATE ${SUDOKU_XXHASH_INCLUDE_DIR})
target_link_libraries(sudoku_pipeline
  PUBLIC sudoku_engine_internals fmt::fmt
  PRIVATE TBB::tbb simdjson::simdjson PkgConfig::isal PkgConfig::minizip PkgConfig::zstd)
