#include "pipeline/files/read/grid_scanner.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/constraints/classic.hpp"
#include "engine/core/grid_text.hpp"
#include "pipeline/files/read/cell_text.hpp"

namespace sudoku {
namespace {

/// Words that may be a grid.
struct Stretch {
  std::string_view text;
  /// Its characters without the separators.
  std::string cells;

  bool isGrid() const { return cells.size() == kCellCount && std::ranges::all_of(cells, isCellCharacter); }
  bool isPencilled() const {
    return cells.size() == kPencilMarkPlaces && std::ranges::all_of(cells, isCellCharacter);
  }
  bool hasBlank() const { return cells.find_first_not_of("123456789") != std::string::npos; }
  Grid grid() const {
    Grid grid;
    std::ranges::transform(cells, grid.digits.begin(), digitOf);
    return grid;
  }
};

bool isWordCharacter(char c) { return isCellCharacter(c) || isLetter(c) || !isAscii(c) || c == '\0'; }
std::size_t countCells(std::string_view text) { return std::ranges::count_if(text, isCellCharacter); }
bool isRuler(std::string_view cells) { return cells.find_first_of("0123456789.") == std::string_view::npos; }

std::vector<std::string_view> splitWords(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t start = at;
    // HoDoKu marks the digits that were placed later with a plus.
    while (at < text.size() &&
           (isWordCharacter(text[at]) || (text[at] == '+' && at + 1 < text.size() && isDigit(text[at + 1]))))
      ++at;
    if (at > start) words.push_back(text.substr(start, at - start));
  }
  return words;
}

Stretch join(std::span<const std::string_view> words) {
  Stretch stretch{{words.front().data(), words.back().data() + words.back().size()}, {}};
  for (const std::string_view word : words) stretch.cells += word;
  std::erase(stretch.cells, '+');
  return stretch;
}

std::vector<Stretch> findStretches(std::string_view text) {
  const std::vector<std::string_view> all = splitWords(text);
  std::vector<Stretch> stretches;
  for (std::span words(all); !words.empty();) {
    const std::size_t size = words.front().size();
    const auto isGroup = [&](std::string_view word) {
      return word.size() == size && countCells(word) == size;
    };
    std::size_t count = 1;
    if (27 % size == 0 && isGroup(words.front()))
      count = std::ranges::find_if_not(words, isGroup) - words.begin();
    if (count * size == std::size_t{2} * kCellCount && count > 1) count /= 2;

    if (count * size >= kSuspiciousCells) {
      Stretch stretch = join(words.first(count));
      const std::size_t length = stretch.cells.size();
      // Letters that look like cells, such as O for 0, can make up most of a puzzle; those of a hash cannot.
      const auto lookalikes = static_cast<std::size_t>(
          std::ranges::count_if(stretch.cells, [](char c) { return c == 'O' || c == 'o' || !isAscii(c); }));
      const std::size_t cells = countCells(stretch.cells);
      if (10 * (cells + lookalikes) >= 9 * length && cells > 0 && !isRuler(stretch.cells))
        stretches.push_back(std::move(stretch));
    }
    words = words.subspan(count);
  }
  return stretches;
}

std::string describeSize(std::string_view cells) {
  if (cells.size() > kPencilMarkPlaces - kCellCount && cells.size() < kPencilMarkPlaces + kCellCount)
    return fmt::format("{} places, but pencil marks have 729", cells.size());
  std::string problem = fmt::format("{} cells, expected 81", cells.size());
  if (cells.size() < kCellCount && cells.size() > 60 && cells[0] != '0' && contains(cells, '0') &&
      std::ranges::all_of(cells, isDigit)) {
    problem += "; if it was stored as a number, its leading zeros were lost";
  } else if (cells.size() == std::size_t{2} * kCellCount) {
    problem += "; a line end may be missing between two puzzles";
  }
  return problem;
}

ScannedText describeDamage(const Stretch& stretch, std::string_view text) {
  const auto foreign = std::ranges::find_if_not(stretch.cells, isCellCharacter);
  if (foreign == stretch.cells.end())
    return ScannedText::damaged(describeSize(stretch.cells), stretch.cells.size());
  const std::size_t at = text.find(*foreign, stretch.text.data() - text.data());
  return ScannedText::damaged(
      fmt::format("{} in column {} is not a cell", describeCharacter(text.substr(at)), at + 1),
      stretch.cells.size());
}

/// Such as 3.0206E+78, with a point or a comma.
bool isHugeNumber(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  if (mark == 0 || mark == std::string_view::npos || text.find_first_not_of("0123456789.,") != mark)
    return false;
  std::string_view exponent = text.substr(mark + 1);
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  return parseNumber<int>(exponent.substr(0, exponent.find_first_not_of("0123456789"))).value_or(0) >= 40;
}

/// 81 characters, in which a space is a blank.
std::optional<Grid> parseWithSpaces(std::string_view text) {
  while (text.ends_with('\r')) text.remove_suffix(1);
  if (text.size() != kCellCount || text.find_first_not_of(" 123456789") != std::string_view::npos)
    return std::nullopt;
  if (!contains(trim(text), "  ")) return std::nullopt;
  Grid grid;
  std::ranges::transform(text, grid.digits.begin(), digitOf);
  return grid;
}

ScannedText scanWithoutStretch(std::string_view text) {
  if (const auto grid = parseWithSpaces(text)) return {.kind = ScannedText::Kind::Puzzle, .puzzle = *grid};
  text = trim(text);
  if (const auto status = failureNamed(text.substr(0, text.find_first_of(" \t")))) {
    return {.kind = ScannedText::Kind::Failure,
            .status = *status,
            .problem = fmt::format("failed in an earlier step: {}", nameOf(*status))};
  }
  if (isHugeNumber(text)) {
    return ScannedText::damaged(fmt::format(
        "a spreadsheet turned the puzzle into a number, {}; import the column as text", excerpt(text)));
  }
  const std::size_t cells = countCells(text);
  const bool onlyCells =
      std::ranges::none_of(text, [](char c) { return isLetter(c) && !isCellCharacter(c); });
  if (cells >= 20 && onlyCells && !isRuler(text)) {
    return ScannedText::damaged(cells == kCellCount ? "81 cells, but in words of unequal length"
                                                    : fmt::format("{} cells, expected 81", cells),
                                cells);
  }
  if (text.empty()) return {.problem = "no puzzle"};
  if (hasLettersForDigits(text))
    return {.problem = "letters stand for the digits, which is not supported; write 1 to 9"};
  return {.problem = cells == text.size() ? fmt::format("{} cells, expected 81", cells)
                                          : "no puzzle in " + excerpt(text)};
}

std::string textAround(std::string_view text, std::span<const Stretch> stretches) {
  std::string note;
  const auto add = [&](std::string_view part) {
    constexpr std::string_view kPunctuation = " \t\r\n,;:|#\"'=[]()";
    const std::size_t first = part.find_first_not_of(kPunctuation);
    if (first == std::string_view::npos) return;
    part = trim(part.substr(first));
    note.append(note.empty() ? "" : " ").append(part.substr(0, part.find_last_not_of(" \t,;:|") + 1));
  };
  const char* next = text.data();
  for (const Stretch& stretch : stretches) {
    add({next, stretch.text.data()});
    next = stretch.text.data() + stretch.text.size();
  }
  add({next, text.data() + text.size()});
  return note;
}

/// Cells that are numbers of more than one character, as NumPy writes them: one grid, or two.
std::optional<ScannedText> scanNumbers(std::string_view text) {
  std::vector<std::string_view> words;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n,;[]"));
    if (!word.empty()) words.push_back(word);
    text.remove_prefix(std::min(text.size(), word.size() + 1));
  }
  const auto isLongCell = [](std::string_view word) { return word.size() > 1 && parseLoneCell(word); };
  if (words.size() < kSuspiciousCells || std::ranges::none_of(words, isLongCell)) return std::nullopt;
  if (words.size() != std::size_t{2} * kCellCount) {
    ScannedText scanned = scanCells(words);
    return scanned.looksLikeGrid() ? std::optional(scanned) : std::nullopt;
  }
  ScannedText first = scanCells(std::span(words).first(kCellCount));
  const ScannedText second = scanCells(std::span(words).last(kCellCount));
  if (!first.isPuzzle()) return first;
  if (!second.isCompleteGrid() || first.isCompleteGrid())
    return second.isPuzzle() ? ScannedText::damaged("more than one puzzle on a line") : second;
  first.solution = second.puzzle;
  return first;
}

