#include <numeric>
#include <set>

#include "engine/generator/shaped_generator.hpp"
#include "engine/solver/batch_solver.hpp"
#include "engine/solver/learner.hpp"
#include "sudoku/shaped.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/shaped_reference.hpp"

namespace sudoku::test {
namespace {

TEST(Shapes, AreNamedByTheirSizeAndTheirBoxes) {
  EXPECT_EQ(Shape::parse("6x6"), Shape(2, 3));
  EXPECT_EQ(Shape::parse("12x12"), Shape(3, 4));
  EXPECT_EQ(Shape::parse("16x16:8x2"), Shape(8, 2));
  EXPECT_EQ(Shape::parse("9x9"), Shape());
  for (const char* text : {"5x5", "6x6:1x6", "6x6:2x2", "25x25", "6x4", "6", ""})
    EXPECT_EQ(Shape::parse(text), std::nullopt);
  for (const Shape shape : otherShapes()) EXPECT_EQ(Shape::parse(shape.name()), shape);
  EXPECT_THROW(Shape(3, 6), std::invalid_argument);
}

TEST(Shapes, EveryKernelAndTheLearnerAgreeWithTheReference) {
  constexpr std::uint64_t kLimit = 6;
  for (const Shape shape : otherShapes()) {
    const std::vector<ShapedGrid> puzzles = mixedPuzzles(shape, 1, 48);
    GridList all(shape);
    std::vector<std::uint64_t> expected;
    for (const ShapedGrid& puzzle : puzzles) {
      all.add(puzzle);
      expected.push_back(referenceCount(puzzle, kLimit));
      Learner learner(shape, ShapedCandidates::of(puzzle), nullptr);
      std::uint64_t count = 0;
      for (ShapedGrid found{shape}; count < kLimit && learner.next({}) == Learner::Found::Solution; ++count) {
        learner.writeSolution(found.digits.data());
        ASSERT_TRUE(solvesShaped(found, puzzle));
      }
      ASSERT_EQ(count, expected.back()) << shape.name() << ' ' << puzzle.toString();
    }
    EXPECT_THAT(expected,
                AllOf(::testing::Contains(0), ::testing::Contains(1), ::testing::Contains(::testing::Gt(1))))
        << shape.name();

    std::optional<GridList> first;
    for (const Kernel& kernel : availableKernels()) {
      std::vector<SearchResult> results(all.size());
      GridList solutions(shape, all.size());
      std::vector<std::uint32_t> indexes(all.size());
      std::iota(indexes.begin(), indexes.end(), 0U);
      solveEach({all.digits(), results, solutions.digits()}, indexes,
                {nullptr, {.solutions = kLimit}, shape, 0, &kernel});
      for (std::size_t i = 0; i < all.size(); ++i) {
        ASSERT_EQ(results[i].count, expected[i])
            << kernel.name << ' ' << shape.name() << ' ' << puzzles[i].toString();
        ASSERT_TRUE(expected[i] == 0 || solvesShaped(solutions[i].copy(), puzzles[i]));
      }
      if (!first) first = solutions;
      EXPECT_TRUE(std::ranges::equal(solutions.digits(), first->digits())) << kernel.name;
    }
  }
}

TEST(Shapes, TheLearnersOpenBranchesHoldTheOtherSolutions) {
  const ShapedGrid puzzle = *ShapedGrid::parse({2, 3}, "123456456123" + std::string(24, '.'));
  const std::uint64_t all = referenceCount(puzzle, kNoLimit);
  for (const std::uint64_t taken : {1, 7, 500}) {
    Learner learner(puzzle.shape, ShapedCandidates::of(puzzle), nullptr);
    for (std::uint64_t i = 0; i < taken; ++i) ASSERT_EQ(learner.next({}), Learner::Found::Solution);
    std::uint64_t count = taken;
    for (const ShapedCandidates& branch : learner.listOpenBranches()) {
      for (Learner rest(puzzle.shape, branch, nullptr); rest.next({}) == Learner::Found::Solution;) ++count;
    }
    EXPECT_EQ(count, all);
  }
}

// 28,200,960 is the published number of 6x6 grids, and 720 that of their first rows.
TEST(Shapes, SmallGridsAreAsManyAsPublished) {
  EXPECT_EQ((Searcher{.shape = Shape(2, 2)}).search(ShapedGrid{{2, 2}}, 1000).count, 288U);
  for (const Shape shape : {Shape(2, 3), Shape(3, 2)}) {
    const ShapedGrid firstRow = *ShapedGrid::parse(shape, "123456" + std::string(30, '.'));
    EXPECT_EQ(Searcher{.shape = shape}.search(firstRow, 100'000).count * 720, 28'200'960U);
    EXPECT_EQ(ShapedGrids(shape, 1, {}).count(), 28'200'960U);
  }
  std::set<std::string> seen;
  enumerateShaped({{2, 2}}, [&](const ShapedGrid& grid) {
    if (solvesShaped(grid, grid)) seen.insert(grid.toString());
  });
  EXPECT_EQ(seen.size(), 288U);
}

/// Nine digits have only eight cells left in the first row, which no single shows.
TEST(Shapes, TooManyDigitsForTheirCellsAreSeenAtOnce) {
  ShapedGrid puzzle{{4, 4}};
  for (int i = 0; i < 9; ++i) {
    puzzle.digits[16 * (1 + i / 4) + i % 4] = static_cast<Digit>(1 + i);
    puzzle.digits[16 * (1 + (i / 4 + 1) % 3) + 4 + i % 4] = static_cast<Digit>(1 + i);
  }
  const SearchResult result = Searcher{nullptr, {.guesses = 2000}, puzzle.shape}.search(puzzle, 1);
  EXPECT_FALSE(result.gaveUp);
  EXPECT_EQ(result.count, 0U);
}

TEST(Shapes, GeneratedPuzzlesAreUniqueMinimalAndDistinct) {
  for (const Shape shape : {Shape(2, 2), Shape(2, 3), Shape(3, 2), Shape(4, 2)}) {
    const std::vector<ShapedPuzzle> made = generateShaped(shape, {.seed = 3}, 40);
    std::set<std::string> seen;
    for (const auto& [puzzle, solution] : made) {
      EXPECT_TRUE(seen.insert(puzzle.toString()).second);
      ASSERT_TRUE(solvesShaped(solution, puzzle));
      ASSERT_EQ(referenceCount(puzzle, 2), 1U);
      for (int cell = 0; cell < shape.cellCount(); ++cell) {
        ShapedGrid less = puzzle;
        ASSERT_TRUE(std::exchange(less.digits[cell], kBlank) == kBlank || referenceCount(less, 2) == 2);
      }
    }
    EXPECT_EQ(generateShaped(shape, {.seed = 3}, 1, 17)[0].puzzle, made[17].puzzle);
  }
}

TEST(Shapes, EveryShapeIsGeneratedWithTheCluesAndTheSymmetryAskedFor) {
  for (const Shape shape : otherShapes()) {
    const int clues = shape.cellCount() * 6 / 10 / 2 * 2;
    const auto [puzzle, solution] =
        generateShaped(shape, {.seed = 1, .clues = Range{clues, clues}, .symmetry = "rotate180"}, 1)[0];
    EXPECT_EQ(puzzle.clueCount(), clues);
    EXPECT_TRUE(solvesShaped(solution, puzzle));
    EXPECT_EQ(referenceCount(puzzle, 2), 1U);
    for (int cell = 0; cell < shape.cellCount(); ++cell)
      ASSERT_EQ(puzzle.digits[cell] == kBlank, puzzle.digits[shape.cellCount() - 1 - cell] == kBlank);
  }
}

// The published numbers of 4x4 puzzles: all with one solution, and the minimal ones.
TEST(Shapes, TheSeriesOfSmallPuzzlesHoldsAllThereAre) {
  const ShapedGenerator minimal({2, 2}, {});
  EXPECT_NO_THROW(minimal.requireLength(85'632));
  EXPECT_THROW(minimal.requireLength(85'633), std::invalid_argument);
  const ShapedGenerator all({2, 2}, {.clues = Range{0, 16}});
  EXPECT_NO_THROW(all.requireLength(13'579'680));
  EXPECT_THROW(all.requireLength(13'579'681), std::invalid_argument);
}

TEST(Shapes, TheLibraryRefusesWhatDoesNotFit) {
  std::array<SearchResult, 1> result;
  std::vector<Digit> puzzle(16);
  solveShaped({2, 2}, puzzle, {.solutions = 1000}, result);
  EXPECT_EQ(result[0].count, 288U);
  EXPECT_THROW(solveShaped({2, 3}, puzzle, {}, result), std::invalid_argument);
  puzzle[3] = 5;
  EXPECT_THROW(solveShaped({2, 2}, puzzle, {}, result), std::invalid_argument);
  EXPECT_THROW(generateShaped({3, 4}, {.rating = Range{10, 20}}, 1), std::invalid_argument);
  EXPECT_EQ(minimizeShaped({{2, 2}}), std::nullopt);
  EXPECT_EQ(referenceCount(*minimizeShaped(*ShapedGrid::parse({2, 2}, "1234341221434321")), 2), 1U);
}

}  // namespace
}  // namespace sudoku::test
