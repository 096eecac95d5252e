// The parts of the engine around the 9x9 kernel, each alone.

#include "bench/workloads.hpp"
#include "engine/equivalence/canonical.hpp"
#include "engine/generator/drawn_rules.hpp"
#include "engine/generator/neighbors.hpp"
#include "engine/generator/shaped_generator.hpp"
#include "engine/logic/depth.hpp"
#include "engine/solver/learner.hpp"
#include "sudoku/enumerate.hpp"
#include "sudoku/rate.hpp"
#include "sudoku/shaped.hpp"

namespace sudoku::bench {
namespace {

/// Gives `step` the numbers from 0 on, one for each iteration.
void timeEach(benchmark::State& state, std::size_t itemsEach, const std::function<void(std::size_t)>& step) {
  std::size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) step(next++);
  countItems(state, itemsEach);
}

Shape shapeOf(const benchmark::State& state) {
  return shapesWithSide(static_cast<int>(state.range(0))).front();
}

void rateMinimal(benchmark::State& state) {
  const std::vector<Grid> puzzles = makePuzzles();
  timeEach(state, 1, [&](std::size_t i) { rate(puzzles[i % puzzles.size()]); });
}

void findTrialDepth(benchmark::State& state) {
  const GeneratedPuzzles made = PuzzleGenerator({}).generate(0, kPuzzleCount);
  const HouseMap map(classicRuleSolver().constraints());
  timeEach(state, 1, [&](std::size_t i) {
    findDepth(map, made.puzzles[i % kPuzzleCount], made.solutions[i % kPuzzleCount], kGreatestDepth);
  });
}

void findCanonicalForm(benchmark::State& state) {
  const std::vector<Grid> puzzles = makePuzzles();
  Canonicaliser canonicalise;
  timeEach(state, 1, [&](std::size_t i) { canonicalise(puzzles[i % puzzles.size()]); });
}

void drawUniformGrids(benchmark::State& state) {
  std::vector<Grid> grids(kPuzzleCount);
  timeEach(state, grids.size(), [&](std::size_t i) { RandomGrids(i, std::nullopt).fill(0, grids, {}); });
}

/// With 0 clues they are minimal, and with few they are steered.
void generateWithClues(benchmark::State& state) {
  const auto clues = static_cast<int>(state.range(0));
  const std::size_t count = clues == 0 ? 512 : 1;
  const PuzzleGenerator generator({.clues = clues == 0 ? std::nullopt : std::optional(Range{clues, clues})});
  timeEach(state, count, [&](std::size_t i) { generator.generate(i * count, count); });
}

void listNeighbors(benchmark::State& state) {
  const std::vector<Grid> puzzles = makePuzzles();
  timeEach(state, 1, [&](std::size_t i) {
    const Grid& puzzle = puzzles[i % puzzles.size()];
    std::vector<NeighborTask> tasks;
    for (std::size_t k = 0; k < countRemovals(puzzle, 1); ++k)
      tasks.push_back({puzzle, removalOf(puzzle, 1, k)});
    Searcher searcher;
    findNeighbors(tasks, 1, searcher);
  });
}

void listSolutions(benchmark::State& state) {
  constexpr std::size_t kSolutions = 100'000;
  timeEach(state, kSolutions,
           [&](std::size_t /*i*/) { enumerate({}, [](const Grid& /*grid*/) {}, {.solutions = kSolutions}); });
}

void solveMarked(benchmark::State& state, const char* rule) {
  constexpr std::size_t kCount = 32;
  const GeneratedPuzzles made =
      PuzzleGenerator({.drawMarks = DrawnRules({}, std::array<std::string, 1>{rule})}).generate(0, kCount);
  timeEach(state, 1, [&](std::size_t i) {
    solve(made.puzzles[i % kCount], makeEngine(made.rules[i % kCount]), {.solutions = 2});
  });
}

void solveOtherSize(benchmark::State& state) {
  GridList puzzles = ShapedGenerator(shapeOf(state), {}).generate(0, 256).puzzles;
  std::vector<SearchResult> results(puzzles.size());
  timeEach(state, puzzles.size(), [&](std::size_t /*i*/) {
    solveShaped(puzzles.shape(), puzzles.digits(), {.solutions = 2}, results);
  });
}

void solveByLearning(benchmark::State& state) {
  const GridList puzzles = ShapedGenerator(shapeOf(state), {}).generate(0, 64).puzzles;
  timeEach(state, 1, [&](std::size_t i) {
    Learner(puzzles.shape(), ShapedCandidates::of(puzzles[i % puzzles.size()]), nullptr).next({});
  });
}

void generateOtherSize(benchmark::State& state) {
  const ShapedGenerator generator(shapeOf(state), {});
  timeEach(state, 64, [&](std::size_t i) { generator.generate(i % 1000 * 64, 64); });
}

BENCHMARK(rateMinimal);
BENCHMARK(findTrialDepth);
BENCHMARK(findCanonicalForm);
BENCHMARK(drawUniformGrids);
BENCHMARK(generateWithClues)->Arg(0)->Arg(20);
BENCHMARK(listNeighbors);
BENCHMARK(listSolutions);
BENCHMARK_CAPTURE(solveMarked, killer, "killer");
BENCHMARK_CAPTURE(solveMarked, thermo, "thermo");
BENCHMARK_CAPTURE(solveMarked, kropki, "kropki");
BENCHMARK(solveOtherSize)->Arg(4)->Arg(6)->Arg(12)->Arg(16);
BENCHMARK(solveByLearning)->Arg(12)->Arg(16);
BENCHMARK(generateOtherSize)->Arg(6)->Arg(16);

}  // namespace
}  // namespace sudoku::bench