/// Whether it is a solution with some gaps, rather than another puzzle.
bool fillsIn(const Stretch& stretch, const Grid& puzzle) {
  return stretch.isGrid() && keepsGivens(stretch.grid(), puzzle) &&
         stretch.grid().clueCount() > std::max(puzzle.clueCount(), 64);
}

/// Of 729 characters.
ScannedText scanPencilMarks(std::string_view places) {
  Candidates candidates{};
  unsigned strays = 0;
  for (const Cell cell : kCells) {
    unsigned digits = 0;
    SUDOKU_UNROLL(9)
    for (int i = 0; i < 9; ++i) {
      const char c = places[9 * cell.index() + i];
      digits |= (c == '1' + i ? 1U : 0U) << i;
      strays += c != '1' + i && c != '.' && c != '0' ? 1 : 0;
    }
    candidates.set(cell, DigitSet::fromBits(digits));
  }
  for (std::size_t at = 0; strays > 0 && at < places.size(); ++at) {
    if (isBlankMark(places[at]) || places[at] == '0' || places[at] - '1' == static_cast<int>(at % 9))
      continue;
    return ScannedText::damaged(
        fmt::format("in these pencil marks, {} stands where {} would have its {}",
                    describeCharacter(places.substr(at)), Cell(static_cast<int>(at / 9)).name(), at % 9 + 1),
        places.size());
  }
  const PencilPuzzle read(candidates);
  return {ScannedText::Kind::Puzzle, read.givens,
          std::make_shared<const RuleSet>(RuleSet{.pencilMarks = read.marks})};
}

