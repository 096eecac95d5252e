#pragma once

// What only a program may do to its process.
namespace sudoku {

/// Sees to it that the program leaves no temporary file, however it ends; that a closed pipe or a file size
/// limit is an error from the write; and that no file is opened in place of a closed standard stream.
void prepareProcess();

}  // namespace sudoku
