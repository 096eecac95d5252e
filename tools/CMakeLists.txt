# What the program and the Python module share.
file(GLOB sources CONFIGURE_DEPENDS options/*.cpp commands/*.cpp)
add_library(sudoku_options STATIC ${sources})
sudoku_own_target(sudoku_options)
sudoku_expose_folder(sudoku_options PUBLIC)
target_link_libraries(sudoku_options PUBLIC sudoku_pipeline)
target_compile_options(sudoku_options PRIVATE $<$<CONFIG:Release>:-O1>)

if(SUDOKU_BUILD_PYTHON)
  add_subdirectory(python)
endif()
if(NOT SUDOKU_BUILD_PROGRAM)
  return()
endif()

sudoku_find(CLI11 2.1 libcli11-dev cli11)
sudoku_find_module(ncursesw 6 libncurses-dev ncurses)
sudoku_find_header(libharu hpdf_version.h HPDF_ 2.3 libhpdf-dev libharu)
find_library(SUDOKU_HARU_LIBRARY hpdf REQUIRED)
sudoku_find_module(fribidi 1.0 libfribidi-dev fribidi)
find_path(SUDOKU_FONT_DIR DejaVuSans-Bold.ttf PATHS ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH ENV CONDA_PREFIX /usr
  NO_DEFAULT_PATH PATH_SUFFIXES fonts share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF)
if(NOT SUDOKU_FONT_DIR)
  sudoku_require("The font DejaVu Sans" "" 2.37 fonts-dejavu-core font-ttf-dejavu)
endif()

sudoku_sources(sources)
list(FILTER sources EXCLUDE REGEX "/tools/(options/[^/]*|commands/[^/]*|python/native/[^/]*|main|manual/make_manual)\\.cpp$")
add_library(sudoku_tools STATIC ${sources})
sudoku_own_target(sudoku_tools)
target_include_directories(sudoku_tools SYSTEM PRIVATE ${SUDOKU_xxHash_DIR} ${SUDOKU_libharu_DIR})
target_link_libraries(sudoku_tools
  PUBLIC sudoku_options
  PRIVATE CLI11::CLI11 PkgConfig::ncursesw PkgConfig::fribidi ${SUDOKU_HARU_LIBRARY})
target_compile_definitions(sudoku_tools PRIVATE SUDOKU_FONT_DIR="${SUDOKU_FONT_DIR}")
set(commit "")
if(EXISTS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/.git/logs/HEAD)
  execute_process(COMMAND git -C ${PROJECT_SOURCE_DIR} rev-parse --short HEAD
    OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
# On its own, so that a new commit compiles nothing else.
set_source_files_properties(cli/version.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_DEFINITIONS
  "SUDOKU_VERSION=\"${PROJECT_VERSION}\";SUDOKU_COMMIT=\"${commit}\";SUDOKU_BUILD=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}, $<CONFIG>\"")
# Nothing here runs once a record, and it compiles far sooner this way.
target_compile_options(sudoku_tools PRIVATE $<$<CONFIG:Release>:-O1>)
set_property(SOURCE play/terminal.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # it has the macros of curses

add_executable(sudoku main.cpp)
add_executable(make_manual manual/make_manual.cpp)
# The loader asks each library in turn for every symbol, and most are in this one.
target_link_libraries(sudoku PRIVATE $<$<CXX_COMPILER_ID:GNU>:stdc++>)
foreach(program sudoku make_manual)
  sudoku_own_target(${program})
  target_link_libraries(${program} PRIVATE sudoku_tools)
  target_compile_options(${program} PRIVATE -O0)
endforeach()

add_custom_command(OUTPUT sudoku.1 sudoku.bash COMMAND make_manual DEPENDS make_manual)
add_custom_target(manual ALL DEPENDS sudoku.1 sudoku.bash)

# Where an archive has its libraries. Unlike a RUNPATH, an RPATH also serves the libraries' own needs.
set_target_properties(sudoku PROPERTIES INSTALL_RPATH $ORIGIN/../lib/sudoku INSTALL_RPATH_USE_LINK_PATH ON)
target_link_options(sudoku PRIVATE LINKER:--disable-new-dtags)
install(TARGETS sudoku)
install(PROGRAMS cluster/sudoku-shards cluster/sudoku-parallel cluster/sudoku-slurm TYPE BIN)
install(PROGRAMS cluster/sudoku-array.sbatch DESTINATION ${CMAKE_INSTALL_DATADIR}/sudoku)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sudoku.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sudoku.bash
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME sudoku)
