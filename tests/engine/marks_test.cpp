// What holds for every rule in the table, including any that is added to it.

#include <algorithm>
#include <set>

#include "engine/constraints/search_state.hpp"
#include "engine/core/givens.hpp"
#include "engine/generator/drawn_rules.hpp"
#include "engine/generator/minimality.hpp"
#include "engine/rules/registry.hpp"
#include "engine/solver/batch_solver.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// Of cells that often see each other, or a whole row; it makes sense, but may be impossible.
Mark randomMark(const Rule& rule, Random& random) {
  const RuleForm& form = rule.form();
  while (true) {
    std::vector<Cell> cells = listOf(
        form.cells.least == 9 ? kRows[random.below(9)] : kBoxes[random.below(3)] | kBoxes[random.below(9)]);
    if (form.cells.least < 9) random.shuffle(cells);
    cells.resize(random.between(form.cells.least, std::clamp(5, form.cells.least, form.cells.most)));
    Mark mark{rule.name(), cells};
    for (int left = random.between(form.valueCount.least, form.valueCount.most); left > 0; --left)
      mark.values.push_back(random.between(form.values.least, std::min(form.values.most, 30)));
    if (rule.findNonsense(mark).empty()) return mark;
  }
}

/// Tries every candidate of every cell from `cells` on, and asks only `findConflicts`.
void addSolutions(Grid grid, CellSet cells, const Candidates& start, const ValidationEngine& engine,
                  std::vector<Grid>& found) {
  if (!engine.runAll(grid).empty()) return;
  if (cells.empty()) return found.push_back(grid);
  for (const Digit digit : start[cells.first()]) {
    grid[cells.first()] = digit;
    addSolutions(grid, cells.withoutFirst(), start, engine, found);
  }
}

/// Random candidates in the mark's cells: pruning must keep each filling that has no conflict, and refuse a
/// filling that has one. Returns whether there is any of the first kind.
bool holdPruningAgainstConflicts(const ValidationEngine& engine, CellSet cells, Random& random) {
  const Constraints constraints(engine);
  const Constraints::Pruners pruners = constraints.makePruners();
  const auto prune = [&](SearchState& state) {
    return std::ranges::all_of(pruners, [&](const auto& pruner) { return pruner->prune(state); });
  };
  Candidates start = Candidates::of({});
  SearchState state;
  const Grid solution = randomSolution(random);
  bool isPossible = true;
  for (const Cell cell : cells) {
    start.set(cell, DigitSet::of(solution[cell]) | DigitSet::fromBits(random.below(512) & random.below(511)));
    isPossible =
        isPossible && state.keep(cell, start[cell] & DigitSet::fromBits(constraints.allowed()[cell.index()]));
  }
  isPossible = isPossible && prune(state) && prune(state);
  std::vector<Grid> fillings;
  addSolutions({}, cells, start, engine, fillings);
  for (const Grid& filling : fillings) {
    EXPECT_TRUE(isPossible && std::all_of(cells.begin(), CellSet::end(),
                                          [&](Cell cell) { return state[cell].contains(filling[cell]); }))
        << filling;
  }
  return !fillings.empty();
}

TEST(EveryRule, PrunesNoDigitThatItsConflictsAllow) {
  for (const auto& rule : allRules()) {
    // A cage's sum is also pruned by what the houses around it need, which its own test covers.
    if (rule->form().cells.most == 0 || !rule->form().member.empty()) continue;
    SCOPED_TRACE(rule->name());
    Random random(5);
    int possible = 0;
    for (int round = 0; round < 80; ++round) {
      const Mark mark = randomMark(*rule, random);
      possible +=
          holdPruningAgainstConflicts(makeEngine({.marks = {mark}}), setOf(mark.cells), random) ? 1 : 0;
    }
    EXPECT_GT(possible, 8);
  }
}

/// The same rules, of which the solver learns nothing but their conflicts.
class OnlyConflicts final : public Validator {
 public:
  explicit OnlyConflicts(const Validator& rule) : rule_(rule) {}
  std::string_view name() const override { return rule_.name(); }
  CellSet findConflicts(const Grid& grid) const override { return rule_.findConflicts(grid); }

 private:
  const Validator& rule_;
};

TEST(EveryRule, LeavesTheSolutionsThatItsConflictsDo) {
  for (const auto& rule : allRules()) {
    if (rule->form().cells.most == 0 && !rule->form().isOnlyName()) continue;
    SCOPED_TRACE(rule->name());
    Random random(6);
    std::uint64_t solutions = 0;
    for (int round = 0; round < (rule->form().isOnlyName() ? 2 : 24); ++round) {
      RuleSet rules;
      const Mark mark = rule->form().isOnlyName() ? Mark() : randomMark(*rule, random);
      rule->addTo(rules, mark);
      // Few grids are without any dot, or X and V, so those of one are given.
      Grid puzzle = randomSolution(random);
      if (!rule->form().generatedAs.empty() && rule->form().isOnlyName())
        rules = DrawnRules(rules, std::vector{std::string(rule->form().generatedAs)})(puzzle, random).rules;
      const ValidationEngine engine = makeEngine(rules);
      if (!engine.runAll(puzzle).empty()) {
        const Grid guide = puzzle;
        RuleSolver(engine).search(Candidates::of({}),
                                  {.guesses = rule->form().isOnlyName() ? 1'000'000U : 200U},
                                  {.first = &puzzle}, &guide);
      }
      for (const Cell cell : mark.cells) puzzle[cell] = kBlank;
      while (puzzle.clueCount() > 30) puzzle.digits[random.below(kCellCount)] = kBlank;

      ValidationEngine plain = makeEngine({});
      for (const auto& validator : engine.validators().subspan(3))
        plain.add(std::make_unique<OnlyConflicts>(*validator));
      const std::uint64_t expected = solve(puzzle, plain, {.solutions = 40}).count;
      ASSERT_EQ(solve(puzzle, engine, {.solutions = 40}).count, expected) << puzzle;
      solutions += expected;
    }
    EXPECT_GT(solutions, 1U);
  }
}

