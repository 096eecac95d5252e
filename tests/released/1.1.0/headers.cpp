// Uses every name that 1.1.0 added to the installed headers, and exits with the number of checks that fail.

#include <algorithm>
#include <iostream>
#include <set>
#include <stdexcept>
#include <sudoku/canonical.hpp>
#include <sudoku/enumerate.hpp>
#include <sudoku/minimize.hpp>
#include <sudoku/rate.hpp>
#include <sudoku/rules.hpp>
#include <sudoku/shape.hpp>
#include <sudoku/shaped.hpp>

namespace {

using namespace sudoku;

constexpr std::string_view kPuzzleText =
    ".7....1..9....1..742........5..2...43...5...8294....658.............2.9....9.734.";
constexpr std::string_view kSolutionText =
    "675894123983261457421375689158726934367459218294138765849613572736542891512987346";
constexpr std::string_view kCanonicalText =
    "........1.....2.34.35..........2...6578..4...9......1715.34....3.67.18..7........";
constexpr std::string_view kSmallPuzzleText = "..3.6....5..2.61........4....26...1.";
constexpr std::string_view kSmallSolutionText = "523461164523246135315246431652652314";

/// Without its first given, the puzzle has six solutions.
Grid loosePuzzle() {
  Grid grid = *Grid::parse(kPuzzleText);
  grid[Cell(1)] = kBlank;
  return grid;
}

template <class Call>
bool isRefused(Call call) {
  try {
    call();
  } catch (const std::invalid_argument&) {
    return true;
  }
  return false;
}

bool marksWork() {
  const Mark sum{.rule = "little-killer", .cells = {Cell(0, 1), Cell(1, 0)}, .values = {16}};
  const RuleSet rules{.marks = {sum}};
  const RuleSet positional{{}, {}, {}, {Mark{sum.rule, sum.cells, sum.values}}, std::nullopt};
  Grid solution;
  const SearchResult result = solve(loosePuzzle(), makeEngine(rules), {.solutions = 2}, &solution);
  return rules == positional && !rules.isClassic() && Mark{"arrow"} < sum && result.count == 1 &&
         solution.toString() == kSolutionText && isRefused([] { makeEngine({.marks = {Mark{"thermo"}}}); });
}

bool pencilMarksWork() {
  static_assert(std::is_same_v<PencilMarks, std::array<std::uint16_t, 81>>);
  PencilMarks allowed;
  allowed.fill(0x1ff);
  allowed[1] = 1 << 6;
  const RuleSet rules{.pencilMarks = allowed};
  Grid solution;
  const SearchResult result = solve(loosePuzzle(), makeEngine(rules), {.solutions = 2}, &solution);
  return !rules.isClassic() && result.count == 1 && solution.toString() == kSolutionText &&
         rate(loosePuzzle(), rules).has_value();
}

bool canonicalFormsWork() { return canonicalForm(*Grid::parse(kPuzzleText)).toString() == kCanonicalText; }

bool enumeratingWorks() {
  std::set<std::string> seen;
  const std::function<void(const Grid&)> visit = [&](const Grid& grid) { seen.insert(grid.toString()); };
  const ValidationEngine rules = makeEngine({.marks = {Mark{"odd", {Cell(1)}}}});
  const SearchResult all = enumerate(loosePuzzle(), visit);
  return all.count == 6 && !all.gaveUp && enumerate(loosePuzzle(), visit, {.solutions = 4}).count == 4 &&
         enumerate(loosePuzzle(), visit, {.solutions = kNoLimit}, &rules).count == 1 && seen.size() == 6 &&
         seen.contains(std::string(kSolutionText));
}

bool isMinimal(const Grid& puzzle, const ValidationEngine& rules) {
  const auto isUnique = [&](const Grid& grid) { return solve(grid, rules, {.solutions = 2}).count == 1; };
  for (const Cell cell : CellSet::all()) {
    Grid fewer = puzzle;
    fewer[cell] = kBlank;
    if (fewer != puzzle && isUnique(fewer)) return false;
  }
  return isUnique(puzzle);
}

bool minimizingWorks() {
  const Grid grid = *Grid::parse(kSolutionText);
  const ValidationEngine rules = makeEngine({.marks = {Mark{"odd", {Cell(1), Cell(2), Cell(4)}}}});
  const std::optional<Grid> puzzle = minimize(grid);
  return isMinimal(*puzzle, makeEngine({})) && minimize(grid, 0) == puzzle && minimize(grid, 1) != puzzle &&
         isMinimal(*minimize(grid, 1, &rules), rules) && !minimize(loosePuzzle());
}

bool shapesWork() {
  constexpr Shape kClassic;
  static_assert(Shape::kMostSide == 16 && Shape::kMostCells == 256 && kClassic.isClassic());
  static_assert(kClassic.boxHeight() == 3 && kClassic.boxWidth() == 3);
  static_assert(kClassic.side() == 9 && kClassic.cellCount() == 81);
  const Shape tall(3, 2);
  return tall.boxHeight() == 3 && tall.boxWidth() == 2 && !tall.isClassic() && tall.name() == "6x6:3x2" &&
         Shape::parse("6x6:3x2") == tall && Shape::parse("6x6") == Shape(2, 3) &&
         Shape(3, 4).name() == "12x12" && !Shape::parse("7x7") && isRefused([] { return Shape(1, 4); });
}

bool shapedGridsWork() {
  const ShapedGrid grid = *ShapedGrid::parse(Shape(2, 3), kSmallPuzzleText);
  const auto& [shape, digits] = grid;
  const ShapedGrid large{.shape = Shape(4, 4), .digits = {16, 10}};
  return shape.side() == 6 && digits[2] == 3 && digits.size() == 256 && grid.clueCount() == 10 &&
         !grid.isComplete() && grid.toString() == kSmallPuzzleText && large.toString().starts_with("GA.") &&
         grid != ShapedGrid{} && !ShapedGrid::parse(Shape(2, 2), kSmallPuzzleText);
}

bool solvingShapesWorks() {
  const Shape shape(2, 3);
  std::vector<Digit> puzzles(72);
  std::copy_n(ShapedGrid::parse(shape, kSmallPuzzleText)->digits.begin(), 36, puzzles.begin());
  std::vector<SearchResult> results(2);
  std::vector<Digit> solutions(72);
  solveShaped(shape, puzzles, {.solutions = 2}, results, solutions);
  solveShaped(shape, puzzles, {.solutions = 3}, results);
  ShapedGrid first{shape};
  std::copy_n(solutions.begin(), 36, first.digits.begin());
  puzzles[0] = 7;
  return first.toString() == kSmallSolutionText && results[0].count == 1 && results[1].count == 3 &&
         isRefused([&] { solveShaped(shape, puzzles, {}, results); });
}

bool derivingShapesWorks() {
  std::set<std::string> seen;
  const auto visit = [&](const ShapedGrid& grid) { seen.insert(grid.toString()); };
  const ShapedGrid empty{Shape(2, 2)};
  const ShapedGrid grid = *ShapedGrid::parse(Shape(2, 3), kSmallSolutionText);
  const std::optional<ShapedGrid> puzzle = minimizeShaped(grid, 1);
  return enumerateShaped(empty, visit).count == 288 && seen.size() == 288 &&
         enumerateShaped(empty, visit, {.solutions = 5}).count == 5 && !minimizeShaped(empty) &&
         puzzle->clueCount() < 18 && enumerateShaped(*puzzle, visit).count == 1 &&
         seen.contains(grid.toString());
}

bool generatingShapesWorks() {
  const Shape shape(4, 2);
  const GenerateOptions options{.seed = 1, .clues = Range{30, 30}};
  const ShapedPuzzle second = generateShaped(shape, options, 1, 1).at(0);
  const auto& [puzzle, solution] = second;
  return generateShaped(shape, options, 2).at(1).puzzle == puzzle && puzzle.shape == shape &&
         puzzle.clueCount() == 30 && solution.isComplete() && second.solution.shape == shape;
}

}  // namespace

int main() {
  int number = 0;
  int failed = 0;
  for (const auto works :
       {marksWork, pencilMarksWork, canonicalFormsWork, enumeratingWorks, minimizingWorks, shapesWork,
        shapedGridsWork, solvingShapesWorks, derivingShapesWorks, generatingShapesWorks}) {
    ++number;
    if (works()) continue;
    std::cerr << "check " << number << " failed\n";
    ++failed;
  }
  return failed;
}
