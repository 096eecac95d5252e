#include <set>

#include "engine/compiled_rules.hpp"
#include "engine/equivalence/small_canonical.hpp"
#include "engine/equivalence/transformation.hpp"
#include "engine/generator/drawn_rules.hpp"
#include "engine/generator/shaped_generator.hpp"
#include "engine/logic/wording.hpp"
#include "engine/rules/registry.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// Every step must make progress, keep the solution, and have a reason. A trial must end in a contradiction.
Assessment assessAgainst(const HouseMap& map, GridView puzzle, GridView shapedSolution) {
  const Grid solution = map.embed(shapedSolution);
  const auto check = [&](const Position& position, const Step& step) {
    bool isSound =
        step.placement ? solution[step.placement->cell] == step.placement->digit : step.eliminates();
    for (const Cell cell : position.open()) isSound &= !step.eliminations[solution[cell]].contains(cell);
    if (step.technique == Technique::Trial) isSound &= step.chains.at(0).back().step->fails;
    EXPECT_TRUE(isSound && !describeReason(position, step).empty() &&
                !describeStep(position, step).back().empty())
        << describeHeadline(position, step);
  };
  return assess(map, puzzle, {.extent = Inquiry::Extent::AllSteps, .observe = check});
}

GeneratedPuzzles generateUnder(const std::string& name, std::optional<DifficultyGoal> goal,
                               std::size_t count) {
  const Rule* rule = findRule(name);
  const bool isNamed = rule != nullptr && rule->form().isOnlyName();
  const DrawnRules drawn(isNamed ? RuleSet{.names = {name}} : RuleSet(), std::vector{isNamed ? "" : name});
  CompiledRules named(drawn.ofGrids());
  PuzzleRequest request{.seed = 3, .rules = isNamed ? &named.solver() : nullptr, .goal = {goal}};
  if (!isNamed) request.drawMarks = drawn;
  GeneratedPuzzles made = PuzzleGenerator(request).generate(0, count);
  made.rules.resize(count, drawn.ofGrids());
  return made;
}

std::vector<std::string> listGeneratedRules() {
  const std::vector<std::string_view> drawn = generatedRuleNames();
  std::vector<std::string> names(drawn.begin(), drawn.end());
  for (const auto& rule : allRules()) {
    if (rule->form().isOnlyName()) names.push_back(rule->name());
  }
  return names;
}

using EveryRule = ::testing::TestWithParam<std::string>;

TEST_P(EveryRule, HasPuzzlesOfEachLevelWhoseStepsKeepTheSolution) {
  for (const Difficulty& level : std::span(kDifficulties).first(3)) {
    const GeneratedPuzzles made = generateUnder(GetParam(), DifficultyGoal{level.least, level.most}, 2);
    ASSERT_EQ(made.puzzles.size(), 2);
    for (std::size_t i = 0; i < 2; ++i) {
      CompiledRules rules(made.rules[i]);
      const HouseMap& map = rules.houseMap();
      EXPECT_EQ(rules.solver().search(Candidates::of(made.puzzles[i]), {.solutions = 2}).count, 1);
      const Rating rating = assessAgainst(map, made.puzzles[i], made.solutions[i]).rating;
      EXPECT_EQ(describeDifficulty(rating), level.name);
      EXPECT_EQ(assess(map, made.puzzles[i]).rating.tenths, rating.tenths);
      // The order of the steps does not matter.
      for (const int ceiling : {rating.tenths - 1, rating.tenths}) {
        Position position(map, made.puzzles[i]);
        EXPECT_EQ(fillWithin(position, ceiling, CellSet::all()), ceiling == rating.tenths)
            << rating.toString();
      }
    }
  }
  const GeneratedPuzzles minimal = generateUnder(GetParam(), std::nullopt, 1);
  CompiledRules rules(minimal.rules[0]);
  if (rules.houseMap().deductions() != nullptr)
    assessAgainst(rules.houseMap(), minimal.puzzles[0], minimal.solutions[0]);
}

INSTANTIATE_TEST_SUITE_P(Levels, EveryRule, ::testing::ValuesIn(listGeneratedRules()));

TEST(MarkSteps, ServeARuleThatOnlyFindsConflicts) {
  struct CornersDiffer final : Validator {
    std::string_view name() const override { return "corners"; }
    CellSet findConflicts(const Grid& grid) const override {
      const CellSet corners{{0, 0}, {8, 8}};
      return grid[Cell(0, 0)] != kBlank && grid[Cell(0, 0)] == grid[Cell(8, 8)] ? corners : CellSet();
    }
  };
  ValidationEngine engine = makeEngine({});
  engine.add(std::make_unique<CornersDiffer>());
  const Constraints constraints(engine);
  const HouseMap map(constraints);
  const Position position(map, Grid{{5}});
  EXPECT_THAT(describeHeadline(position, findEasiestStep(position).value()),
              StartsWith("r9c9<>5  mark combination: the rule corners "));
}

TEST(SmallSizes, HaveStepsThatKeepTheSolution) {
  for (const Shape shape : {Shape(2, 2), Shape(2, 3), Shape(3, 2), Shape(2, 4), Shape(4, 2)}) {
    const ShapedPuzzles made = ShapedGenerator(shape, {.seed = 4}).generate(0, 150);
    for (std::size_t i = 0; i < made.puzzles.size(); ++i)
      EXPECT_FALSE(
          assessAgainst(HouseMap::of(shape), made.puzzles[i], made.solutions[i]).rating.isLowerBound);
  }
}

TEST(SmallSizes, HaveThePublishedNumbersOfClasses) {
  for (const auto& [shape, classes] : {std::pair{Shape(2, 2), 2}, {Shape(2, 3), 49}, {Shape(3, 2), 49}}) {
    const GridList& grids = listReducedGrids(shape);
    std::set<std::string> forms;
    // Each class is among them many times over.
    for (std::size_t i = 0; i < grids.size(); i += grids.size() < 100 ? 1 : 5)
      forms.insert(findSmallCanonicalForm(grids[i]).toString());
    EXPECT_EQ(forms.size(), classes) << shape.name();
  }
}

TEST(SmallSizes, EquivalentPuzzlesHaveOneCanonicalForm) {
  Random random(5);
  for (const Shape shape : {Shape(2, 2), Shape(2, 3), Shape(3, 2)}) {
    const ShapedPuzzles made = ShapedGenerator(shape, {.seed = 5}).generate(0, 50);
    for (std::size_t i = 0; i < made.puzzles.size(); ++i) {
      ShapedGrid image{shape};
      Transformation(random, shape).apply(made.puzzles[i], image.digits.data());
      EXPECT_EQ(findSmallCanonicalForm(image), findSmallCanonicalForm(made.puzzles[i]));
    }
  }
}

}  // namespace
}  // namespace sudoku::test
