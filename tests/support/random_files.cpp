#include "tests/support/random_files.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/files/bytes/compression.hpp"

namespace sudoku::test {
namespace {

std::string pick(Random& random, std::initializer_list<const char*> choices) {
  return choices.begin()[random.below(static_cast<int>(choices.size()))];
}

std::string spell(const Grid& grid, int first, int count, const std::string& blank,
                  const std::string& between = "") {
  std::string text;
  for (int i = first; i < first + count; ++i) {
    text += (i > first ? between : "") + (grid.digits[i] == kBlank ? blank : std::to_string(grid.digits[i]));
  }
  return text;
}

std::string asLines(const std::vector<Grid>& puzzles, Random& random) {
  const std::string blank = pick(random, {".", "0", "-", "*", "x", "_"});
  const std::string between = pick(random, {"", "", "", " "});
  const std::string pattern =
      pick(random, {"{1}\n", "{1}\n", "{0}. {1}\n", "{1} ED=1.2/1.2\n", "Puzzle {0}\n{1}\n\n",
                    "a3f{0}e {1}  # easy\n", "#{0}: {1} x{0}y\n"});
  std::string text = random.below(4) == 0
                         ? std::to_string(puzzles.size()) + '\n'
                         : pick(random, {"", "", "# made in 2026\n", "My puzzles, part 2\n\n"});
  for (std::size_t i = 0; i < puzzles.size(); ++i)
    text += fmt::format(fmt::runtime(pattern), i + 10, spell(puzzles[i], 0, 81, blank, between));
  return text;
}

std::string asBlocks(const std::vector<Grid>& puzzles, Random& random) {
  const std::string blank = pick(random, {".", "0", "0", "_"});
  const std::string between = pick(random, {"", " ", " ", "\t", ","});
  const std::string rule =
      between == " " || between.empty() ? pick(random, {"", "", "---+---+---\n", "\n"}) : "";
  const std::string bar = rule.size() > 1 ? between + '|' + between : between;
  const std::string pattern = pick(random, {"{1}\n", "{1}\n", "Grid {0}\n{1}", "# {0}\n{1}\n\n", "{1}"});
  std::string text;
  for (std::size_t i = 0; i < puzzles.size(); ++i) {
    std::string rows;
    for (int triad = 0; triad < 27; ++triad) {
      rows += spell(puzzles[i], 3 * triad, 3, blank, between) + (triad % 3 == 2 ? "\n" : bar) +
              (triad == 8 || triad == 17 ? rule : "");
    }
    text += fmt::format(fmt::runtime(pattern), i + 1, rows) + (rule == "\n" ? "\n" : "");
  }
  return text;
}

std::string asTable(const std::vector<Grid>& puzzles, Random& random, Shardable shardable) {
  const std::string delimiter = pick(random, {",", ",", ";", "\t", "|"});
  const bool oneCellEach = random.below(5) == 0;
  const std::string blank = oneCellEach ? pick(random, {"0", ""}) : pick(random, {".", "0"});
  const std::string quote = oneCellEach ? "" : pick(random, {"", "", "\""});
  const std::string pattern = pick(random, {"{1}{0}{2}\n", "{2}{0}{1}\n", "{2}{0}{1}{0}{2}\n"});

  std::string name = pick(random, {"puzzle", "Quizzes", "QUESTION", "unheard of"});
  for (int i = 0; oneCellEach && i < 81; ++i) name = (i == 0 ? "" : name + delimiter) + Cell(i).name();
  std::string text = pick(random, {"", "", "Export of 2026-01-02\n\n"}) +
                     fmt::format(fmt::runtime(pattern), delimiter, name, "remark");
  for (const Grid& puzzle : puzzles) {
    std::string remark = pick(random, {"easy", "", R"("a, ""b""; c|d")", "-0.5", "5\" high"});
    if (shardable == Shardable::No && random.below(4) == 0) remark = "\"two\n\nlines\"";
    text += fmt::format(fmt::runtime(pattern), delimiter,
                        quote + spell(puzzle, 0, 81, blank, oneCellEach ? delimiter : "") + quote, remark);
  }
  return text;
}

std::string asJson(const std::vector<Grid>& puzzles, Random& random, Shardable shardable) {
  const int shape = random.below(3);
  const std::string blank = shape == 0 ? "." : pick(random, {"0", "null", "\".\""});
  const std::string pattern =
      pick(random, {R"({{"id": "a\"]", "puzzle": {}}})", R"({{"tags": [1, {{}}], "Board": {}}})", "{}"});
  std::vector<std::string> items;
  for (const Grid& puzzle : puzzles) {
    std::vector<std::string> rows(9);
    for (int row = 0; row < 9; ++row) rows[row] = spell(puzzle, 9 * row, 9, blank, shape == 0 ? "" : ", ");
    const std::string grid = shape == 0   ? fmt::format("\"{}\"", fmt::join(rows, ""))
                             : shape == 1 ? fmt::format("[{}]", fmt::join(rows, ","))
                                          : fmt::format("[[{}]]", fmt::join(rows, "],["));
    items.push_back(fmt::format(fmt::runtime(pattern), grid));
  }
  if (shardable == Shardable::Yes || random.below(3) == 0) return fmt::format("{}\n", fmt::join(items, "\n"));
  const std::string list = fmt::format("{}", fmt::join(items, pick(random, {",", ",\n  "})));
  return fmt::format(fmt::runtime(pick(random, {"[{}]", "[\n{}\n]\n",
                                                R"({{"title": "[", "data": {{"items": [{}]}}, "n": 3}})"})),
                     list);
}

std::string asNpy(const std::vector<Grid>& puzzles, Random& random) {
  const int size = 1 << random.below(4);
  const std::string header = fmt::format("{{'descr': '<i{}', 'fortran_order': False, 'shape': ({}, {}), }}\n",
                                         size, puzzles.size(), pick(random, {"81", "9, 9"}));
  std::string bytes = std::string("\x93NUMPY\x01") + '\0' + static_cast<char>(header.size()) + '\0' + header;
  for (const Grid& puzzle : puzzles) {
    for (const Digit digit : puzzle.digits) bytes += static_cast<char>(digit) + std::string(size - 1, '\0');
  }
  return bytes;
}

}  // namespace

std::string writeRandomFile(const std::vector<Grid>& puzzles, Random& random, Shardable shardable) {
  switch (random.below(shardable == Shardable::Yes ? 8 : 9) / 2) {
    case 0: return asLines(puzzles, random);
    case 1: return asBlocks(puzzles, random);
    case 2: return asTable(puzzles, random, shardable);
    case 3: return asJson(puzzles, random, shardable);
    default: return asNpy(puzzles, random);
  }
}

std::string wrapRandomly(const std::string& text, Random& random) {
  std::string bytes = text;
  if (!text.starts_with("\x93NUMPY")) {
    const std::string lineEnd = pick(random, {"\n", "\n", "\r\n", "\r"});
    bytes = pick(random, {"", "", "", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"});
    const std::string before = bytes == "\xfe\xff" ? std::string(1, '\0') : "";
    const std::string after = bytes == "\xff\xfe" ? std::string(1, '\0') : "";
    for (const char c : text) {
      for (const char written : c == '\n' ? lineEnd : std::string(1, c))
        bytes.append(before).append(1, written).append(after);
    }
  }

  const Codec* compression = std::array<const Codec*, 3>{nullptr, &kGzip, &kZstd}[random.below(5) % 3];
  std::string packed;
  for (std::size_t at = 0; at < bytes.size(); at += 700) {
    Buffer member;
    append(member, std::string_view(bytes).substr(at, 700));
    compress(compression, member);
    packed += view(member);
  }
  return packed;
}

}  // namespace sudoku::test
