#include "pipeline/files/read/grid_scanner.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/constraints/faults.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/f_puzzles_link.hpp"
#include "pipeline/files/read/reply_scanner.hpp"
#include "pipeline/files/read/variant_notations.hpp"

namespace sudoku {
namespace {

/// Words that may be a grid.
struct CellRun {
  std::string_view text = {};
  /// Its characters without the separators.
  std::string cells = {};
  /// If that is what they are.
  std::optional<ShapedGrid> grid = {};
  bool isPencilled = false;
  bool hasBlank = false;
};

bool isWordCharacter(char c) {
  static constexpr auto kTable = [] {
    std::array<bool, 256> table{};
    for (int i = 0; i < 256; ++i)
      table[i] =
          isCellCharacter(static_cast<char>(i)) || isLetter(static_cast<char>(i)) || i >= 0x80 || i == 0;
    return table;
  }();
  return kTable[static_cast<unsigned char>(c)];
}

ScannedText damagedGrid(std::string why, std::size_t cells, const Notation& notation) {
  const double fullness = static_cast<double>(cells) / static_cast<double>(notation.cellCount());
  // A time stamp or an id has as many digits as a small grid.
  return ScannedText::damaged(std::move(why), notation.side() <= 6 ? std::min(fullness, 0.5) : fullness);
}
std::string describeCount(std::size_t cells, const Notation& notation) {
  return fmt::format("{} cells, expected {}{}", cells, notation.cellCount(), suggestShape(cells, notation));
}

ShapedGrid gridOfCells(std::string_view cells, const Notation& notation) {
  ShapedGrid grid{notation.shape()};
  std::ranges::transform(cells, grid.digits.begin(), [&](char c) { return notation.digitOf(c); });
  return grid;
}

/// Empty at the end.
[[gnu::always_inline]] inline std::string_view takeWord(std::string_view& text) {
  // HoDoKu marks the digits that were placed later with a plus.
  const auto isInWord = [&](std::size_t at) {
    return isWordCharacter(text[at]) || (text[at] == '+' && at + 1 < text.size() && isDigit(text[at + 1]));
  };
  while (!text.empty() && !isInWord(0)) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && isInWord(size)) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

CellRun join(std::string_view words, const Notation& notation) {
  CellRun run{words, std::string(words)};
  std::string& cells = run.cells;
  std::erase_if(cells, [](char c) { return !isWordCharacter(c); });
  if (cells.size() == notation.cellCount() && isAllCells(cells, notation))
    run.grid = gridOfCells(cells, notation);
  run.isPencilled = notation.isClassic() && cells.size() == kPencilMarkPlaces && isAllCells(cells, notation);
  run.hasBlank = !std::ranges::all_of(cells, [&](char c) { return notation.isSymbol(c); });
  return run;
}

std::vector<CellRun> findRuns(std::string_view text, const Notation& notation) {
  const std::size_t side = notation.side();
  std::vector<CellRun> runs;
  // Three show that there is more than a puzzle and its solution.
  while (runs.size() < 3) {
    std::string_view ahead = text;
    const std::string_view first = takeWord(ahead);
    const std::size_t size = first.size();
    if (size == 0) break;
    const auto isGroup = [&](std::string_view word) {
      return word.size() == size && (size == 1 ? notation.isCell(word[0]) : isAllCells(word, notation));
    };
    // Part of a row, or some whole ones.
    const bool fitsRows =
        side % size == 0 || (size % side == 0 && size < side * side && side * side % size == 0);
    std::size_t count = 1;
    for (std::string_view rest = ahead; fitsRows && isGroup(first) && isGroup(takeWord(rest)); ahead = rest)
      ++count;
    if (count * size == 2 * notation.cellCount() && count > 1) {
      count /= 2;
      ahead = text;
      for (std::size_t i = 0; i < count; ++i) takeWord(ahead);
    }
    text = ahead;

    if (count * size >= suspiciousCells(notation)) {
      CellRun run = join({first.data(), text.data()}, notation);
      const std::size_t length = run.cells.size();
      // Letters that look like cells, such as O for 0, can make up most of a puzzle; those of a hash cannot.
      const auto lookalikes = static_cast<std::size_t>(
          std::ranges::count_if(run.cells, [](char c) { return c == 'O' || c == 'o' || !isAscii(c); }));
      const std::size_t cells = countCells(run.cells, notation);
      // A ruler has no commas or rows, as a grid of nothing but blanks may.
      const bool mayBeRuler = !contains(run.text, ',') && !contains(run.text, '\n');
      if (10 * (cells + lookalikes) >= 9 * length && cells > 0 &&
          !(mayBeRuler && isRuler(run.cells, notation)))
        runs.push_back(std::move(run));
    }
  }
  return runs;
}

std::string describeSize(std::string_view cells, const Notation& notation) {
  const std::size_t expected = notation.cellCount();
  if (notation.isClassic() && cells.size() > kPencilMarkPlaces - kCellCount &&
      cells.size() < kPencilMarkPlaces + kCellCount)
    return fmt::format("{} places, but pencil marks have 729", cells.size());
  std::string problem = describeCount(cells.size(), notation);
  if (cells.size() < expected && 4 * cells.size() >= 3 * expected && cells[0] != '0' &&
      contains(cells, '0') && std::ranges::all_of(cells, isDigit)) {
    problem += "; if it was stored as a number, its leading zeros were lost";
  } else if (cells.size() == 2 * expected) {
    problem += "; a line end may be missing between two puzzles";
  }
  return problem;
}

ScannedText describeDamage(const CellRun& run, std::string_view text, const Notation& notation) {
  const auto foreign = std::ranges::find_if_not(run.cells, [&](char c) { return notation.isCell(c); });
  if (foreign == run.cells.end())
    return damagedGrid(describeSize(run.cells, notation), run.cells.size(), notation);
  const std::size_t at = text.find(*foreign, run.text.data() - text.data());
  return damagedGrid(fmt::format("{} in column {} is not a cell", describeCharacter(text.substr(at)), at + 1),
                     run.cells.size(), notation);
}

/// Such as 3.0206E+78, with a point or a comma.
bool isHugeNumber(std::string_view text, const Notation& notation) {
  const std::size_t mark = text.find_first_of("eE");
  if (mark == 0 || mark == std::string_view::npos || text.find_first_not_of("0123456789.,") != mark)
    return false;
  std::string_view exponent = text.substr(mark + 1);
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  return parseNumber<int>(exponent.substr(0, exponent.find_first_not_of("0123456789"))).value_or(0) >=
         std::min(notation.shape().cellCount() / 2, 40);
}

/// 81 characters, in which a space is a blank.
bool hasSpacesForBlanks(std::string_view text) {
  while (text.ends_with('\r')) text.remove_suffix(1);
  return text.size() == kCellCount && consistsOf(text, " 123456789") && contains(trim(text), "  ");
}

ScannedText scanWithoutRun(std::string_view text, const Notation& notation) {
  if (notation.isClassic() && hasSpacesForBlanks(text))
    return {ScannedText::Kind::Puzzle, gridOfCells(text.substr(0, kCellCount), notation)};
  text = trim(text);
  if (const auto status = failureNamed(text.substr(0, text.find_first_of(" \t")))) {
    return {.kind = ScannedText::Kind::Failure,
            .status = *status,
            .problem = fmt::format("failed in an earlier step: {}", nameOf(*status))};
  }
  if (isHugeNumber(text, notation)) {
    return ScannedText::damaged(fmt::format(
        "a spreadsheet turned the puzzle into a number, {}; import the column as text", excerpt(text)));
  }
  const std::size_t cells = countCells(text, notation);
  const bool onlyCells =
      std::ranges::none_of(text, [&](char c) { return isLetter(c) && !notation.isCell(c); });
  if (cells >= std::min<std::size_t>(20, suspiciousCells(notation)) && onlyCells &&
      !isRuler(text, notation)) {
    const auto stray = std::ranges::find_if(text, [&](char c) { return isDigit(c) && !notation.isCell(c); });
    // Digits that are too high may be those of a larger grid.
    const auto written = static_cast<std::size_t>(std::ranges::count_if(text, isCellCharacter));
    const bool isLarger = written > notation.cellCount() && !suggestShape(written, notation).empty();
    return damagedGrid(
        stray != text.end() && isLarger ? describeCount(written, notation)
        : stray != text.end()           ? fmt::format("'{}' is not a cell of {}", *stray, notation.describe())
        : cells == notation.cellCount() ? fmt::format("{} cells, but in groups of unequal length", cells)
                                        : describeCount(cells, notation),
        cells, notation);
  }
  if (text.empty()) return ScannedText::missing();
  if (isLink(text))
    return {.problem = "this link holds no puzzle; if it is a short one, open it and copy the full link"};
  if (notation.isClassic() && hasLettersForDigits(text))
    return {.problem = "letters stand for the digits, which is not supported; write 1 to 9"};
  return {.problem = cells == text.size() ? describeCount(cells, notation) : "no puzzle in " + excerpt(text)};
}

std::string textAround(std::string_view text, std::span<const CellRun> runs) {
  std::string note;
  const auto add = [&](std::string_view part) {
    constexpr std::string_view kPunctuation = " \t\r\n,;:|#\"'=[]()";
    const std::size_t first = part.find_first_not_of(kPunctuation);
    if (first == std::string_view::npos) return;
    part = trim(part.substr(first));
    note.append(note.empty() ? "" : " ").append(part.substr(0, part.find_last_not_of(" \t,;:|") + 1));
  };
  const char* next = text.data();
  for (const CellRun& run : runs) {
    add({next, run.text.data()});
    next = run.text.data() + run.text.size();
  }
  add({next, text.data() + text.size()});
  return note;
}

/// Cells that are numbers of more than one character, as NumPy writes them: one grid, or two.
std::optional<ScannedText> scanNumbers(std::string_view text, const Notation& notation) {
  const auto words =
      splitWhere(text.substr(0, kLongestGridText), [](char c) { return contains(" \t\r\n,;[]", c); });
  const std::size_t size = notation.cellCount();
  const auto isLongCell = [&](std::string_view word) {
    return word.size() > 1 && parseLoneCell(word, notation);
  };
  if (words.size() < suspiciousCells(notation) || std::ranges::none_of(words, isLongCell))
    return std::nullopt;
  if (words.size() != 2 * size) {
    ScannedText scanned = scanCells(words, notation);
    return scanned.looksLikeGrid() ? std::optional(scanned) : std::nullopt;
  }
  ScannedText first = scanCells(std::span(words).first(size), notation);
  const ScannedText second = scanCells(std::span(words).last(size), notation);
  if (!first.isPuzzle()) return first;
  if (!second.isCompleteGrid() || first.isCompleteGrid())
    return second.isPuzzle() ? ScannedText::damaged("more than one puzzle on a line") : second;
  first.solution = second.puzzle;
  return first;
}

/// Whether it is a solution with some gaps, rather than another puzzle.
bool fillsIn(const CellRun& run, GridView puzzle) {
  return run.grid && keepsGivens(*run.grid, puzzle) &&
         run.grid->clueCount() > std::max(puzzle.clueCount(), puzzle.size() * 4 / 5);
}

ScannedText scanWords(std::string_view text, const Notation& notation) {
  const std::vector<CellRun> runs = findRuns(text, notation);
  if (runs.empty()) return scanWithoutRun(text, notation);
  const CellRun& first = runs[0];
  if (runs.size() == 2 && runs[1].isPencilled && first.grid && !first.hasBlank) {
    ScannedText scanned = scanPencilMarks(runs[1].cells);
    scanned.solution = first.grid;
    scanned.note = textAround(text, runs);
    return scanned;
  }
  ScannedText scanned = first.isPencilled ? scanPencilMarks(first.cells)
                        : first.grid      ? ScannedText{ScannedText::Kind::Puzzle, *first.grid}
                                          : describeDamage(first, text, notation);
  if (!scanned.isPuzzle()) return scanned;
  scanned.note = textAround(text, runs);
  if (runs.size() == 1) return scanned;

  const CellRun& second = runs[1];
  const bool isPair = runs.size() == 2 && second.grid;
  const bool solvesMarks = isPair && scanned.rules && !second.hasBlank;
  if (isPair && scanned.isCompleteGrid() && !scanned.rules && keepsGivens(scanned.puzzle, *second.grid)) {
    scanned.solution = std::exchange(scanned.puzzle, *second.grid);
  } else if (!solvesMarks && (runs.size() > 2 || (second.hasBlank && !fillsIn(second, scanned.puzzle)) ||
                              scanned.isCompleteGrid())) {
    return second.grid || second.isPencilled ? ScannedText::damaged("more than one puzzle on a line")
                                             : describeDamage(second, text, notation);
  } else if (second.grid) {
    scanned.solution = second.grid;
  } else {
    scanned.solutionProblem = describeSize(second.cells, notation);
  }
  return scanned;
}

}  // namespace

ScannedText scanForGrid(std::string_view text, const Notation& notation) {
  if (text.size() == notation.cellCount()) {
    ScannedText scanned{ScannedText::Kind::Puzzle, {notation.shape()}};
    if (notation.decode(text.data(), scanned.puzzle.digits.data())) return scanned;
  }
  return notation.isOfAnswers() ? scanReply(text, notation) : scanPlainText(text, notation);
}

ScannedText scanPlainText(std::string_view text, const Notation& notation) {
  if (text.size() == kPencilMarkPlaces && notation.isClassic()) {
    if (ScannedText scanned = scanPencilMarks(text); scanned.isPuzzle()) return scanned;
  }

  std::string storage;
  text = toPlainText(text, storage);
  // Numbers such as 01 and 12 would also pass for groups of two cells.
  if (auto numbers = notation.side() > 9 ? scanNumbers(text, notation) : std::nullopt;
      numbers && numbers->isPuzzle())
    return std::move(*numbers);
  if (const std::string_view killer = findKillerString(text); !killer.empty() && notation.isClassic()) {
    ScannedText scanned = scanVariant([&] { return readKillerString(killer); });
    scanned.note = textAround(text, std::array{CellRun{killer}});
    const ScannedText rest = scanWords(scanned.note, notation);
    if (!scanned.isPuzzle() || !(rest.looksLikeGrid() || !findKillerString(scanned.note).empty()))
      return scanned;
    if (!rest.isCompleteGrid()) return ScannedText::damaged("more than one puzzle on a line");
    scanned.solution = rest.puzzle;
    scanned.note = rest.note;
    return scanned;
  }
  ScannedText scanned = scanWords(text, notation);
  if (!scanned.isPuzzle()) {
    if (std::optional<ScannedText> linked = scanLink(text)) return std::move(*linked);
    // A first line such as "9 9" gives the size.
    std::string_view body = text;
    if (contains(text, '\n') && trim(takeLine(body)) == fmt::format("{0} {0}", notation.side()))
      return scanWords(body, notation);
  }
  if (scanned.isPuzzle() && std::ranges::any_of(kRulesKeys, [&](std::string_view key) {
        return contains(scanned.note, fmt::format("{}\":", key));
      }))
    return ScannedText::damaged("JSON with rules stands inside other text; give it a line of its own");
  if (scanned.isPuzzle() || text.size() < 2 * suspiciousCells(notation)) return scanned;
  return scanNumbers(text, notation).value_or(scanned);
}

ScannedText scanCells(std::span<const std::string_view> cells, const Notation& notation) {
  const std::size_t size = notation.cellCount();
  ScannedText scanned{ScannedText::Kind::Puzzle, {notation.shape()}};
  std::optional<std::size_t> firstWrong;
  std::size_t good = 0;
  bool hasZero = false;
  bool hasMinusOne = false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::optional<Digit> digit = parseLoneCell(cells[i], notation);
    if (notation.isOfAnswers() && cells.size() == size && (!digit || isMinusOne(cells[i])) &&
        parseNumber<double>(trim(cells[i]))) {
      scanned.noDigits += static_cast<char>(i);
      ++good;
      continue;
    }
    if (!digit && !firstWrong) firstWrong = i;
    if (!digit) continue;
    ++good;
    if (i < size) scanned.puzzle.digits[i] = *digit;
    hasZero |= *digit == kBlank && trim(cells[i]).starts_with('0');
    hasMinusOne |= *digit == kBlank && isMinusOne(cells[i]);
  }
  if (cells.size() != size) {
    scanned = damagedGrid(describeCount(cells.size(), notation), cells.size(), notation);
  } else if (firstWrong) {
    scanned = ScannedText::damaged(fmt::format("{} in {} is not a cell", excerpt(cells[*firstWrong]),
                                               nameOfCell(notation.shape(), static_cast<int>(*firstWrong))));
  } else if (hasZero && hasMinusOne) {
    scanned = ScannedText::damaged(std::string(kTwoBlanksProblem));
  }
  // A list of other numbers, or of words.
  if (4 * good < 3 * cells.size() || cells.size() < std::min<std::size_t>(20, suspiciousCells(notation)) ||
      cells.size() > 3 * size + 13)
    scanned.kind = ScannedText::Kind::Nothing;
  return scanned;
}

}  // namespace sudoku
