// What is made from a puzzle: its solutions, its neighbours, and puzzles with fewer or more givens.

#include <set>

#include "engine/core/givens.hpp"
#include "engine/generator/minimizer.hpp"
#include "engine/generator/neighbors.hpp"
#include "engine/generator/reveal.hpp"
#include "sudoku/canonical.hpp"
#include "sudoku/enumerate.hpp"
#include "sudoku/minimize.hpp"
#include "sudoku/rules.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

std::vector<Grid> listSolutions(const Grid& puzzle, std::uint64_t limit,
                                const ValidationEngine* rules = nullptr) {
  std::vector<Grid> solutions;
  const SearchResult result = enumerate(
      puzzle, [&](const Grid& grid) { solutions.push_back(grid); }, {.solutions = limit}, rules);
  EXPECT_EQ(result.count, solutions.size());
  EXPECT_FALSE(result.gaveUp);
  return solutions;
}

std::multiset<std::string> textsOf(const std::vector<Grid>& grids) {
  std::multiset<std::string> texts;
  for (const Grid& grid : grids) texts.insert(grid.toString());
  return texts;
}

std::size_t countDistinct(const std::vector<Grid>& grids) {
  const std::multiset<std::string> texts = textsOf(grids);
  return std::set(texts.begin(), texts.end()).size();
}

/// Every way to put `added` new givens into `left`, from cell `first` on.
void addByBruteForce(Grid left, const Grid& original, int added, int first, std::vector<Grid>& tried) {
  if (added == 0) return tried.push_back(left);
  for (int cell = first; cell < kCellCount; ++cell) {
    for (Digit digit = 1; digit <= 9 && left.digits[cell] == kBlank; ++digit) {
      Grid fuller = left;
      fuller.digits[cell] = digit;
      if (digit != original.digits[cell]) addByBruteForce(fuller, original, added - 1, cell + 1, tried);
    }
  }
}

void expectNeighborsByBruteForce(const Grid& puzzle, CellSet removed, int added, Searcher& searcher,
                                 const std::function<bool(const Grid&)>& isUnique) {
  NeighborTask task{puzzle, removed};
  findNeighbors({&task, 1}, added, searcher);
  std::vector<Grid> expected;
  addByBruteForce(keepOnly(puzzle, givensOf(puzzle) - removed), puzzle, added, 0, expected);
  std::erase_if(expected, std::not_fn(isUnique));
  EXPECT_EQ(textsOf(task.neighbors), textsOf(expected)) << puzzle << " +" << added;
}

TEST(Enumeration, ListsWhatTheReferenceCounts) {
  for (const Grid& puzzle : mixedPuzzles(11, 60)) {
    const std::vector<Grid> solutions = listSolutions(puzzle, 3000);
    ASSERT_EQ(solutions.size(), referenceCount(puzzle, 3000)) << puzzle;
    ASSERT_EQ(countDistinct(solutions), solutions.size());
    for (const Grid& solution : solutions) ASSERT_TRUE(isSolutionOf(solution, puzzle));
  }
}

TEST(Enumeration, ALimitOnlyCutsTheListShort) {
  const std::vector<Grid> many = listSolutions({}, 5000);
  for (const std::ptrdiff_t limit : {1, 255, 256, 257, 1000})
    EXPECT_EQ(listSolutions({}, limit), std::vector(many.begin(), many.begin() + limit));
}

TEST(Enumeration, KeepsToExtraRules) {
  for (const char* name : {"diagonal", "anti-king"}) {
    const ValidationEngine rules = makeEngine({.names = {name}});
    const Grid puzzle =
        keepOnly(listSolutions({}, 1, &rules).at(0), kRows[0] | kRows[1] | kRows[2] | kRows[3] | kColumns[0]);
    std::vector<Grid> expected = listSolutions(puzzle, kNoLimit);
    std::erase_if(expected, [&](const Grid& grid) { return !rules.runAll(grid).empty(); });
    EXPECT_GT(expected.size(), 1U);
    EXPECT_EQ(textsOf(listSolutions(puzzle, kNoLimit, &rules)), textsOf(expected));
  }
}

