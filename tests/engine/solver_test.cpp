#include <algorithm>
#include <numeric>

#include "engine/equivalence/transformation.hpp"
#include "engine/solver/batch_solver.hpp"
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
  const std::size_t cells = puzzles.size() * sizeof(Grid);
  solveEach({{puzzles[0].digits.data(), cells}, solved.results, {solved.solutions[0].digits.data(), cells}},
            all, {nullptr, limits, {}, 0, &kernel});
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

std::vector<Grid> disguisesOf(const Grid& puzzle, int count) {
  std::vector<Grid> disguises;
  for (int i = 0; i < count; ++i) {
    Random random(i);
    disguises.push_back(Transformation(random)(puzzle));
  }
  return disguises;
}

std::vector<Grid> easyPuzzles(int count) {
  Random random(4);
  std::vector<Grid> puzzles = disguisesOf(gridOf(kSolution), count);
  for (Grid& puzzle : puzzles) {
    for (int blanks = random.between(20, 70); blanks > 0; --blanks)
      puzzle.digits[random.below(kCellCount)] = kBlank;
    if (random.below(10) == 0)
      puzzle.digits[random.below(kCellCount)] = static_cast<Digit>(random.between(1, 9));
  }
  return puzzles;
}

TEST(LaneSolver, TheShortWayForEasyPuzzlesAgreesWithTheReference) {
  const std::vector<Grid> puzzles = easyPuzzles(700);
  std::vector<std::uint32_t> all(puzzles.size());
  std::iota(all.begin(), all.end(), 0U);
  for (const Kernel& kernel : availableKernels()) {
    std::vector<SearchResult> results(puzzles.size());
    std::vector<Grid> solutions(puzzles.size());
    const std::vector<std::uint32_t> left =
        kernel.solveEasy(puzzles[0].digits.data(), all, results.data(), solutions[0].digits.data());
    EXPECT_LT(left.size(), puzzles.size() * 2 / 3) << kernel.name;
    for (const std::uint32_t i : all) {
      if (std::ranges::binary_search(left, i)) continue;
      ASSERT_EQ(referenceCount(puzzles[i], 2), results[i].count) << kernel.name << ' ' << puzzles[i];
      ASSERT_TRUE(isSolutionOf(solutions[i], puzzles[i])) << kernel.name << ' ' << puzzles[i];
    }
  }
}

void expectSameSearch(const Solved& one, std::size_t index, const Solved& other, std::size_t otherIndex) {
  const SearchResult& result = one.results[index];
  ASSERT_EQ(result.count, other.results[otherIndex].count);
  ASSERT_EQ(result.guesses, other.results[otherIndex].guesses);
  ASSERT_EQ(result.gaveUp, other.results[otherIndex].gaveUp);
  ASSERT_TRUE(result.count == 0 || one.solutions[index] == other.solutions[otherIndex]);
}

// The sizes of the batches choose between bits and words, and whether there are helpers or the short way.
TEST(LaneSolver, ASearchDependsNeitherOnTheKernelNorOnItsNeighbours) {
  std::vector<Grid> puzzles = easyPuzzles(300);
  std::ranges::copy(mixedPuzzles(2, 240), std::back_inserter(puzzles));
  std::ranges::copy(disguisesOf(gridOf(kHardPuzzle), 10), std::back_inserter(puzzles));
  for (const SearchLimits& limits :
       {SearchLimits{}, SearchLimits{.solutions = 2}, SearchLimits{.solutions = 3, .guesses = 9}}) {
    const Solved together = solveWith(availableKernels().front(), puzzles, limits);
    for (const Kernel& kernel : availableKernels()) {
      for (std::size_t first = 0, size = 1; first < puzzles.size(); first += size, size = size * 7 % 97) {
        const auto some = std::span(puzzles).subspan(first, std::min(size, puzzles.size() - first));
        const Solved apart = solveWith(kernel, {some.begin(), some.end()}, limits);
        for (std::size_t i = 0; i < some.size(); ++i)
          ASSERT_NO_FATAL_FAILURE(expectSameSearch(together, first + i, apart, i))
              << kernel.name << ' ' << some[i];
      }
    }
  }
}

