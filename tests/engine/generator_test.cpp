#include <set>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/generator/template_grids.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

std::vector<Grid> makeRandomGrids(std::size_t count, std::optional<Digit> firstDigit) {
  std::vector<Attempt> attempts(count);
  for (std::size_t i = 0; i < count; ++i) attempts[i].index = i;
  std::vector<Grid> grids(count);
  RandomGrids(5, firstDigit).fill(attempts, grids, {});
  return grids;
}

int blanksIn(const Grid& puzzle, CellSet house) {
  return static_cast<int>(
      std::count_if(house.begin(), CellSet::end(), [&](Cell cell) { return puzzle[cell] == kBlank; }));
}

TEST(IndexPermutation, IsOneToOne) {
  for (const std::uint64_t size : {1, 2, 7, 1000, 4096, 5184}) {
    const IndexPermutation permutation(size, Random(size));
    std::set<std::uint64_t> images;
    for (std::uint64_t index = 0; index < size; ++index) images.insert(permutation(index));
    EXPECT_EQ(images.size(), size);
    EXPECT_EQ(*images.rbegin(), size - 1);
  }
}

TEST(TemplateGrids, NoTwoArrangementsAreTheSameUnderAnyLabels) {
  std::vector<Grid> grids(80'000);
  TemplateGrids(1, Digit{4}).fill(0, grids);
  std::set<std::string> texts;
  std::set<std::string> relabelled;
  for (Grid grid : grids) {
    ASSERT_TRUE(texts.insert(grid.toString()).second);
    ASSERT_EQ(grid.digits[0], 4);
    ASSERT_TRUE(isSolutionOf(grid, {}));
    PerDigit<Digit> labels{};
    for (const Digit digit : kDigits) labels[grid.digits[digit - 1]] = digit;
    for (Digit& digit : grid.digits) digit = labels[digit];
    relabelled.insert(grid.toString());
  }
  EXPECT_EQ(relabelled.size(), TemplateGrids::kArrangements);
}

TEST(RandomGrids, AreValidAndDifferInTheirTopBands) {
  std::set<std::string> bands;
  for (const Grid& grid : makeRandomGrids(20'000, Digit{7})) {
    ASSERT_TRUE(isSolutionOf(grid, {}));
    ASSERT_EQ(grid.digits[0], 7);
    bands.insert(grid.toString().substr(0, 27));
  }
  EXPECT_EQ(bands.size(), 20'000U);
}

TEST(RandomGrids, SpreadTheDigitsEvenlyOverEveryCell) {
  PerCell<PerDigit<int>> counts{};
  for (const Grid& grid : makeRandomGrids(18'000, std::nullopt)) {
    for (const Cell cell : kCells) ++counts[cell][grid[cell]];
  }
  // Five standard deviations.
  for (const PerDigit<int>& inCell : counts)
    EXPECT_THAT(inCell, ::testing::Each(AllOf(::testing::Gt(1790), ::testing::Lt(2210))));
}

TEST(PuzzleGenerator, PuzzlesAreUniqueSymmetricAndMinimalUnderEachSymmetry) {
  for (const ClueSymmetry& symmetry : kClueSymmetries) {
    const GeneratedPuzzles made = PuzzleGenerator({.seed = 3, .symmetry = symmetry}).generate(0, 25);
    ASSERT_EQ(made.puzzles.size(), 25U);
    for (std::size_t i = 0; i < made.puzzles.size(); ++i) {
      const Grid& puzzle = made.puzzles[i];
      ASSERT_EQ(referenceCount(puzzle, 2), 1U) << puzzle;
      ASSERT_TRUE(isSolutionOf(made.solutions[i], puzzle));
      for (const Cell cell : kCells) {
        ASSERT_EQ(puzzle[cell] == kBlank, puzzle[symmetry.image(cell)] == kBlank) << symmetry.name;
        Grid thinner = puzzle;
        for (Cell next = cell; thinner[next] != kBlank; next = symmetry.image(next)) thinner[next] = kBlank;
        ASSERT_TRUE(puzzle[cell] == kBlank || referenceCount(thinner, 2) == 2)
            << symmetry.name << ' ' << puzzle;
      }
    }
  }
}

TEST(PuzzleGenerator, SymmetriesAreTheOnesTheirNamesSay) {
  std::vector<std::string> images;
  images.reserve(kClueSymmetries.size());
  for (const ClueSymmetry& symmetry : kClueSymmetries)
    images.push_back(std::string(symmetry.name) + ' ' + symmetry.image(Cell(0, 1)).name());
  EXPECT_THAT(images, ElementsAre("none r1c2", "rotate180 r9c8", "rotate90 r2c9", "mirror r1c8", "flip r9c2",
                                  "diagonal r2c1"));
}

TEST(PuzzleGenerator, ARecordDoesNotDependOnTheOthers) {
  const PuzzleGenerator generator({.seed = 9, .clues = Range{20, 22}});
  const std::vector<Grid> all = generator.generate(0, 30).puzzles;
  ASSERT_EQ(all.size(), 30U);
  for (std::size_t i = 0; i < all.size(); ++i) {
    EXPECT_LE(all[i].clueCount(), 22);
    EXPECT_THAT(generator.generate(i, 1).puzzles, ElementsAre(all[i]));
  }
}

TEST(PuzzleGenerator, TheBlankerKeepsItsRulesAndCoversItsRange) {
  for (const auto& [clues, unique] : {std::pair{Range{21, 51}, false},
                                      {Range{9, 14}, false},
                                      {Range{60, 63}, false},
                                      {Range{28, 51}, true}}) {
    std::set<int> seen;
    for (const Grid& puzzle :
         PuzzleGenerator({.clues = clues, .unique = unique, .classroom = true}).generate(0, 600).puzzles) {
      seen.insert(puzzle.clueCount());
      for (int house = 0; house < 9; ++house) {
        ASSERT_GE(blanksIn(puzzle, kBoxes[house]), 2) << puzzle;
        ASSERT_LT(blanksIn(puzzle, kRows[house]), 9) << puzzle;
        ASSERT_LT(blanksIn(puzzle, kColumns[house]), 9) << puzzle;
      }
      ASSERT_EQ(referenceCount(puzzle, unique ? 2 : 1), 1U);
    }
    EXPECT_GE(*seen.begin(), clues.least);
    EXPECT_EQ(*seen.rbegin(), clues.most);
    EXPECT_GE(std::ssize(seen), clues.most - clues.least);
  }
}

TEST(PuzzleGenerator, KeepsTheRecordsBeforeOneOnWhichItGivesUp) {
  PuzzleRequest request{.clues = Range{81, 81}, .unique = false};
  const std::vector<Grid> all = PuzzleGenerator(request).generate(0, 6).puzzles;
  // Every attempt at a record has the same top band.
  request.accept = [&](const Grid& grid) {
    return !std::equal(all[3].digits.begin(), all[3].digits.begin() + 27, grid.digits.begin());
  };
  const GeneratedPuzzles made = PuzzleGenerator(request).generate(0, 6);
  EXPECT_THAT(made.puzzles, ElementsAre(all[0], all[1], all[2]));
  EXPECT_EQ(made.shortfall.value_or(Shortfall{}).rejected, 200'000U);
}

TEST(PuzzleGenerator, RefusesWhatNoPuzzleCanMeet) {
  EXPECT_THROW(PuzzleGenerator({.clues = Range{10, 16}}), std::invalid_argument);
  EXPECT_THROW(PuzzleGenerator({.clues = Range{30, 31}, .symmetry = kClueSymmetries[2]}),
               std::invalid_argument);
  EXPECT_THROW(PuzzleGenerator({.clues = Range{64, 70}, .unique = false, .classroom = true}),
               std::invalid_argument);
  EXPECT_THROW(PuzzleGenerator({.clues = Range{0, 8}, .unique = false, .classroom = true}),
               std::invalid_argument);
}

}  // namespace
}  // namespace sudoku::test
