cmake_minimum_required(VERSION 3.22)
project(Sudoku VERSION 1.0.0 DESCRIPTION "Sudoku batch processor" LANGUAGES CXX)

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

# Stops, and says what to install, unless the `found` version of a dependency is at least `least`.
function(sudoku_require name found least debian conda)
  if(found STREQUAL "")
    set(problem "was not found")
  elseif(found VERSION_LESS least)
    set(problem "is too old: this is ${found}")
  else()
    return()
  endif()
  message(FATAL_ERROR "${name} ${least} or later is needed, and ${problem}. "
    "Debian 12 calls it ${debian}, and conda-forge ${conda}.")
endfunction()

# The same for one that CMake finds by its name, and for one that pkg-config does.
macro(sudoku_find name least debian conda)
  find_package(${name} CONFIG QUIET)
  sudoku_require(${name} "${${name}_VERSION}" ${least} ${debian} ${conda})
endmacro()
macro(sudoku_find_module name least debian conda)
  find_package(PkgConfig QUIET)
  sudoku_require(pkg-config "${PKG_CONFIG_VERSION_STRING}" 0.29 pkg-config pkg-config)
  pkg_check_modules(${name} QUIET IMPORTED_TARGET ${name})
  sudoku_require(${name} "${${name}_VERSION}" ${least} ${debian} ${conda})
endmacro()
# And for one whose `header` defines its version, in macros that start with `prefix`. Sets SUDOKU_<name>_DIR.
function(sudoku_find_header name header prefix least debian conda)
  find_path(SUDOKU_${name}_DIR ${header})
  set(parts "")
  if(SUDOKU_${name}_DIR)
    cmake_path(GET header PARENT_PATH folder)
    file(GLOB headers ${SUDOKU_${name}_DIR}/${header} ${SUDOKU_${name}_DIR}/${folder}/base.h)
    foreach(file IN LISTS headers)
      file(STRINGS ${file} lines REGEX "^#define ${prefix}(MAJOR|MINOR|PATCH|RELEASE|BUGFIX)(_VERSION)? +[0-9]+")
      list(TRANSFORM lines REPLACE "^#define [A-Z_]+ +([0-9]+).*" "\\1")
      list(APPEND parts ${lines})
    endforeach()
  endif()
  list(JOIN parts . version)
  sudoku_require(${name} "${version}" ${least} ${debian} ${conda})
endfunction()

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
  install(DIRECTORY docs data DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sudoku)
  install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sudoku)

  # Debian has a game whose package, manual page and program are called sudoku too.
  set(CPACK_PACKAGE_NAME sudoku-batch)
  set(CPACK_DEBIAN_PACKAGE_CONFLICTS sudoku)
  set(CPACK_PACKAGE_CONTACT "The Sudoku batch processor's maintainers")
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "parallel, slurm-client")
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Solves, generates, rates and prints puzzles on every core, as a program and as a C++ library.")
  include(CPack)
endif()
