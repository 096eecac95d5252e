sudoku_find(TBB 2021.8 libtbb-dev tbb-devel)
sudoku_find(fmt 9.1 libfmt-dev fmt)
sudoku_find(simdjson 3.0 libsimdjson-dev simdjson)
sudoku_find_module(libisal 2.30 libisal-dev isa-l)
sudoku_find_module(libzip 1.7 libzip-dev libzip)
sudoku_find_module(libzstd 1.5 libzstd-dev zstd)
sudoku_find_header(xxHash xxhash.h XXH_VERSION_ 0.8 libxxhash-dev xxhash)
find_package(Iconv REQUIRED)

sudoku_sources(sources)
add_library(sudoku_pipeline STATIC ${sources})
sudoku_own_target(sudoku_pipeline)
sudoku_expose_folder(sudoku_pipeline PUBLIC)
target_include_directories(sudoku_pipeline SYSTEM PRIVATE ${SUDOKU_xxHash_DIR})
target_link_libraries(sudoku_pipeline
  PUBLIC sudoku_engine_internals fmt::fmt
  PRIVATE TBB::tbb simdjson::simdjson PkgConfig::libisal PkgConfig::libzip PkgConfig::libzstd Iconv::Iconv)
# The tests read large files, which takes several times as long without it.
# Frame pointers keep the stacks in the sanitizers' reports whole.
target_compile_options(sudoku_pipeline PRIVATE "$<$<CONFIG:Sanitized>:-O1;-fno-omit-frame-pointer>")
