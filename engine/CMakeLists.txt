# Only Highway's headers are used; solver/lanes/kernel.cpp says why.
sudoku_find_header(Highway hwy/highway.h HWY_ 1.0.3 libhwy-dev libhwy)

sudoku_sources(sources)
add_library(sudoku_engine STATIC ${sources})
add_library(sudoku::engine ALIAS sudoku_engine)
sudoku_own_target(sudoku_engine)
sudoku_expose_folder(sudoku_engine PRIVATE)
set_target_properties(sudoku_engine PROPERTIES EXPORT_NAME engine)
set_property(SOURCE solver/lanes/kernel.cpp PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)  # it includes itself
# GCC would regroup and postpone the sweeps' running sums, and then run out of registers.
set_property(SOURCE solver/lanes/kernel.cpp PROPERTY COMPILE_OPTIONS
  "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-reassoc;-fno-tree-ter>")

# So that a new rule needs only its file and its line in rules/table.cpp.
file(GLOB kinds CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} rules/kinds/*.hpp)
list(TRANSFORM kinds REPLACE ".+" "#include \"engine/\\0\"\n")
string(JOIN "" includes ${kinds})
file(CONFIGURE OUTPUT generated/all_kinds.hpp CONTENT "${includes}")
target_include_directories(sudoku_engine PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

target_include_directories(sudoku_engine SYSTEM PRIVATE ${SUDOKU_Highway_DIR})
target_include_directories(sudoku_engine PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# The engine with its private headers, for the rest of this project.
add_library(sudoku_engine_internals INTERFACE)
target_link_libraries(sudoku_engine_internals INTERFACE sudoku_engine)
sudoku_expose_folder(sudoku_engine_internals INTERFACE)

if(NOT PROJECT_IS_TOP_LEVEL)
  # A consumer that names no build type still wants a fast solver.
  target_compile_options(sudoku_engine PRIVATE $<$<CONFIG:>:-O2>)
  return()
endif()

# The sanitizers' presets optimise only this and the pipeline, and so build several times as fast.
target_compile_options(sudoku_engine PRIVATE $<$<CONFIG:Sanitized>:-O1>)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(SudokuConfigVersion.cmake COMPATIBILITY SameMajorVersion)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Sudoku)
install(TARGETS sudoku_engine EXPORT SudokuTargets)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT SudokuTargets NAMESPACE sudoku:: DESTINATION ${package_folder})
install(FILES SudokuConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/SudokuConfigVersion.cmake DESTINATION ${package_folder})
