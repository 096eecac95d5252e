#include "pipeline/files/patterns.hpp"

#include <filesystem>

#include "engine/generator/pattern_search.hpp"
#include "pipeline/files/bytes/decoded_input.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

constexpr std::string_view kGivenSigns = "xX#*123456789";
constexpr std::string_view kBlankSigns = ".-_0";
constexpr std::string_view kPatternSigns = "xX#*123456789.-_0 \t\r\n|+";

std::string readPatternFile(const std::string& path) {
  constexpr std::size_t kLargest = std::size_t{16} << 20;
  const InputFile file(path);
  DecodedInput input(file.whole(), {path});
  input.unpack();
  input.decodeText();
  const std::string_view text = input.head(kLargest + 1);
  if (text.size() > kLargest) throw Error("{} is larger than the limit of 16 MiB for patterns", path);
  input.throwDamage();
  return std::string(withoutByteOrderMark(text));
}

}  // namespace

std::vector<CellSet> readPatterns(const std::string& cellsOrPath, bool hasRules) {
  std::error_code ignored;
  const bool isText = cellsOrPath.size() > 1 && consistsOf(cellsOrPath, kPatternSigns) &&
                      !std::filesystem::exists(cellsOrPath, ignored);
  const std::string text = isText ? cellsOrPath : readPatternFile(cellsOrPath);
  std::vector<CellSet> patterns;
  CellSet pattern;
  int filled = 0;
  int number = 0;
  const auto fail = [&](const std::string& problem) {
    throw Error("{}: {}", isText ? markOptions("--pattern") : fmt::format("{}:{}", cellsOrPath, number),
                problem);
  };
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (const std::size_t at = line.find_first_not_of(kPatternSigns); at != std::string_view::npos)
      fail(
          fmt::format("{} is neither a given (x X # * 1-9) nor a blank (. - _ 0)", excerpt(line.substr(at))));
    // The lines of a frame.
    if (contains(line, '+') && consistsOf(line, "+-| \t\r")) continue;
    std::string cells(line);
    std::erase_if(cells, [](char c) { return !contains(kGivenSigns, c) && !contains(kBlankSigns, c); });
    if (cells.empty() && filled == 0) continue;
    if (cells.size() != 9 && !(cells.size() == kCellCount && filled == 0) &&
        !(cells.empty() && filled % 27 == 0))
      fail(fmt::format("{} cells; a pattern has 81 on one line, or 9 on each of 9 lines", cells.size()));
    for (const char sign : cells) {
      if (contains(kGivenSigns, sign)) pattern.insert(Cell(filled));
      ++filled;
    }
    if (filled < kCellCount) continue;
    if (const std::string fault = findPatternFault(pattern); !fault.empty() && !hasRules)
      fail("the pattern " + fault);
    patterns.push_back(std::exchange(pattern, {}));
    filled = 0;
  }
  if (filled > 0) fail(fmt::format("the last pattern has only {} of its 9 rows", filled / 9));
  if (patterns.empty()) fail("there is no pattern");
  return patterns;
}

}  // namespace sudoku
