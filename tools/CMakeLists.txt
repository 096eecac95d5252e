find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ncurses REQUIRED IMPORTED_TARGET ncursesw)
find_library(SUDOKU_HARU_LIBRARY hpdf REQUIRED)

sudoku_sources(sources)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(sudoku_tools STATIC ${sources})
sudoku_own_target(sudoku_tools)
sudoku_expose_folder(sudoku_tools PUBLIC)
target_link_libraries(sudoku_tools PUBLIC sudoku_pipeline PRIVATE CLI11::CLI11 PkgConfig::ncurses ${SUDOKU_HARU_LIBRARY})
set_property(SOURCE play/terminal.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # it has the macros of curses
target_compile_definitions(sudoku_tools PRIVATE
  SUDOKU_VERSION="${PROJECT_VERSION}"
  SUDOKU_BUILD="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>")

add_executable(sudoku main.cpp)
sudoku_own_target(sudoku)
target_link_libraries(sudoku PRIVATE sudoku_tools)
