#include "pipeline/files/read/notation_choice.hpp"

#include <fmt/ranges.h>

#include <bit>

#include "engine/constraints/faults.hpp"
#include "engine/solver/searcher.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr std::string_view kFromZero = "0123456789ABCDEF";
constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOP";

std::span<const Digit> digitsOf(const GridList& grids) { return grids.digits(0, grids.size()); }

struct Reading {
  Notation notation;
  Trial trial;
  /// Its zeros may as well be blanks.
  bool isInDoubt = false;
};

/// Where the highest of the usual symbols is rare or missing, the zeros tell which are meant.
Reading readInBestSymbols(Shape shape, std::string_view symbols, std::string_view sample,
                          const TryReading& read) {
  const auto readIn = [&](std::string_view some) {
    const Notation notation(shape, some);
    return Reading{notation, read(sample, notation)};
  };
  Reading usual = readIn(symbols);
  if (!symbols.empty() || shape.side() < 10) return usual;
  const std::size_t found = usual.trial.puzzles.size();
  if (Reading letters = readIn(kLetters); letters.trial.puzzles.size() > found) return letters;

  Reading fromZero = readIn(kFromZero);
  const GridList& grids = fromZero.trial.puzzles;
  // In an array of numbers, symbols make no difference.
  if (std::ranges::equal(digitsOf(grids), digitsOf(usual.trial.puzzles)) &&
      std::ranges::equal(digitsOf(fromZero.trial.solutions), digitsOf(usual.trial.solutions)))
    return usual;
  const auto zeros = static_cast<std::size_t>(std::ranges::count(digitsOf(grids), 1));
  const auto holds = [](const Trial& trial, int digit) {
    return std::ranges::count(digitsOf(trial.solutions), digit) > 0;
  };
  const bool hasZeros = zeros > 0 || holds(fromZero.trial, 1);
  const bool solutionsSayOtherwise = 2 * fromZero.trial.solutions.size() < usual.trial.solutions.size();
  if (2 * grids.size() < found || !hasZeros || zeros > 2 * grids.size() * shape.side() ||
      solutionsSayOtherwise)
    return usual;
  fromZero.isInDoubt = std::ranges::count(digitsOf(grids), kBlank) == 0;
  return fromZero;
}

/// In lower case if the sample's letters are.
Notation inCaseOf(std::string_view sample, const Reading& reading) {
  const Notation& notation = reading.notation;
  const std::span<const Digit> digits = digitsOf(reading.trial.puzzles);
  const auto inGrids =
      std::ranges::count_if(digits, [&](Digit digit) { return isLetter(notation.characterOf(digit)); });
  const auto capitals =
      std::ranges::count_if(sample, [&](char c) { return c >= 'A' && c <= 'Z' && notation.isSymbol(c); });
  // Each letter is counted by itself, since cells written as numbers, such as 1.2e+01, bring many of one.
  const auto occursOftenEnough = [&](char symbol) {
    return !isLetter(symbol) ||
           std::ranges::count(sample, symbol) >= std::ranges::count(digits, notation.digitOf(symbol));
  };
  const std::string lower = toLower(notation.symbols());
  return capitals < inGrids && std::ranges::all_of(lower, occursOftenEnough)
             ? Notation(notation.shape(), lower)
             : notation;
}

/// How well the first puzzles fit boxes that lie in one way.
struct Fit {
  int withoutRepeats = 0;
  int unique = 0;
  int solvable = 0;
  /// Those that a piece of a 9x9 puzzle would hardly be: unique, or with many givens.
  int convincing = 0;
  int tried = 0;

  auto operator<=>(const Fit&) const = default;
};

Fit findFit(const GridList& puzzles, Shape shape) {
  constexpr std::size_t kEnough = 16;
  Fit fit;
  for (std::size_t i = 0; i < std::min(puzzles.size(), kEnough); ++i, ++fit.tried) {
    const GridView puzzle(shape, puzzles[i].begin());
    if (!hasNoRepeats(puzzle)) continue;
    ++fit.withoutRepeats;
    // On large grids the repeats are enough to tell.
    const std::uint64_t count =
        shape.side() > 12 ? 0 : Searcher{nullptr, {.guesses = 200}, shape}.search(puzzle, 2).count;
    fit.unique += count == 1 ? 1 : 0;
    fit.solvable += count > 0 ? 1 : 0;
    fit.convincing += count == 1 || 3 * puzzle.clueCount() > puzzle.size() ? 1 : 0;
  }
  return fit;
}

