#pragma once

#include <span>
#include <string>
#include <vector>

#include "pipeline/memory/memory_sink.hpp"

namespace sudoku {

struct Instruction {
  /// As in the puzzles' labels. Empty for what holds in all of them.
  std::string rule;
  std::string text;
};

/// What a reader must know to solve these puzzles.
std::vector<Instruction> instructionsFor(std::span<const Result> puzzles, const Notation& notation);

}  // namespace sudoku
