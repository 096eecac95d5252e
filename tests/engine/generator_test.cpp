#include <set>
#include <sstream>

#include "engine/generator/grids/grid_numbering.hpp"
#include "engine/generator/grids/template_grids.hpp"
#include "engine/generator/puzzle_generator.hpp"
#include "engine/generator/shaped_generator.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

Cell imageOf(Cell cell, const ClueSymmetry& symmetry) {
  const auto [row, column] = symmetry.image(cell.row(), cell.column(), 8);
  return {row, column};
}

std::vector<Grid> makeRandomGrids(std::size_t count, std::optional<Digit> firstDigit) {
  std::vector<Grid> grids(count);
  RandomGrids(5, firstDigit).fill(0, grids, {});
  return grids;
}

int blanksIn(const Grid& puzzle, CellSet house) {
  return static_cast<int>(
      std::count_if(house.begin(), CellSet::end(), [&](Cell cell) { return puzzle[cell] == kBlank; }));
}

/// Four cells in two boxes that hold two digits crosswise, in band 0 to 2 or stack 3 to 5.
int countRectangles(const Grid& grid, std::size_t chute) {
  const auto at = [&](std::size_t line, std::size_t along) {
    return grid
        .digits[chute < 3 ? 27 * chute + 9 * (line % 3) + along : 9 * along + 3 * (chute - 3) + line % 3];
  };
  int count = 0;
  for (std::size_t line = 0; line < 3; ++line) {
    for (std::size_t one = 0; one < 6; ++one) {
      for (std::size_t other = one / 3 * 3 + 3; other < 9; ++other)
        count += at(line, one) == at(line + 1, other) && at(line, other) == at(line + 1, one) ? 1 : 0;
    }
  }
  return count;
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

TEST(PairPermutation, IsOneToOne) {
  const PairPermutation permutation({37, 120}, Random(1));
  std::set<PairPermutation::Pair> images;
  for (std::uint64_t index = 0; index < 37 * 120; ++index)
    images.insert(permutation({index % 37, index / 37}));
  EXPECT_EQ(images.size(), 37U * 120);
  EXPECT_THAT(*images.rbegin(), ElementsAre(36, 119));
}

// Felgenhauer and Jarvis, 2005: 6,670,903,752,021,072,936,960 = 9! x 72^2 x 2^7 x 27,704,267,971.
TEST(GridNumbering, CountsAllGrids) {
  const GridNumbering& numbering = GridNumbering::instance();
  __extension__ using Wide = unsigned __int128;
  EXPECT_TRUE(Wide{9} * GridNumbering::kArrangements * numbering.structures() ==
              Wide{6'670'903'752} * 1'000'000'000'000 + 21'072'936'960);
  // Each class works out its own tables on first use, and throws unless they give its part of that sum.
  for (std::uint64_t structure = 0; structure < numbering.structures();
       structure += numbering.structures() / 100'000)
    ASSERT_EQ(numbering.gridOf({7, 0, structure}).digits[0], 7);
}

TEST(GridNumbering, GoesThereAndBackFromNumbersAndFromGrids) {
  const GridNumbering& numbering = GridNumbering::instance();
  Random random(4);
  std::vector<GridNumber> numbers = {{1, 0, 0},
                                     {9, GridNumbering::kArrangements - 1, numbering.structures() - 1}};
  while (numbers.size() < 1500) {
    numbers.push_back({static_cast<Digit>(random.between(1, 9)), random.next() % GridNumbering::kArrangements,
                       random.next() % numbering.structures()});
  }
  for (const GridNumber& number : numbers) {
    const Grid grid = numbering.gridOf(number);
    ASSERT_TRUE(isSolutionOf(grid, {})) << grid;
    ASSERT_TRUE(numbering.numberOf(grid) == number) << grid;
    const Grid other = randomSolution(random);
    ASSERT_EQ(numbering.gridOf(numbering.numberOf(other)), other);
  }
}

TEST(RandomGrids, AreValidAndDistinct) {
  std::set<std::string> texts;
  for (const Grid& grid : makeRandomGrids(20'000, Digit{7})) {
    ASSERT_TRUE(isSolutionOf(grid, {}));
    ASSERT_EQ(grid.digits[0], 7);
    texts.insert(grid.toString());
  }
  EXPECT_EQ(texts.size(), 20'000U);
}

// The mean of 11.579 is from the New Sudoku Players' Forum's count over all classes of grids.
TEST(RandomGrids, HaveTheTrueMeanOfRectanglesInEveryBandAndStack) {
  constexpr int kGrids = 40'000;
  std::array<double, 6> means{};
  for (const Grid& grid : makeRandomGrids(kGrids, std::nullopt)) {
    for (std::size_t chute = 0; chute < 6; ++chute)
      means[chute] += countRectangles(grid, chute) / double{kGrids};
  }
  // Four standard deviations.
  EXPECT_THAT(means, ::testing::Each(::testing::DoubleNear(11.579 / 6, 0.033)));
}

TEST_F(Corpora, RandomGridsHaveTheKnownDistributionOfRectangles) {
  constexpr int kGrids = 200'000;
  constexpr int kLastBin = 24;
  std::array<double, kLastBin + 1> expected{};
  std::istringstream table(readFile(corpus("rectangles.tsv")));
  for (double rectangles = 0, classes = 0; table >> rectangles >> classes;)
    expected[std::min(static_cast<int>(rectangles), kLastBin)] += classes * kGrids / 5'472'730'538;
  std::array<double, kLastBin + 1> seen{};
  for (const Grid& grid : makeRandomGrids(kGrids, std::nullopt)) {
    int rectangles = 0;
    for (std::size_t chute = 0; chute < 6; ++chute) rectangles += countRectangles(grid, chute);
    ++seen[std::min(rectangles, kLastBin)];
  }
  double chiSquared = 0;
  for (int bin = 0; bin <= kLastBin; ++bin)
    chiSquared += (seen[bin] - expected[bin]) * (seen[bin] - expected[bin]) / expected[bin];
  EXPECT_LT(chiSquared, 51.2) << "the 0.1% point for 24 degrees of freedom";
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
        ASSERT_EQ(puzzle[cell] == kBlank, puzzle[imageOf(cell, symmetry)] == kBlank) << symmetry.name;
        Grid thinner = puzzle;
        for (Cell next = cell; thinner[next] != kBlank; next = imageOf(next, symmetry))
          thinner[next] = kBlank;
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
    images.push_back(std::string(symmetry.name) + ' ' + imageOf(Cell(0, 1), symmetry).name());
  EXPECT_THAT(images, ElementsAre("none r1c2", "rotate180 r9c8", "rotate90 r2c9", "mirror r1c8", "flip r9c2",
                                  "diagonal r2c1"));
}

TEST(PuzzleGenerator, ARecordDoesNotDependOnTheOthers) {
  const PuzzleGenerator generator({.seed = 9, .clues = Range{20, 25}, .spread = true});
  const std::vector<Grid> all = generator.generate(0, 18).puzzles;
  ASSERT_EQ(all.size(), 18U);
  std::multiset<int> clues;
  for (std::size_t i = 0; i < all.size(); ++i) {
    clues.insert(all[i].clueCount());
    EXPECT_THAT(generator.generate(i, 1).puzzles, ElementsAre(all[i]));
  }
  for (int count = 20; count <= 25; ++count) EXPECT_EQ(clues.count(count), 3U);
}

TEST(PuzzleGenerator, WalksToFewCluesUnderEachSymmetry) {
  for (const ClueSymmetry& symmetry : kClueSymmetries) {
    const int most = symmetry.name == "none" ? 19 : symmetry.name == "rotate90" ? 21 : 22;
    const GeneratedPuzzles made =
        PuzzleGenerator({.seed = 2, .clues = Range{17, most}, .symmetry = symmetry, .firstDigit = Digit{6}})
            .generate(0, 1);
    const Grid& puzzle = made.puzzles.at(0);
    EXPECT_LE(puzzle.clueCount(), most);
    EXPECT_EQ(referenceCount(puzzle, 2), 1U) << puzzle;
    EXPECT_TRUE(isSolutionOf(made.solutions[0], puzzle));
    EXPECT_EQ(made.solutions[0].digits[0], 6);
    for (const Cell cell : kCells)
      ASSERT_EQ(puzzle[cell] == kBlank, puzzle[imageOf(cell, symmetry)] == kBlank) << puzzle;
  }
}

TEST(PuzzleGenerator, TheBlankerKeepsItsRulesAndCoversItsRange) {
  for (const auto& [clues, unique] : {std::pair{Range{21, 51}, false},
                                      {Range{9, 14}, false},
                                      {Range{60, 63}, false},
                                      {Range{28, 51}, true}}) {
    std::set<int> seen;
    for (const Grid& puzzle : PuzzleGenerator({.clues = clues, .unique = unique, .classroom = true})
                                  .generate(0, clues.most < 20 ? 60 : 600)
                                  .puzzles) {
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
  // No puzzle of 17 clues has this symmetry.
  const PuzzleGenerator generator({.seed = 1,
                                   .clues = Range{17, 40},
                                   .spread = true,
                                   .symmetry = kClueSymmetries[2],
                                   .mostSeconds = 0.05});
  const GeneratedPuzzles made = generator.generate(0, 12);
  ASSERT_TRUE(made.shortfall);
  EXPECT_LT(made.shortfall->clues.most, made.shortfall->fewestClues);
  ASSERT_THAT(made.puzzles, Not(IsEmpty()));
  EXPECT_EQ(made.puzzles, generator.generate(0, made.puzzles.size()).puzzles);
}

/// A clock that moves by a second each time that it is read.
double tick() {
  static double seconds = 0;
  return ++seconds;
}

/// The first record on which `make`'s generator gives up alone is made once another has been.
template <class Make>
void expectMoreTimeOnceWithinReach(const Make& make) {
  std::optional<std::uint64_t> slow;
  std::optional<std::uint64_t> quick;
  for (std::uint64_t index = 0; index < 100 && !(slow && quick); ++index)
    (make().generate(index, 1, {}).shortfall ? slow : quick) = index;
  ASSERT_TRUE(slow && quick);
  const auto generator = make();
  EXPECT_FALSE(generator.generate(*quick, 1, {}).shortfall);
  EXPECT_FALSE(generator.generate(*slow, 1, {}).shortfall);
}

TEST(PuzzleGenerator, AllowsMoreTimeOnceAPuzzleOfTheKindHasBeenMade) {
  expectMoreTimeOnceWithinReach([] {
    return PuzzleGenerator({.seed = 1, .clues = Range{22, 22}, .mostSeconds = 2, .clock = tick});
  });
  expectMoreTimeOnceWithinReach([] {
    return ShapedGenerator({2, 3}, {.seed = 1, .clues = Range{9, 9}, .mostSeconds = 2, .clock = tick});
  });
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
