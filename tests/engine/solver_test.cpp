#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/solver/batch_solver.hpp"
#include "engine/solver/searcher.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

struct Solved {
  std::vector<SearchResult> results;
  std::vector<Grid> solutions;
};

Solved solveWith(const Kernel& kernel, const std::vector<Grid>& puzzles, const SearchLimits& limits) {
  Solved solved{std::vector<SearchResult>(puzzles.size()), std::vector<Grid>(puzzles.size())};
  std::vector<std::uint32_t> all(puzzles.size());
  std::iota(all.begin(), all.end(), 0U);
  solveClassic({puzzles, solved.results, solved.solutions}, all, limits, kernel);
  return solved;
}

TEST(LaneSolver, EveryKernelAgreesWithTheReference) {
  const std::vector<Grid> puzzles = mixedPuzzles(1, 900);
  for (const std::uint64_t limit : {1, 2, 700}) {
    std::vector<std::uint64_t> expected;
    expected.reserve(puzzles.size());
    for (const Grid& puzzle : puzzles) expected.push_back(referenceCount(puzzle, limit));
    for (const std::uint64_t count : {std::uint64_t{0}, std::uint64_t{1}, limit})
      EXPECT_GT(std::ranges::count(expected, count), 30);

    for (const Kernel& kernel : availableKernels()) {
      const Solved solved = solveWith(kernel, puzzles, {.solutions = limit});
      for (std::size_t i = 0; i < puzzles.size(); ++i) {
        ASSERT_EQ(solved.results[i].count, expected[i]) << kernel.name << ' ' << puzzles[i];
        ASSERT_TRUE(expected[i] == 0 || isSolutionOf(solved.solutions[i], puzzles[i])) << puzzles[i];
      }
    }
  }
}

TEST(LaneSolver, ASearchDependsNeitherOnTheKernelNorOnItsNeighbours) {
  const std::vector<Grid> puzzles = mixedPuzzles(2, 300);
  const Solved together = solveWith(availableKernels().front(), puzzles, {.solutions = 2});
  for (const Kernel& kernel : availableKernels()) {
    for (std::size_t i = 0; i < puzzles.size(); ++i) {
      const Solved alone = solveWith(kernel, {puzzles[i]}, {.solutions = 2});
      ASSERT_EQ(alone.solutions[0], together.solutions[i]) << kernel.name;
      ASSERT_EQ(alone.results[0].guesses, together.results[i].guesses) << kernel.name;
    }
  }
}

/// Asks for one proof of uniqueness, of a lane that may guess only once.
struct ImpatientClient final : LaneClient {
  Candidates start = Candidates::of(gridOf(kHardPuzzle));
  bool hasAsked = false;
  Answer heard;

  bool ask(int /*lane*/, Query& query) override {
    query = {.candidates = &start, .limit = 2, .patience = 1};
    return !std::exchange(hasAsked, true);
  }
  void answer(int /*lane*/, const Answer& answer) override { heard = answer; }
};

TEST(Searcher, AnAnswerThatTheRuleSolverFinishesHasAllItsGuesses) {
  ImpatientClient client;
  Searcher searcher;
  searcher.answer(client);
  EXPECT_EQ(client.heard.count, 1U);
  EXPECT_GT(client.heard.guesses, 2U);
  EXPECT_EQ(client.heard.guesses, searcher.guesses);
}

TEST(LaneSolver, SharesALongCountAmongTheLanesWithoutLosingABranch) {
  const Grid loose = gridOf(kSolution.substr(0, 40) + std::string(41, '.'));
  const Grid looser = gridOf(kPuzzle.substr(0, 63) + std::string(18, '.'));
  const std::uint64_t expected = referenceCount(loose, kNoLimit);
  ASSERT_GT(expected, 2000U);
  for (const Kernel& kernel : availableKernels()) {
    const Solved solved = solveWith(kernel, {loose, looser, gridOf(kPuzzle)}, {.solutions = kNoLimit});
    EXPECT_EQ(solved.results[0].count, expected);
    EXPECT_EQ(solved.results[1].count, referenceCount(looser, kNoLimit));
    EXPECT_EQ(solveWith(kernel, {loose}, {.solutions = expected - 1}).results[0].count, expected - 1);
  }
}

TEST(LaneSolver, TroublesomeGridsTakeFewGuesses) {
  const std::vector<std::string> lines = linesOf(readFile(kSamples / "troublesome.tsv"));
  ASSERT_EQ(lines.size(), 11U);
  for (const std::string& line : std::span(lines).subspan(1)) {
    const std::string stated = line.substr(82);
    for (const Kernel& kernel : availableKernels()) {
      const SearchResult result =
          solveWith(kernel, {gridOf(line.substr(0, 81))}, {.solutions = 1000}).results[0];
      EXPECT_EQ(result.count, stated == "conflict" ? 0 : std::stoull(stated)) << line;
      EXPECT_LT(result.guesses, result.count == 1000 ? 20'000U : 3000U) << line;
    }
  }
}

TEST(LaneSolver, GivesUpAtTheLimitOnGuessesOrWhenStopped) {
  EXPECT_TRUE(solveWith(activeKernel(), {Grid{}}, {.guesses = 3}).results[0].gaveUp);
  const std::stop_source source;
  source.request_stop();
  EXPECT_TRUE(solveWith(activeKernel(), {Grid{}}, {.solutions = kNoLimit, .stop = source.get_token()})
                  .results[0]
                  .gaveUp);
}

TEST(LaneSolver, RefusesBuffersOfTheWrongSize) {
  const std::vector<Grid> puzzles(2);
  std::vector<SearchResult> results(1);
  EXPECT_THROW(solveBatch(puzzles, {}, results), std::invalid_argument);
}

TEST(RuleSolver, AgreesWithTheLaneSolverOnClassicPuzzles) {
  const std::vector<Grid> puzzles = mixedPuzzles(3, 400);
  std::vector<SearchResult> results(puzzles.size());
  solveBatch(puzzles, {.solutions = 300}, results);
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    Grid solution;
    ASSERT_EQ(classicRuleSolver().search(Candidates::of(puzzles[i]), {.solutions = 300}, &solution).count,
              results[i].count)
        << puzzles[i];
    ASSERT_TRUE(results[i].count == 0 || isSolutionOf(solution, puzzles[i]));
  }
}

}  // namespace
}  // namespace sudoku::test
