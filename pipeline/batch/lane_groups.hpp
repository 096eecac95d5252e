#pragma once

#include <span>
#include <vector>

#include "pipeline/batch/batch.hpp"

namespace sudoku {

/// Records of a batch, sorted by how they are searched. That depends on each record alone, and so does its
/// result.
struct LaneGroups {
  /// Records with the same named rules, each perhaps with pencil marks.
  struct Group {
    std::shared_ptr<CompiledRules> rules;
    std::vector<std::uint32_t> puzzles;
  };

  LaneGroups(const Batch& batch, std::span<const std::uint32_t> puzzles);

  std::vector<std::uint32_t> classic;
  std::vector<Group> ruled;
  /// Those for the rule solver.
  std::vector<std::uint32_t> others;
  /// For each record of the batch, as `SolveBuffers` takes them.
  std::vector<const PencilMarks*> pencilMarks;
};

}  // namespace sudoku
