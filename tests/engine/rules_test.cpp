#include <algorithm>

#include "engine/constraints/classic.hpp"
#include "engine/constraints/faults.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/generator/puzzle_generator.hpp"
#include "engine/rules/cage_layout.hpp"
#include "engine/rules/registry.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// Each number spells a row, a column and a digit: 125 puts 5 in r1c2.
Grid gridWith(std::initializer_list<int> givens) {
  Grid grid;
  for (const int given : givens)
    grid[Cell(given / 100 - 1, given / 10 % 10 - 1)] = static_cast<Digit>(given % 10);
  return grid;
}

/// Under the last of the rules, or the classic one at `index`.
std::string conflictsOf(const RuleSet& rules, std::initializer_list<int> givens,
                        std::optional<int> index = {}) {
  const ValidationEngine engine = makeEngine(rules);
  const Validator& rule = index ? *engine.validators()[*index] : *engine.validators().back();
  std::string names;
  for (const Cell cell : rule.findConflicts(gridWith(givens))) names += cell.name();
  return names;
}

/// Knows the rules only through `canPlace`.
std::uint64_t countByBruteForce(Grid grid, const ValidationEngine& engine, std::uint64_t limit) {
  std::optional<Cell> best;
  DigitSet fewest;
  for (const Cell cell : kCells) {
    if (grid[cell] != kBlank || (best && !fewest.hasSeveral())) continue;
    DigitSet allowed;
    for (const Digit digit : kDigits)
      allowed |= engine.canPlace(grid, cell, digit) ? DigitSet::of(digit) : DigitSet();
    if (best && allowed.size() >= fewest.size()) continue;
    best = cell;
    fewest = allowed;
  }
  if (!best) return 1;
  std::uint64_t count = 0;
  for (const Digit digit : fewest) {
    grid[*best] = digit;
    if (count < limit) count += countByBruteForce(grid, engine, limit - count);
  }
  return count;
}

/// A rule that the solver knows nothing about: the top row's digits rise within each box.
class RisingValidator final : public Validator {
 public:
  std::string_view name() const override { return "rising"; }

  CellSet findConflicts(const Grid& grid) const override {
    CellSet conflicts;
    for (const int column : {0, 1, 3, 4, 6, 7}) {
      const Cell left(0, column);
      const Cell right(0, column + 1);
      if (grid[right] != kBlank && grid[left] > grid[right]) conflicts |= {left, right};
    }
    return conflicts;
  }
};

TEST(Validators, EachFindsItsOwnRepeatsAndNoOthers) {
  EXPECT_EQ(conflictsOf({}, {115, 195, 124, 215}, 0), "r1c1r1c9");
  EXPECT_EQ(conflictsOf({}, {115, 195, 915, 214}, 1), "r1c1r9c1");
  EXPECT_EQ(conflictsOf({}, {115, 335, 145, 415}, 2), "r1c1r3c3");
  EXPECT_EQ(conflictsOf({.names = {"diagonal"}}, {115, 995, 192, 822, 125}), "r1c1r1c9r8c2r9c9");
  EXPECT_EQ(conflictsOf({.names = {"diagonal-down"}}, {115, 995, 192, 822}), "r1c1r9c9");
  EXPECT_EQ(conflictsOf({.names = {"diagonal-up"}}, {115, 995, 192, 822}), "r1c9r8c2");
  EXPECT_EQ(conflictsOf({.names = {"windoku"}}, {225, 445, 555, 665, 287, 467}), "r2c2r2c8r4c4r4c6");
  EXPECT_EQ(conflictsOf({.names = {"anti-knight"}}, {335, 455, 145, 445, 775}), "r1c4r3c3r4c5");
  EXPECT_EQ(conflictsOf({.names = {"anti-king"}}, {335, 445, 665, 195, 215}), "r3c3r4c4");
  EXPECT_EQ(conflictsOf({.regions = kRows}, {115, 195, 225}), "r1c1r1c9");
}

