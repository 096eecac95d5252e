// Every puzzle of a random collection comes out, or is reported in its place, however the bytes arrive.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/core/random.hpp"
#include "tests/fuzz/read_anything.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// Draws a file, and notes what its records are.
class Author {
 public:
  explicit Author(std::uint64_t seed) : random_(seed), padsJson_(seed % 8 == 0) {}

  std::vector<std::string> expected;

  std::string document() { return random_.below(2) == 0 ? list(0) : object(0); }

  std::string table() {
    const std::string delimiter = pick({",", ";", "\t"});
    std::string text =
        fmt::format(fmt::runtime(pick({"id{0}puzzle{0}solution\n", "id{0}X{0}y\n", ""})), delimiter);
    const int rows = random_.between(8, 30);
    for (int row = 0; row < rows; ++row) {
      const bool isDamaged = row % 4 == 0 && random_.below(2) == 0;
      const std::string cells = isDamaged ? damaged() : puzzle().toString();
      text += fmt::format("{1}{0}{2}{0}{3}\n", delimiter, row + 7, cells, row % 5 == 1 ? "" : kSolution);
      // An empty row is no record.
      if (random_.below(8) == 0) text += fmt::format("{0}{0}\n", delimiter);
    }
    return text;
  }

  std::string lines() {
    const bool isJson = random_.below(2) == 0;
    std::string text = pick({"", "", "My puzzles\n", "# a comment\n"});
    const int count = random_.between(3, 30);
    for (int line = 0; line < count; ++line) {
      std::string cells = line % 3 != 2 && random_.below(3) == 0 ? damaged() : puzzle().toString();
      if (!isJson && cells.empty()) cells = "..3.2.6..9..3";
      text += isJson ? fmt::format(R"({{"n": {}, "X": "{}", "y": "{}"}})", line, cells, kSolution) : cells;
      text += pick({"\n", "\n", "\r\n", "\n\n"});
    }
    return text;
  }

 private:
  std::string pick(std::initializer_list<const char*> choices) {
    return choices.begin()[random_.below(static_cast<int>(choices.size()))];
  }

  /// A new one each time: a few digits of a relabelled grid.
  Grid puzzle() {
    Grid grid = Grid::parse(random_.below(2) == 0 ? kSolution : kOtherSolution).value_or(Grid());
    const int shift = random_.below(9);
    for (Digit& digit : grid.digits)
      digit = random_.below(3) == 0 ? static_cast<Digit>((digit + shift) % 9 + 1) : kBlank;
    expected.push_back(grid.toString());
    return grid;
  }

  std::string damaged() {
    expected.emplace_back("malformed");
    const int kind = random_.below(3);
    return kind == 0 ? "" : kind == 1 ? kPuzzle.substr(random_.between(1, 20)) : "O" + kPuzzle.substr(1);
  }

  std::string grid() {
    const Grid cells = puzzle();
    const int form = random_.below(4);
    if (form < 2) return '"' + cells.toString() + '"';
    std::vector<std::string> rows;
    for (std::size_t row = 0; row < 9; ++row)
      rows.push_back(fmt::format("{}", fmt::join(std::span(cells.digits).subspan(9 * row, 9), ",")));
    return form == 2 ? fmt::format("[{}]", fmt::join(rows, ", "))
                     : fmt::format("[[{}]]", fmt::join(rows, "],["));
  }

  std::string record() {
    return fmt::format(fmt::runtime(pick({"{0}", "{0}", R"({{"id": 4, "puzzle": {0}}})",
                                          R"({{"board": {0}, "solution": "{1}", "tags": ["a"]}})",
                                          R"({{"id": "x", "data": {{"cells": {0}}}}})"})),
                       grid(), kSolution);
  }

  /// Space changes nothing, but makes a value too large to be parsed whole.
  std::string gap() {
    return padsJson_ && random_.below(6) == 0 ? std::string(140'000, ' ') : pick({"", " ", "\n  "});
  }

  std::string jsonTable() {
    std::vector<std::string> puzzles;
    std::vector<std::string> rows;
    std::array<std::vector<std::string>, 2> keyed;
    const int count = random_.between(2, 6);
    for (int row = 0; row < count; ++row) {
      const bool isLost = row == 0 && random_.below(3) == 0;
      if (isLost) expected.emplace_back("malformed");
      puzzles.push_back(isLost ? "null" : grid());
      rows.push_back(fmt::format(R"([{}, "{}"])", puzzles.back(), kSolution));
      keyed[0].push_back(fmt::format(R"("{}": {})", row, puzzles.back()));
      keyed[1].push_back(fmt::format(R"("{}": "{}")", row, kSolution));
    }
    const std::vector<std::string> solutions(count, '"' + kSolution + '"');
    switch (random_.below(3)) {
      case 0:
        return fmt::format(R"({{"solutions": [{}],{}"puzzles": [{}]}})", fmt::join(solutions, ","), gap(),
                           fmt::join(puzzles, ","));
      case 1:
        return fmt::format(R"({{"puzzle": {{{}{}}},"solution": {{{}}}}})", gap(), fmt::join(keyed[0], ","),
                           fmt::join(keyed[1], ","));
      default:
        return fmt::format(R"({{"columns": ["puzzle", "solution"], "data": [{}{}]}})", gap(),
                           fmt::join(rows, ","));
    }
  }

  std::string entry(int depth) {
    const int kind = depth > 3 ? 0 : random_.below(9);
    return kind < 4 ? record() : kind < 6 ? list(depth + 1) : kind < 8 ? object(depth + 1) : jsonTable();
  }

  std::string list(int depth) {
    std::vector<std::string> items;
    for (int count = random_.between(1, 5); count > 0; --count) items.push_back(gap() + entry(depth));
    // Beside two records, since a puzzle with one null could be a row of a table.
    if (random_.below(4) == 0) {
      items.push_back(record());
      const std::string text = damaged();
      items.push_back(text.empty() ? pick({"null", R"("")", "{}"}) : '"' + text + '"');
      items.push_back(record());
    }
    return fmt::format("[{}]", fmt::join(items, ","));
  }

  std::string object(int depth) {
    std::vector<std::string> members;
    if (random_.below(3) == 0)
      members.push_back(pick({R"("title": "A [bank\"")", R"("meta": {"year": 2026, "tags": []})"}));
    const std::string stem = pick({"", "week", "level "});
    for (int index = random_.between(1, 4); index > 0; --index)
      members.push_back(fmt::format(R"("{}{}":{}{})", stem, index, gap(), entry(depth)));
    return fmt::format("{{{}}}", fmt::join(members, ","));
  }

  Random random_;
  bool padsJson_;
};

void expectAccountedFor(std::string (Author::*write)(), std::uint64_t files) {
  for (std::uint64_t seed = 0; seed < files; ++seed) {
    Author author(seed);
    const std::string text = (author.*write)();
    for (const std::size_t piece : {text.size() > 100'000 ? 5000 : 1, 83, 1 << 19}) {
      std::vector<std::string> found = readRecords(text, piece);
      for (std::string& record : found) record = record.substr(0, record.find(" at "));
      ASSERT_EQ(found, author.expected) << "seed " << seed << ", pieces of " << piece << ":\n"
                                        << text.substr(0, 20'000);
    }
  }
}

TEST(Accounting, NestedJson) { expectAccountedFor(&Author::document, 200); }
TEST(Accounting, DamagedTables) { expectAccountedFor(&Author::table, 200); }
TEST(Accounting, DamagedLines) { expectAccountedFor(&Author::lines, 200); }

}  // namespace
}  // namespace sudoku::test