TEST(Lanes, EveryKernelCountsVariantsAndPencilMarksAsTheRuleSolverDoes) {
  Random random(7);
  for (const std::vector<std::string>& names :
       std::vector<std::vector<std::string>>{{},
                                             {"diagonal"},
                                             {"windoku"},
                                             {"disjoint"},
                                             {"anti-knight"},
                                             {"anti-king", "diagonal-up"},
                                             {"anti-king", "anti-knight"}}) {
    const ValidationEngine engine = makeEngine({names});
    const RuleSolver solver(engine);
    constexpr std::uint32_t kCount = 40;
    std::vector<Grid> puzzles(kCount);
    RandomGrids(1, {}, &solver).fill(0, std::span(puzzles).first(4), {});
    std::vector<PencilMarks> marks(kCount, kAllPencilMarks);
    std::vector<const PencilMarks*> pointers;
    std::vector<std::uint32_t> all;
    for (std::uint32_t i = kCount; i-- > 0;) {
      puzzles[i] = puzzles[i % 4];
      for (const int clues = random.between(14, 30); puzzles[i].clueCount() > clues;)
        puzzles[i].digits[random.below(kCellCount)] = kBlank;
      for (int left = random.below(12); left > 0; --left)
        marks[i][random.below(kCellCount)] &= static_cast<std::uint16_t>(~(1 << random.below(9)));
      pointers.insert(pointers.begin(), &marks[i]);
      all.push_back(i);
    }
    for (const Kernel& kernel : availableKernels()) {
      std::vector<SearchResult> results(kCount);
      const SolveBuffers buffers{{puzzles[0].digits.data(), kCount * sizeof(Grid)}, results, {}, pointers};
      const std::vector<std::uint32_t> tooHard =
          tryOnLanes(buffers, all, {&solver, {.solutions = 30}, {}, 0, &kernel});
      EXPECT_LT(tooHard.size(), kCount / 4);
      for (const std::uint32_t i : all) {
        if (std::ranges::count(tooHard, i) != 0) continue;
        ASSERT_EQ(results[i].count,
                  solver.search(Candidates::of(puzzles[i], &marks[i]), {.solutions = 30}).count)
            << kernel.name << puzzles[i];
      }
    }
  }
}

TEST(PencilMarks, RestoringCandidatesLeavesOneSolutionAndNoneToSpare) {
  Candidates puzzle = Candidates::of(gridOf(kPuzzle));
  Searcher searcher;
  ASSERT_TRUE(restoreCandidates(puzzle, Random(1), searcher));
  const auto count = [](const Candidates& start) {
    return classicRuleSolver().search(start, {.solutions = 2}).count;
  };
  EXPECT_EQ(count(puzzle), 1U);
  for (const Cell cell : kCells) {
    for (const Digit digit : DigitSet::all() - puzzle[cell]) {
      Candidates looser = puzzle;
      looser.set(cell, puzzle[cell] | DigitSet::of(digit));
      ASSERT_EQ(count(looser), 2U) << cell.name();
    }
  }
}

/// Lines keep apart and never cross, and no sign stands on one.
void expectClearMarks(const RuleSet& rules) {
  CellSet lined;
  std::set<std::pair<int, int>> middles;
  for (const Mark& mark : rules.marks) {
    if (mark.cells.size() > 2) {
      EXPECT_FALSE(lined.meets(setOf(mark.cells)));
      lined |= setOf(mark.cells);
    }
    for (std::size_t i = 1; i < mark.cells.size(); ++i) {
      const Cell from = mark.cells[i - 1];
      const Cell to = mark.cells[i];
      EXPECT_LE(offsetOf(from, to).squaredLength(), kCornerStep);
      EXPECT_TRUE(middles.emplace(from.row() + to.row(), from.column() + to.column()).second);
    }
  }
  EXPECT_TRUE(std::ranges::all_of(rules.regions.value_or(kBoxes), isConnected));
}

TEST(DrawnRules, GiveOneSolutionClearMarksAndNoSpareGiven) {
  std::vector<std::vector<std::string>> mixes = {
      {"thermo", "arrow", "kropki", "xv"}, {"jigsaw", "renban", "greater"}, {"whisper", "killer"}};
  for (const std::string_view name : generatedRuleNames()) mixes.push_back({std::string(name)});
  for (const std::vector<std::string>& names : mixes) {
    SCOPED_TRACE(names[0]);
    const GeneratedPuzzles made =
        PuzzleGenerator({.seed = 2, .drawMarks = DrawnRules({}, names)}).generate(0, 2);
    ASSERT_EQ(made.rules.size(), 2U);
    for (std::size_t i = 0; i < 2; ++i) {
      const ValidationEngine engine = makeEngine(made.rules[i]);
      EXPECT_GE(engine.validators().size(), names.size() + (made.rules[i].regions ? 2 : 3));
      EXPECT_TRUE(engine.runAll(made.solutions[i]).empty());
      expectClearMarks(made.rules[i]);
      const CellSet givens = givensOf(made.puzzles[i]);
      EXPECT_EQ(solve(made.puzzles[i], engine, {.solutions = 2}).count, 1U);
      for (const Cell cell : givens)
        EXPECT_EQ(solve(keepOnly(made.puzzles[i], givens - CellSet{cell}), engine, {.solutions = 2}).count,
                  2U);
    }
  }
}

}  // namespace
}  // namespace sudoku::test