TEST(Validators, ACageMindsRepeatsWrongSumsAndSumsOutOfReach) {
  const RuleSet rule{
      .cages = {{{Cell(0, 0), Cell(0, 1), Cell(1, 1)}, 8}, {{Cell(8, 0), Cell(8, 1)}, std::nullopt}}};
  EXPECT_EQ(conflictsOf(rule, {}), "");
  EXPECT_EQ(conflictsOf(rule, {111, 122, 225, 919, 928}), "");
  EXPECT_EQ(conflictsOf(rule, {111, 122, 226}), "r1c1r1c2r2c2");
  EXPECT_EQ(conflictsOf(rule, {116}), "r1c1");
  EXPECT_EQ(conflictsOf(rule, {112, 123}), "r1c1r1c2") << "only a second 3 would make 8";
  EXPECT_EQ(conflictsOf(rule, {919, 929}), "r9c1r9c2");
}

TEST(Validators, EachMarkMindsWhatItsRuleSays) {
  // The cells, as rows and columns; the values; digits that obey it; and digits that do not.
  struct Case {
    std::string rule;
    std::vector<int> cells;
    std::vector<int> values;
    std::string right;
    std::string wrong;
  };
  const std::vector<int> row = {11, 12, 13, 14, 15, 16, 17, 18, 19};
  const std::vector<Case> cases = {
      {"thermo", {11, 22, 33}, {}, "139", "133"},
      {"arrow", {11, 24, 37}, {}, "844", "834"},
      {"whisper", {11, 12, 13}, {}, "161", "162"},
      {"whisper", {11, 12, 13}, {4}, "162", "163"},
      {"renban", {11, 12, 13}, {}, "534", "535"},
      {"renban", {11, 12, 22, 11}, {}, "5345", "5365"},
      {"palindrome", {11, 22, 33, 44, 55}, {}, "12921", "12912"},
      {"between", {11, 12, 13, 24}, {}, "7342", "7347"},
      {"between", {11, 24, 37}, {}, "156", "155"},
      {"region-sum", {12, 13, 14, 23}, {}, "1677", "1671"},
      {"little-killer", {13, 22, 31}, {19}, "991", "992"},
      {"sandwich", row, {5}, "492315678", "492351678"},
      {"sandwich", row, {0}, "234567891", "234567981"},
      {"quadruple", {11, 12, 21, 22}, {3, 3, 7}, "3713", "3712"},
      {"odd", {11, 55}, {}, "19", "18"},
      {"even", {11, 55}, {}, "28", "38"},
      {"white-dot", {11, 12}, {}, "54", "53"},
      {"black-dot", {11, 12}, {}, "36", "39"},
      {"x", {11, 12}, {}, "37", "14"},
      {"v", {11, 12}, {}, "14", "37"},
      {"greater", {12, 11}, {}, "21", "12"},
  };
  for (const Case& each : cases) {
    Mark mark{each.rule, {}, each.values};
    for (const int cell : each.cells) mark.cells.emplace_back(cell / 10 - 1, cell % 10 - 1);
    const auto obeys = [&](const std::string& digits) {
      Grid grid;
      for (std::size_t i = 0; i < digits.size(); ++i)
        grid[mark.cells[i]] = static_cast<Digit>(digits[i] - '0');
      return makeEngine({.marks = {mark}}).validators().back()->findConflicts(grid).empty();
    };
    EXPECT_TRUE(obeys(each.right)) << each.rule;
    EXPECT_FALSE(obeys(each.wrong)) << each.rule;
  }
}

TEST(Validators, ASideWithoutASignMindsTheSignsThatAreAllGiven) {
  const auto conflicts = [](const char* name, std::initializer_list<int> givens) {
    return conflictsOf({.names = {name},
                        .marks = {{"black-dot", {Cell(8, 0), Cell(8, 1)}}, {"v", {Cell(8, 7), Cell(8, 8)}}}},
                       givens, 3);
  };
  EXPECT_EQ(conflicts("non-consecutive", {911, 922, 113, 224}), "r9c1r9c2");
  EXPECT_EQ(conflicts("all-white-dots", {911, 922, 113, 214, 553, 566}), "r1c1r2c1");
  EXPECT_EQ(conflicts("all-black-dots", {911, 922, 113, 214, 553, 566}), "r5c5r5c6");
  EXPECT_EQ(conflicts("all-dots", {911, 922, 113, 214, 553, 566}), "r1c1r2c1r5c5r5c6");
  EXPECT_EQ(conflicts("all-xv", {981, 994, 113, 217, 552, 563}), "r1c1r2c1r5c5r5c6");
  EXPECT_EQ(conflictsOf({.names = {"disjoint"}}, {115, 445, 555}), "r1c1r4c4");
}

