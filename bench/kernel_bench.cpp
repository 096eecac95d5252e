// Each kernel alone, on easy and on minimal puzzles.

#include <numeric>

#include "bench/workloads.hpp"
#include "engine/solver/batch_solver.hpp"

namespace sudoku::bench {
namespace {

void solveOnKernel(benchmark::State& state) {
  const Kernel& kernel = availableKernels()[state.range(0)];
  const std::vector<Grid> puzzles = makePuzzles(static_cast<int>(state.range(1)));
  std::vector<SearchResult> results(puzzles.size());
  std::vector<Grid> solutions(puzzles.size());
  std::vector<std::uint32_t> all(puzzles.size());
  std::iota(all.begin(), all.end(), 0U);
  const SearchLimits limits{.solutions = static_cast<std::uint64_t>(state.range(2))};
  const std::size_t cells = puzzles.size() * sizeof(Grid);
  for ([[maybe_unused]] auto iteration : state)
    solveEach({{puzzles[0].digits.data(), cells}, results, {solutions[0].digits.data(), cells}}, all,
              {nullptr, limits, {}, 0, &kernel});
  countItems(state, puzzles.size());
  state.SetLabel(std::string(kernel.name));
}

BENCHMARK(solveOnKernel)
    ->ArgNames({"kernel", "clues", "limit"})
    ->ArgsProduct({benchmark::CreateDenseRange(0, static_cast<int>(availableKernels().size()) - 1, 1),
                   {36, 0},
                   {1, 2}});

}  // namespace
}  // namespace sudoku::bench
