cmake_minimum_required(VERSION 3.22)
project(Sudoku VERSION 1.2.0 DESCRIPTION "Sudoku batch processor" LANGUAGES CXX)

option(SUDOKU_BUILD_PROGRAM "Build the sudoku program" ${PROJECT_IS_TOP_LEVEL})
option(SUDOKU_BUILD_PYTHON "Build the Python module" OFF)
option(SUDOKU_BUILD_TESTS "Build the tests" OFF)
option(SUDOKU_BUILD_BENCHMARKS "Build the Google Benchmark programs" OFF)
option(SUDOKU_BUILD_FUZZER "Build the libFuzzer target; needs the tests and clang" OFF)
option(SUDOKU_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)

# The options of our own code. All are private, so that none reaches a consumer.
function(sudoku_own_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # Without fused multiply-add, the rule solver's weights, and so its results, are the same on every CPU.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  # So that it can be part of the Python module, or of a consumer's library, and lose no speed.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast -Wcast-qual
      -Woverloaded-virtual -Wimplicit-fallthrough $<$<BOOL:${SUDOKU_WERROR}>:-Werror>)
    # GCC 12 sees overlapping copies in plain string concatenation (its bug 105329).
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
    # It compiles a tenth faster if it collects no garbage before it has a gigabyte.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
  endif()
endfunction()

# Makes `#include "<folder>/..."` work for `target` and what links it, and for nothing else. With the source
# root on no include path, an include against the direction tools -> pipeline -> engine does not compile.
function(sudoku_expose_folder target scope)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  set(root ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${root}>)
endfunction()

# Every .cpp file below the current folder, so that a new rule, format or command needs no line here.
function(sudoku_sources variable)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

include(tools/cmake/dependencies.cmake)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  sudoku_require(GCC ${CMAKE_CXX_COMPILER_VERSION} 12 g++ gxx)
endif()

add_subdirectory(engine)
if(SUDOKU_BUILD_PROGRAM OR SUDOKU_BUILD_PYTHON)
  add_subdirectory(pipeline)
  add_subdirectory(tools)
endif()
if(SUDOKU_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SUDOKU_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(tools/cmake/packages.cmake)
endif()