/// The shape of the puzzles, unless they could be something else.
std::optional<Shape> recognise(const GridList& puzzles) {
  const int side = puzzles.shape().side();
  unsigned used = 0;
  for (const Digit digit : digitsOf(puzzles)) used |= ShapedCandidates::only(digit);
  if ((side < 12 && std::popcount(used) < side - 1) || (side > 9 && used >> 9 == 0)) return std::nullopt;
  std::optional<Shape> best;
  Fit bestFit;
  for (const Shape shape : shapesWithSide(side)) {
    if (const Fit fit = findFit(puzzles, shape); fit > bestFit)
      std::tie(best, bestFit) = std::pair(shape, fit);
  }
  return side >= 12 || 2 * bestFit.convincing >= bestFit.tried ? best : std::nullopt;
}

NotationChoice settle(Shape shape, std::string_view sample, const Reading& reading,
                      const NotationWish& wish) {
  if (reading.isInDoubt) {
    throw Error(
        "it does not show whether 0 is a digit or a blank; use --symbols {} if it is a digit, or --symbols "
        "{} if it is a blank",
        kFromZero.substr(0, shape.side()), kStandardSymbols.substr(0, shape.side()));
  }
  NotationChoice choice{
      Notation(shape, wish.symbols.empty() ? inCaseOf(sample, reading).symbols() : wish.symbols)};
  if (wish.shape) return choice;
  if (shape.boxHeight() != shape.boxWidth()) {
    choice.note =
        formatMessage("read as {0}x{0} with boxes {1} high and {2} wide; --shape {0}x{0}:{2}x{1} turns them",
                      shape.side(), shape.boxHeight(), shape.boxWidth());
  } else if (shape.side() == 4 && reading.trial.puzzles.size() == 1) {
    choice.note = "read as 4x4";
  }
  return choice;
}

}  // namespace

Trial::Trial(const Records& records) : puzzles(records.notation().shape()), solutions(puzzles) {
  for (std::size_t index = 0; index < records.size(); ++index) {
    const Record& record = records.records()[index];
    if (!isFailure(record.status)) puzzles.add(records.puzzles()[index]);
    if (const GridView solution = records.statedSolutionOf(record)) solutions.add(solution);
    malformed += record.status == Status::Malformed ? 1 : 0;
  }
}

std::optional<Notation> settledNotation(const NotationWish& wish) {
  if (!wish.shape || (wish.shape->side() > 9 && wish.symbols.empty())) return std::nullopt;
  return Notation(*wish.shape, wish.symbols);
}

NotationChoice chooseNotation(const NotationWish& wish, std::string_view sample, const TryReading& read) {
  if (wish.shape) return settle(*wish.shape, sample, readInBestSymbols(*wish.shape, {}, sample, read), wish);
  if (wish.symbols.empty() && !read(sample, {}).puzzles.empty()) return {};

  std::vector<std::string> found;
  for (const int side : {4, 6, 16, 8, 12, 10, 14, 15}) {
    if (!wish.symbols.empty() && std::ssize(wish.symbols) != side) continue;
    const Reading reading = readInBestSymbols(shapesWithSide(side).front(), wish.symbols, sample, read);
    const std::optional<Shape> shape = recognise(reading.trial.puzzles);
    if (!wish.symbols.empty() || (shape && reading.trial.puzzles.size() > reading.trial.malformed))
      return settle(shape.value_or(reading.notation.shape()), sample, reading, wish);
    if (shape) found.push_back(fmt::format("{0}x{0}", side));
  }
  if (found.size() > 1)
    throw Error(
        "this holds grids of several sizes ({}), but an input has one shape; split it, or choose with "
        "--shape",
        fmt::join(found, ", "));
  return {};
}

}  // namespace sudoku