ScannedText scanWords(std::string_view text) {
  const std::vector<Stretch> stretches = findStretches(text);
  if (stretches.empty()) return scanWithoutStretch(text);
  if (stretches.size() == 2 && stretches[1].isPencilled() && stretches[0].isGrid() &&
      !stretches[0].hasBlank()) {
    ScannedText scanned = scanPencilMarks(stretches[1].cells);
    scanned.solution = stretches[0].grid();
    scanned.note = textAround(text, stretches);
    return scanned;
  }
  ScannedText scanned = stretches[0].isPencilled() ? scanPencilMarks(stretches[0].cells)
                        : stretches[0].isGrid() ? ScannedText{ScannedText::Kind::Puzzle, stretches[0].grid()}
                                                : describeDamage(stretches[0], text);
  if (!scanned.isPuzzle()) return scanned;
  scanned.note = textAround(text, stretches);
  if (stretches.size() == 1) return scanned;

  const Stretch& second = stretches[1];
  if (stretches.size() == 2 && second.isGrid() && scanned.rules && !second.hasBlank()) {
    scanned.solution = second.grid();
  } else if (stretches.size() == 2 && second.isGrid() && scanned.isCompleteGrid() && !scanned.rules &&
             keepsGivens(scanned.puzzle, second.grid())) {
    scanned.solution = std::exchange(scanned.puzzle, second.grid());
  } else if (stretches.size() > 2 || (second.hasBlank() && !fillsIn(second, scanned.puzzle)) ||
             scanned.isCompleteGrid()) {
    return second.isGrid() || second.isPencilled() ? ScannedText::damaged("more than one puzzle on a line")
                                                   : describeDamage(second, text);
  } else if (second.isGrid()) {
    scanned.solution = second.grid();
  } else {
    scanned.solutionProblem = describeSize(second.cells);
  }
  return scanned;
}

}  // namespace