TEST(ValidationEngine, MergesConflictsAndJudgesADigitByItsOwn) {
  const ValidationEngine engine = makeEngine({.names = {"diagonal"}});
  const Grid grid = gridWith({115, 195, 995});
  const Conflicts conflicts = engine.runAll(grid);
  EXPECT_EQ(conflicts.cells, (CellSet{Cell(0, 0), Cell(0, 8), Cell(8, 8)}));
  ASSERT_EQ(conflicts.rules.size(), 3U);
  EXPECT_EQ(conflicts.rules[2].name, "diagonal");
  EXPECT_TRUE(engine.canPlace(grid, Cell(1, 3), 5));
  EXPECT_FALSE(engine.canPlace(grid, Cell(4, 4), 5));
  EXPECT_TRUE(engine.canPlace(grid, Cell(0, 8), 4));
  EXPECT_THROW(makeEngine({.names = {"thermo"}}), std::invalid_argument);
}

TEST(ValidationEngine, TheQuickClassicTestAgreesWithIt) {
  const ValidationEngine engine = makeEngine({});
  for (const Grid& puzzle : mixedPuzzles(8, 300))
    ASSERT_EQ(obeysClassicRules(puzzle), engine.runAll(puzzle).empty()) << puzzle;
}

TEST(RuleSolver, CountsAsABruteForceDoesUnderAnyMixOfRules) {
  std::array<int, 3> outcomes{};
  for (std::uint64_t seed = 0; seed < 70; ++seed) {
    Random random(seed);
    RuleSet rules;
    constexpr std::array kNames = {"diagonal", "diagonal-up", "disjoint",
                                   "windoku",  "anti-knight", "anti-king"};
    if (seed % 8 < kNames.size()) addRuleName(rules, kNames[seed % 8]);
    if (seed % 8 == 7) rules.regions = housesBy(&Cell::row);
    Grid puzzle;
    const ValidationEngine plain = makeEngine(rules);
    const RuleSolver solver(plain);
    RandomGrids(seed, {}, &solver).fill(0, {&puzzle, 1}, {});

    // With gaps, overlaps, cages without a sum, and now and then a wrong sum.
    std::uint64_t guesses = 0;
    for (Cage cage : seed % 3 == 0 ? std::vector<Cage>() : makeCages(puzzle, rules, random, guesses)) {
      if (random.below(8) == 0) cage.sum.reset();
      if (cage.sum && random.below(90) == 0) ++*cage.sum;
      if (random.below(5) != 0) rules.cages.push_back(cage);
      if (random.below(30) == 0 && cage.cells.hasSeveral())
        rules.cages.push_back({cage.cells.withoutFirst(), std::nullopt});
    }
    while (puzzle.clueCount() > (rules.cages.empty() ? 34 : 24)) puzzle.digits[random.below(81)] = kBlank;

    const ValidationEngine engine = makeEngine(rules);
    const std::uint64_t expected = engine.runAll(puzzle).empty() ? countByBruteForce(puzzle, engine, 12) : 0;
    Grid solution;
    ASSERT_EQ(solve(puzzle, engine, {.solutions = 12}, &solution).count, expected) << "seed " << seed;
    ASSERT_TRUE(expected == 0 ||
                (solution.isComplete() && keepsGivens(solution, puzzle) && engine.runAll(solution).empty()));
    ++outcomes[std::min<std::uint64_t>(expected, 2)];
  }
  EXPECT_THAT(outcomes, ::testing::Each(::testing::Gt(4)));
}

