# A user's project. With -DSUDOKU_URL=... it fetches the source, and otherwise it finds an installed package.
cmake_minimum_required(VERSION 3.22)
project(Consumer CXX)

if(SUDOKU_URL)
  include(FetchContent)
  FetchContent_Declare(Sudoku GIT_REPOSITORY ${SUDOKU_URL} GIT_TAG ${SUDOKU_TAG})
  FetchContent_MakeAvailable(Sudoku)
else()
  find_package(Sudoku 1 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE sudoku::engine)