ScannedText scanForGrid(std::string_view text) {
  if (Grid grid; text.size() == kCellCount && decodeGrid(text.data(), grid))
    return {.kind = ScannedText::Kind::Puzzle, .puzzle = grid};

  if (text.size() == kPencilMarkPlaces) {
    if (ScannedText scanned = scanPencilMarks(text); scanned.isPuzzle()) return scanned;
  }

  std::string storage;
  text = toPlainText(text, storage);
  if (const std::string_view killer = findKillerString(text); !killer.empty()) {
    ScannedText scanned = scanVariant([&] { return readKillerString(killer); });
    scanned.note = textAround(text, std::array{Stretch{killer, {}}});
    const ScannedText rest = scanWords(scanned.note);
    if (!scanned.isPuzzle() || !(rest.looksLikeGrid() || !findKillerString(scanned.note).empty()))
      return scanned;
    if (!rest.isCompleteGrid()) return ScannedText::damaged("more than one puzzle on a line");
    scanned.solution = rest.puzzle;
    scanned.note = rest.note;
    return scanned;
  }
  ScannedText scanned = scanWords(text);
  if (scanned.isPuzzle() && std::ranges::any_of(kRulesKeys, [&](std::string_view key) {
        return contains(scanned.note, fmt::format("{}\":", key));
      }))
    return ScannedText::damaged("JSON with rules stands inside other text; give it a line of its own");
  if (scanned.isPuzzle() || text.size() < 2 * kSuspiciousCells) return scanned;
  return scanNumbers(text).value_or(scanned);
}

ScannedText scanCells(std::span<const std::string_view> cells) {
  ScannedText scanned{.kind = ScannedText::Kind::Puzzle};
  std::optional<std::size_t> firstWrong;
  std::size_t good = 0;
  bool hasZero = false;
  bool hasMinusOne = false;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::optional<Digit> digit = parseLoneCell(cells[i]);
    if (!digit && !firstWrong) firstWrong = i;
    if (!digit) continue;
    ++good;
    if (i < kCellCount) scanned.puzzle.digits[i] = *digit;
    hasZero |= *digit == kBlank && trim(cells[i]).starts_with('0');
    hasMinusOne |= *digit == kBlank && isMinusOne(cells[i]);
  }
  if (cells.size() != kCellCount) {
    scanned = ScannedText::damaged(fmt::format("{} cells, expected 81", cells.size()), cells.size());
  } else if (firstWrong) {
    scanned = ScannedText::damaged(fmt::format("{} in {} is not a cell", excerpt(cells[*firstWrong]),
                                               Cell(static_cast<int>(*firstWrong)).name()),
                                   cells.size());
  } else if (hasZero && hasMinusOne) {
    scanned = ScannedText::damaged(std::string(kTwoBlanksProblem), cells.size());
  }
  // A list of other numbers, or of words.
  if (4 * good < 3 * cells.size() || cells.size() < 20 || cells.size() > 256)
    scanned.kind = ScannedText::Kind::Nothing;
  return scanned;
}

bool hasLettersForDigits(std::string_view text) {
  std::string cells = toLower(text);
  std::erase_if(cells, [](char c) { return contains("/|, \n", c); });
  return cells.size() == kCellCount && cells.find_first_not_of("abcdefghi.0_-") == std::string::npos &&
         std::ranges::any_of(cells, isLetter);
}

std::uint32_t countCommentedCells(std::string_view comment) {
  comment = comment.substr(std::min(comment.find_first_not_of("#/% \t"), comment.size()));
  if (comment.size() >= kCellCount && scanForGrid(comment).isPuzzle()) return kCellCount;
  const auto isOfRow = [](char c) { return isCellCharacter(c) || isSpace(c) || c == '|'; };
  return countCells(comment) == 9 && !isRuler(comment) && std::ranges::all_of(comment, isOfRow) ? 9 : 0;
}

ScannedText scanVariant(const std::function<VariantPuzzle()>& read) {
  try {
    VariantPuzzle variant = read();
    return {.kind = ScannedText::Kind::Puzzle,
            .puzzle = variant.puzzle,
            .rules = variant.rules.isClassic() ? nullptr
                                               : std::make_shared<const RuleSet>(std::move(variant.rules))};
  } catch (const BadRules& error) {
    return ScannedText::damaged(error.what());
  }
}

void addScanned(Records& records, Place place, const ScannedText& scanned, std::string_view text) {
  if (scanned.isPuzzle()) {
    records.add(place) = scanned.puzzle;
    records.setRules(scanned.rules);
    return;
  }
  records.addFailure(place, scanned.problem, scanned.status);
  records.editDetails().damagedText = trim(text);
}

void addStatedSolution(Records& records, const ScannedText& scanned) {
  Details& details = records.editDetails();
  if (scanned.isPuzzle()) {
    details.statedSolution = scanned.puzzle;
  } else {
    details.solutionProblem =
        records.keep(scanned.problem == "no puzzle" ? "it is missing" : scanned.problem);
  }
}

}  // namespace sudoku
