# Built here too, so that it is linted and cross-compiled.
add_executable(consumer consumer/consumer.cpp)
sudoku_own_target(consumer)
target_link_libraries(consumer PRIVATE sudoku::engine)

foreach(release 1.0.0 1.1.0)
  string(REPLACE . _ name ${release})
  add_executable(headers_${name} released/${release}/headers.cpp)
  sudoku_own_target(headers_${name})
  target_link_libraries(headers_${name} PRIVATE sudoku::engine)
  add_test(NAME Released.AProgramUsesEveryInstalledName/${name} COMMAND headers_${name})
endforeach()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter)
set(folders SUDOKU_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SUDOKU_BUILD_DIR="${PROJECT_BINARY_DIR}"
  SUDOKU_PYTHON="${Python_EXECUTABLE}")

if(NOT SUDOKU_BUILD_PROGRAM)
  # For another CPU there are no libraries at hand, so only the solver is tested, with GoogleTest from Debian's source.
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
  add_executable(sudoku_solver_tests engine/solver_test.cpp engine/generator_test.cpp support/reference.cpp support/sandbox.cpp)
  sudoku_expose_folder(sudoku_solver_tests PRIVATE)
  target_link_libraries(sudoku_solver_tests PRIVATE sudoku_engine_internals gmock_main)
  target_compile_definitions(sudoku_solver_tests PRIVATE ${folders})
  return()
endif()

sudoku_find(GTest 1.12 "libgtest-dev and libgmock-dev" gtest)
include(GoogleTest)

file(GLOB sources CONFIGURE_DEPENDS support/*.cpp)
add_library(sudoku_test_support STATIC ${sources} fuzz/read_anything.cpp)
sudoku_own_target(sudoku_test_support)
sudoku_expose_folder(sudoku_test_support PUBLIC)
target_link_libraries(sudoku_test_support PUBLIC sudoku_tools GTest::gmock_main)
target_compile_options(sudoku_test_support PRIVATE -O1)
target_compile_definitions(sudoku_test_support PUBLIC ${folders})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS engine/*.cpp pipeline/*.cpp tools/*.cpp)
add_executable(sudoku_tests ${sources})
sudoku_own_target(sudoku_tests)
target_link_libraries(sudoku_tests PRIVATE sudoku_test_support)
# Tests spend their time in the libraries and the reference solvers, and compile far sooner this way.
target_compile_options(sudoku_tests PRIVATE -O0)
if(CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_UNITY_BUILD_BATCH_SIZE)
  # In two halves, or the build would end on one core.
  set_target_properties(sudoku_tests PROPERTIES UNITY_BUILD_BATCH_SIZE 16)
endif()
gtest_discover_tests(sudoku_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)

add_executable(sudoku_without_memory without_memory.cpp)
sudoku_own_target(sudoku_without_memory)
target_link_libraries(sudoku_without_memory PRIVATE sudoku_tools)

# The tests of the stages alone, for ThreadSanitizer. They take the program from the PATH.
add_executable(stage_tests EXCLUDE_FROM_ALL pipeline/run_test.cpp support/reference.cpp support/sandbox.cpp)
sudoku_own_target(stage_tests)
sudoku_expose_folder(stage_tests PRIVATE)
target_link_libraries(stage_tests PRIVATE sudoku_pipeline GTest::gmock_main)
target_compile_definitions(stage_tests PRIVATE ${folders})

if(SUDOKU_BUILD_PYTHON)
  add_test(NAME Python COMMAND Python::Interpreter -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/python)
  add_test(NAME Released.Python COMMAND Python::Interpreter -m pytest -q ${CMAKE_CURRENT_SOURCE_DIR}/released)
  set_tests_properties(Python Released.Python PROPERTIES TIMEOUT 300 COST 100 ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;PYTHONDONTWRITEBYTECODE=1;SUDOKU=$<TARGET_FILE:sudoku>")
endif()

if(SUDOKU_BUILD_FUZZER)
  add_executable(fuzz_readers fuzz/fuzz_readers.cpp fuzz/read_anything.cpp)
  sudoku_own_target(fuzz_readers)
  sudoku_expose_folder(fuzz_readers PRIVATE)
  target_link_libraries(fuzz_readers PRIVATE sudoku_pipeline)
  target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
endif()
