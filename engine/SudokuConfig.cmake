include(${CMAKE_CURRENT_LIST_DIR}/SudokuTargets.cmake)
