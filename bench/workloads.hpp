#pragma once

#include <benchmark/benchmark.h>
#include <unistd.h>

#include <filesystem>
#include <string>

#include "engine/generator/puzzle_generator.hpp"
#include "pipeline/batch/batch.hpp"

namespace sudoku::bench {

inline constexpr std::size_t kPuzzleCount = 4096;

/// Minimal puzzles, or those with this many clues.
inline std::vector<Grid> makePuzzles(int clues = 0) {
  return PuzzleGenerator({.clues = clues == 0 ? std::nullopt : std::optional(Range{clues, clues})})
      .generate(0, kPuzzleCount)
      .puzzles;
}

/// Puzzles as the writers take them.
struct LoadedBatch {
  explicit LoadedBatch(const std::vector<Grid>& puzzles) {
    std::ranges::copy(puzzles, records->addManyClassic(puzzles.size()).begin());
    batch.view(records, 0, records->size());
  }

  std::shared_ptr<Records> records = std::make_shared<Records>();
  Batch batch;
};

inline void countItems(benchmark::State& state, std::size_t itemsEachTime) {
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(itemsEachTime));
}

inline std::string scratchFile(const std::string& name) {
  return std::filesystem::temp_directory_path() / ("sudoku-bench-" + std::to_string(getpid()) + '-' + name);
}

}  // namespace sudoku::bench