TEST(RuleSolver, ARuleThatOnlyFindsConflictsIsCheckedSolvedAndGeneratedUnder) {
  ValidationEngine engine = makeEngine({});
  engine.add(std::make_unique<RisingValidator>());
  EXPECT_EQ(engine.runAll(gridOf(kSolution)).rules.at(0).name, "rising");
  EXPECT_EQ(solve(gridOf(kPuzzle), engine, {}).count, 0U);

  const RuleSolver solver(engine);
  const GeneratedPuzzles made = PuzzleGenerator({.rules = &solver}).generate(0, 4);
  ASSERT_EQ(made.puzzles.size(), 4U);
  for (const Grid& puzzle : made.puzzles) EXPECT_EQ(countByBruteForce(puzzle, engine, 2), 1U);
  EXPECT_TRUE(
      std::ranges::any_of(made.puzzles, [](const Grid& puzzle) { return referenceCount(puzzle, 2) == 2; }));
}

TEST(ExtraHouses, PuzzlesDugOnTheLanesAreUniqueAndMinimal) {
  for (const RuleSet& rules : {RuleSet{.names = {"diagonal"}}, RuleSet{.names = {"diagonal-up", "windoku"}},
                               RuleSet{.names = {"anti-king"}}}) {
    const ValidationEngine engine = makeEngine(rules);
    const RuleSolver solver(engine);
    ASSERT_TRUE(solver.laneRules() != nullptr);
    for (Grid puzzle : PuzzleGenerator({.seed = 3, .rules = &solver}).generate(0, 16).puzzles) {
      const auto count = [&] { return solver.search(Candidates::of(puzzle), {.solutions = 2}).count; };
      ASSERT_EQ(count(), 1U) << puzzle;
      for (const Cell cell : kCells) {
        if (puzzle[cell] == kBlank) continue;
        const Digit given = std::exchange(puzzle[cell], kBlank);
        ASSERT_EQ(count(), 2U) << puzzle;
        puzzle[cell] = given;
      }
    }
  }
}

TEST(Cages, NoSumEverPrunesATrueDigit) {
  Random random(16);
  for (int round = 0; round < 20; ++round) {
    const Grid solution = randomSolution(random);
    std::uint64_t guesses = 0;
    const ValidationEngine engine = makeEngine({.cages = makeCages(solution, {}, random, guesses)});
    const Constraints constraints(engine);
    for (const auto& pruner : constraints.makePruners()) {
      for (int trial = 0; trial < 60; ++trial) {
        SearchState state;
        for (const Cell cell : pruner->scope()) {
          const DigitSet others =
              DigitSet::fromBits(random.below(2) * (random.below(512) & random.below(511)));
          ASSERT_TRUE(state.keep(cell, others | DigitSet::of(solution[cell])));
        }
        ASSERT_TRUE(pruner->prune(state));
        ASSERT_TRUE(
            std::ranges::all_of(kCells, [&](Cell cell) { return state[cell].contains(solution[cell]); }));
      }
    }
  }
}

TEST(Cages, AreConnectedCoverTheGridAndLeaveOneSolution) {
  Random random(11);
  for (int round = 0; round < 15; ++round) {
    const Grid solution = randomSolution(random);
    std::uint64_t guesses = 0;
    const RuleSet rules{.cages = makeCages(solution, {}, random, guesses)};
    CellSet covered;
    for (const Cage& cage : rules.cages) {
      CellSet reached{cage.cells.first()};
      for (int step = 0; step < 9; ++step) {
        for (const Cell a : reached)
          reached |= cage.cells & CellSet::where([&](Cell b) {
                       return std::abs(a.row() - b.row()) + std::abs(a.column() - b.column()) == 1;
                     });
      }
      EXPECT_EQ(reached, cage.cells);
      EXPECT_FALSE(covered.meets(cage.cells));
      covered |= cage.cells;
    }
    EXPECT_EQ(covered, CellSet::all());
    Grid found;
    EXPECT_EQ(solve({}, makeEngine(rules), {.solutions = 2}, &found).count, 1U);
    EXPECT_EQ(found, solution);
  }
}

}  // namespace
}  // namespace sudoku::test
