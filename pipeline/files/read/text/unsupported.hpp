#pragma once

#include <string_view>

#include "pipeline/files/read/head.hpp"

// Names the things that people pass by mistake. Both throw `Error` if they recognise one.
namespace sudoku {

/// Files that hold no puzzles at all, by their first bytes.
void refuseBySignature(std::string_view bytes);

/// Sudoku in a size or a notation that cannot be read, unless a readable puzzle comes first.
void refuseByShape(const Head& head);

}  // namespace sudoku