TEST(Neighbors, AreThoseThatBruteForceFinds) {
  Searcher searcher;
  Random random(3);
  const auto isUnique = [](const Grid& grid) { return referenceCount(grid, 2) == 1; };
  std::vector<Grid> puzzles = mixedPuzzles(5, 8);
  for (int i = 0; i < 6; ++i) puzzles.push_back(*minimize(randomSolution(random)));
  for (const Grid& puzzle : puzzles) {
    for (int removed = 0; removed <= 2; ++removed) {
      const CellSet cells = removalOf(puzzle, removed, random.next() % countRemovals(puzzle, removed));
      for (const int added : {0, 1}) expectNeighborsByBruteForce(puzzle, cells, added, searcher, isUnique);
    }
  }
  expectNeighborsByBruteForce(gridOf(kOtherPuzzle), {Cell(0), Cell(4)}, 2, searcher, isUnique);
}

TEST(Neighbors, KeepToExtraRules) {
  for (const char* name : {"diagonal", "anti-king"}) {
    const ValidationEngine rules = makeEngine({.names = {name}});
    const RuleSolver solver(rules);
    Searcher searcher{&solver};
    const Grid puzzle = *minimize(listSolutions({}, 1, &rules).at(0), 1, &rules);
    expectNeighborsByBruteForce(puzzle, removalOf(puzzle, 1, 3), 1, searcher, [&](const Grid& grid) {
      return solver.search(Candidates::of(grid), {.solutions = 2}).count == 1;
    });
  }
}

TEST(Neighbors, EachPairOfGivensIsRemovedOnce) {
  const Grid puzzle = gridOf(kHardPuzzle);
  std::vector<Grid> pairs;
  for (std::size_t way = 0; way < countRemovals(puzzle, 2); ++way) {
    pairs.push_back(keepOnly(puzzle, removalOf(puzzle, 2, way)));
    ASSERT_EQ(pairs.back().clueCount(), 2);
  }
  EXPECT_EQ(countDistinct(pairs), 21U * 20 / 2);
}

TEST(Minimize, LeavesOnlyNeededGivensOfItsOwn) {
  for (const Grid& puzzle : mixedPuzzles(7, 60)) {
    const std::optional<Grid> least = minimize(puzzle, 5);
    ASSERT_EQ(least.has_value(), referenceCount(puzzle, 2) == 1) << puzzle;
    if (!least) continue;
    ASSERT_EQ(*least, keepOnly(puzzle, givensOf(*least)));
    ASSERT_EQ(referenceCount(*least, 2), 1U);
    for (const Cell cell : givensOf(*least))
      ASSERT_EQ(referenceCount(keepOnly(puzzle, givensOf(*least) - CellSet{cell}), 2), 2U);
  }
}

TEST(Reveal, DrawsEvenlyFromWhatThePuzzleAllows) {
  const Grid puzzle = gridOf(kPuzzle);
  std::array<int, 4> counts{};
  for (std::uint64_t seed = 0; seed < 4000; ++seed) {
    Grid fuller = puzzle;
    ASSERT_TRUE(reveal(fuller.digits, gridOf(kSolution), {20, 35}, Random(seed)));
    ASSERT_EQ(fuller, keepOnly(gridOf(kSolution), givensOf(fuller) | givensOf(puzzle)));
    ++counts.at(fuller.clueCount() - 32);
  }
  EXPECT_THAT(counts, ::testing::Each(AllOf(::testing::Gt(880), ::testing::Lt(1120))));
  Grid same = puzzle;
  EXPECT_FALSE(reveal(same.digits, gridOf(kSolution), {20, 31}, Random(0)));
}

using Derivations = Sandbox;

TEST_F(Derivations, TheLibraryGivesWhatTheProgramDoes) {
  EXPECT_EQ(textOf({*minimize(gridOf(kSolution), 3)}), output("sudoku minimize --seed 3 " + kSolution));
  EXPECT_EQ(textOf(listSolutions({}, 40'000)), output("sudoku enumerate --limit 40000 -j 5 " + kEmptyPuzzle));
  EXPECT_EQ(textOf({canonicalForm(gridOf(kPuzzle))}), output("sudoku convert --fields canonical " + kPuzzle));
}

}  // namespace
}  // namespace sudoku::test