// A query that wants its open branches gets no helpers. Cell lanes guess otherwise for such a query, so they
// are held against the last kernel, which on x86-64 has one lane.
TEST(LaneSolver, HelpersChangeNoAnswer) {
  Random random(5);
  for (Grid puzzle : disguisesOf(gridOf(kHardPuzzle), 40)) {
    if (random.below(2) == 0) *std::ranges::max_element(puzzle.digits) = kBlank;
    Query query{.givens = puzzle.digits.data(),
                .limit = static_cast<std::uint32_t>(random.between(1, 5)),
                .mostGuesses = random.below(2) == 0 ? kNoLimit : random.between(5, 80)};
    const auto answer = [&](Searcher searcher, std::vector<Branch>* open = nullptr) {
      Solved solved{{}, {Grid()}};
      query.solutions = solved.solutions[0].digits;
      query.open = open;
      solved.results = searcher.answerEach({&query, 1});
      return solved;
    };
    std::vector<Branch> open;
    ASSERT_NO_FATAL_FAILURE(expectSameSearch(answer({}), 0, answer({}, &open), 0)) << puzzle;
    const RuleSolver* rules = &classicRuleSolver();
    const Solved onLast = answer({.rules = rules, .forcedKernel = &availableKernels().back()});
    ASSERT_NO_FATAL_FAILURE(expectSameSearch(answer({rules}), 0, onLast, 0)) << puzzle;
  }
}

TEST(LaneSolver, PencilMarksThatNoPositionHoldsGoToTheFallback) {
  const Grid loose = gridOf(kPuzzle.substr(0, 72) + std::string(9, '.'));
  const std::uint64_t all = referenceCount(loose, kNoLimit);
  for (const Digit digit : kDigits) {
    Grid with = loose;
    with[Cell(80)] = digit;
    Candidates without = Candidates::of(loose);
    without.set(Cell(80), DigitSet::all() - digit);
    const Query query{.candidates = without.bits.data(), .limit = 1'000'000};
    EXPECT_EQ(Searcher().answerEach({&query, 1})[0].count, all - referenceCount(with, kNoLimit));
  }
}

TEST(Searcher, ATrappedSearchIsRescuedAndHasAllItsGuesses) {
  const Grid trap =
      gridOf("......5.6.....73......1.........8...7....4.2...35......65.3......1..........6..7.");
  const Query onLanes{.givens = trap.digits.data(), .isOnlyForLanes = true, .limit = 2};
  const SearchResult alone = Searcher().answerEach({&onLanes, 1})[0];
  ASSERT_TRUE(alone.gaveUp);
  const SearchResult byRules = classicRuleSolver().search(Candidates::of(trap), {.solutions = 2});
  for (const Kernel& kernel : availableKernels()) {
    Searcher searcher{.forcedKernel = &kernel};
    Grid solution;
    const SearchResult result = searcher.search(trap, 2, solution.digits.data());
    EXPECT_EQ(result.count, 2U);
    EXPECT_TRUE(isSolutionOf(solution, trap));
    EXPECT_EQ(result.guesses, alone.guesses + byRules.guesses);
    EXPECT_EQ(result.guesses, searcher.guesses);
  }
}

TEST(LaneSolver, SharesALongCountAmongTheLanesWithoutLosingABranch) {
  const Grid loose = gridOf(kSolution.substr(0, 40) + std::string(41, '.'));
  const Grid looser = gridOf(kPuzzle.substr(0, 63) + std::string(18, '.'));
  const std::uint64_t expected = referenceCount(loose, kNoLimit);
  ASSERT_GT(expected, 2000U);
  for (const Kernel& kernel : availableKernels()) {
    const Solved solved = solveWith(kernel, {loose, looser, gridOf(kPuzzle)}, {.solutions = kNoLimit});
    EXPECT_EQ(solved.results[0].count, expected);
    EXPECT_EQ(solved.results[0].guesses,
              solveWith(activeKernel(), {loose}, {.solutions = kNoLimit}).results[0].guesses);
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
      const std::vector<Grid> puzzles =
          disguisesOf(gridOf(line.substr(0, 81)), &kernel == &activeKernel() ? 100 : 3);
      for (const SearchResult& result : solveWith(kernel, puzzles, {.solutions = 1000}).results) {
        ASSERT_EQ(result.count, stated == "conflict" ? 0 : std::stoull(stated)) << line;
        ASSERT_LT(result.guesses, result.count == 1000 ? 20'000U : 3000U) << line;
      }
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
