find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ncurses REQUIRED IMPORTED_TARGET ncursesw)
find_library(SUDOKU_HARU_LIBRARY hpdf REQUIRED)

sudoku_sources(sources)
list(FILTER sources EXCLUDE REGEX "/(main|make_manual)\\.cpp$")
add_library(sudoku_tools STATIC ${sources})
sudoku_own_target(sudoku_tools)
sudoku_expose_folder(sudoku_tools PUBLIC)
target_include_directories(sudoku_tools SYSTEM PRIVATE ${SUDOKU_XXHASH_INCLUDE_DIR})
target_link_libraries(sudoku_tools
  PUBLIC sudoku_pipeline
  PRIVATE CLI11::CLI11 PkgConfig::ncurses ${SUDOKU_HARU_LIBRARY})
target_compile_definitions(sudoku_tools PRIVATE
  SUDOKU_VERSION="${PROJECT_VERSION}"
  SUDOKU_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")
# Nothing here runs once a record, and it compiles far sooner this way.
target_compile_options(sudoku_tools PRIVATE -O1)
set_property(SOURCE play/terminal.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # it has the macros of curses

add_executable(sudoku main.cpp)
add_executable(make_manual manual/make_manual.cpp)
foreach(program sudoku make_manual)
  sudoku_own_target(${program})
  target_link_libraries(${program} PRIVATE sudoku_tools)
endforeach()

add_custom_command(OUTPUT sudoku.1 sudoku.bash COMMAND make_manual DEPENDS make_manual)
add_custom_target(manual ALL DEPENDS sudoku.1 sudoku.bash)

install(TARGETS sudoku)
install(PROGRAMS cluster/sudoku-shards cluster/sudoku-parallel cluster/sudoku-slurm TYPE BIN)
install(PROGRAMS cluster/sudoku-array.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/sudoku)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sudoku.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sudoku.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sudoku)
