// Uses every name in the installed headers of 1.0.0, and exits with the number of checks that fail.

#include <iostream>
#include <sudoku/cell.hpp>
#include <sudoku/generate.hpp>
#include <sudoku/grid.hpp>
#include <sudoku/rate.hpp>
#include <sudoku/rules.hpp>
#include <sudoku/solve.hpp>
#include <sudoku/validation_engine.hpp>
#include <sudoku/validator.hpp>
#include <utility>

namespace {

using namespace sudoku;

constexpr std::string_view kPuzzleText =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
constexpr std::string_view kSolutionText =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";

class NoFourInTheCorner final : public Validator {
 public:
  std::string_view name() const override { return "no-four"; }
  CellSet findConflicts(const Grid& grid) const override {
    return grid[Cell()] == 4 ? CellSet{Cell()} : CellSet();
  }
};

bool cellsWork() {
  constexpr Cell kCell(2, 4);
  static_assert(kCellCount == 81 && kCell.index() == 22 && kCell.row() == 2 && kCell.column() == 4);
  static_assert(kCell.box() == 1 && kCell == Cell(22) && Cell() < kCell);
  return kCell.name() == "r3c5";
}

bool cellSetsWork() {
  constexpr CellSet kTwo{Cell(0), Cell(64)};
  static_assert(CellSet::fromWords(1, 1) == kTwo && CellSet::all().size() == 81 && CellSet().empty());
  static_assert(kTwo.hasSeveral() && kTwo.contains(Cell(64)) && CellSet::all().contains(kTwo));
  static_assert(kTwo.meets(kTwo) && kTwo.withoutFirst().first() == Cell(64));
  static_assert((kTwo | kTwo) == (kTwo & CellSet::all()) && (kTwo - kTwo).empty());

  CellSet cells = CellSet::where([](Cell cell) { return cell.row() == 0; });
  cells.insert(Cell(80));
  cells.erase(Cell(1));
  cells |= kTwo;
  cells -= CellSet{Cell(2)};
  cells &= CellSet::all();
  CellSet::Iterator next = cells.begin();
  static_assert(std::is_same_v<std::iterator_traits<CellSet::Iterator>::value_type, Cell>);
  const Cell first = *next++;
  return first == Cell(0) && *++next == Cell(4) && std::distance(cells.begin(), CellSet::end()) == 9;
}

bool gridsWork() {
  Grid grid = *Grid::parse(kPuzzleText);
  const Digit blank = std::as_const(grid)[Cell(0)];
  grid[Cell(0)] = 4;
  const auto& [digits] = grid;
  return blank == kBlank && digits[0] == 4 && grid.digits.size() == 81 && grid.clueCount() == 33 &&
         !grid.isComplete() && grid.toString().starts_with("4.3") && grid != Grid{} && !Grid::parse("12");
}

bool solvingWorks() {
  const std::vector<Grid> puzzles = {*Grid::parse(kPuzzleText), Grid{}};
  std::vector<SearchResult> results(2);
  std::vector<Grid> solutions(2);
  solveBatch(puzzles, SearchLimits{.solutions = 2, .guesses = kNoLimit, .stop = {}}, results, solutions);
  solveBatch(puzzles, {3, 1000}, results);
  Grid solution;
  const SearchResult one = solve(puzzles[0], makeEngine({}), {}, &solution);
  return solutions[0].toString() == kSolutionText && results[1].count == 3 && results[1].guesses > 0 &&
         !one.gaveUp && solution == solutions[0] && solve({}, makeEngine({}), {}).count == 1;
}

bool rulesWork() {
  Regions rows;
  for (int row = 0; row < 9; ++row) rows[row] = CellSet::where([&](Cell cell) { return cell.row() == row; });
  const Cage cage{.cells = {Cell(0), Cell(1)}, .sum = 12};
  const RuleSet rules{.names = {"anti-king"}, .regions = rows, .cages = {cage}};
  const RuleSet positional{{"anti-king"}, rows, {Cage{cage.cells, cage.sum}}};

  ValidationEngine engine;
  engine.add(std::make_unique<NoFourInTheCorner>());
  const Conflicts conflicts = engine.runAll(*Grid::parse(kSolutionText));
  const Conflicts::BrokenRule& broken = conflicts.rules.at(0);
  return rules == positional && !rules.isClassic() && makeEngine(rules).runAll({}).empty() &&
         broken.name == "no-four" && broken.cells == conflicts.cells && !engine.canPlace({}, Cell(), 4) &&
         engine.validators()[0]->name() == "no-four";
}

bool ratingWorks() {
  const Rating rating = *rate(*Grid::parse(kPuzzleText));
  const Rating bound{.tenths = 90, .isLowerBound = true, .technique = "beyond"};
  return rating.tenths == 12 && !rating.isLowerBound && rating.technique == "hidden-single" &&
         rating.difficulty() == "easy" && bound.toString() == "9.0+" &&
         Rating{42, false, "xy-wing"}.toString() == "4.2" && !rate({}, RuleSet{});
}

bool generatingWorks() {
  const Range clues{.least = 30, .most = 32};
  const GenerateOptions options{
      .seed = 1, .clues = clues, .symmetry = "flip", .rating = Range{10, 24}, .rules = nullptr};
  const GeneratedPuzzle second = generate(options, 1, 1).at(0);
  return generate(options, 2).at(1).puzzle == second.puzzle && clues.contains(second.puzzle.clueCount()) &&
         second.solution.isComplete();
}

}  // namespace

int main() {
  int number = 0;
  int failed = 0;
  for (const auto works :
       {cellsWork, cellSetsWork, gridsWork, solvingWorks, rulesWork, ratingWorks, generatingWorks}) {
    ++number;
    if (works()) continue;
    std::cerr << "check " << number << " failed\n";
    ++failed;
  }
  return failed;
}
