#include "pipeline/jobs/explanation.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "engine/logic/marks/mark_wording.hpp"
#include "engine/logic/wording.hpp"
#include "pipeline/batch/grid_rows.hpp"
#include "pipeline/support/json.hpp"

namespace sudoku {
namespace {

constexpr std::string_view kGreen = "\x1b[1;32m";
constexpr std::string_view kRed = "\x1b[1;31m";
constexpr std::string_view kCyan = "\x1b[1;36m";
constexpr std::string_view kFaint = "\x1b[2m";

/// Green for what is placed, red for what goes, and cyan for what the step rests on.
std::string_view colourOf(Candidate candidate, const Step& step) {
  if (step.placement == candidate) return kGreen;
  if (step.eliminations[candidate.digit].contains(candidate.cell)) return kRed;
  const bool inChain = std::ranges::any_of(step.chains, [&](const Chain& chain) {
    return std::ranges::count(chain, candidate, &Link::candidate) > 0;
  });
  const Pattern& pattern = step.pattern;
  const bool inPattern =
      (pattern.cells.contains(candidate.cell) &&
       (pattern.digits | pattern.keyDigits).contains(candidate.digit)) ||
      (pattern.helperCells.contains(candidate.cell) && pattern.helperDigits.contains(candidate.digit));
  return inChain || inPattern ? kCyan : "";
}

std::string marksOf(const Position& position, Cell cell) {
  std::string marks;
  for (const Digit digit : position[cell] | DigitSet::of(position.grid()[cell]))
    marks += static_cast<char>('0' + digit);
  return marks;
}

/// Filled cells stand in brackets.
void drawCandidates(Buffer& out, const Position& position, const Step& step, bool coloured) {
  std::array<std::size_t, 9> widths{};
  const Shape shape = position.map().shape();
  for (const Cell cell : position.map().cells())
    widths[cell.column()] = std::max<std::size_t>({widths[cell.column()], 3, marksOf(position, cell).size()});
  std::string rule = "+";
  for (int column = 0; column < shape.side(); ++column)
    rule += std::string(widths[column] + 1, '-') + ((column + 1) % shape.boxWidth() == 0 ? "-+" : "");

  const auto paint = [&](std::string_view colour, std::string_view text) {
    append(out, coloured && !colour.empty() ? fmt::format("{}{}\x1b[0m", colour, text) : std::string(text));
  };
  for (const Cell cell : position.map().cells()) {
    if (cell.column() == 0 && cell.row() % shape.boxHeight() == 0) append(out, rule + '\n');
    if (cell.column() % shape.boxWidth() == 0) append(out, "| ");
    const bool isFilled = position.grid()[cell] != kBlank;
    if (isFilled) paint(kFaint, fmt::format("[{}]", position.grid()[cell]));
    for (const Digit digit : position[cell]) paint(colourOf({cell, digit}, step), std::to_string(digit));
    append(out, std::string(widths[cell.column()] + 1 - (isFilled ? 3 : position[cell].size()), ' '));
    if (cell.column() == shape.side() - 1) append(out, "|\n");
  }
  append(out, rule + '\n');
}

template <class Items, class ToJson>
std::string jsonList(const Items& items, ToJson toJson) {
  std::string list = "[";
  for (const auto& item : items) list += (list.size() > 1 ? "," : "") + toJson(item);
  return list + ']';
}

std::string candidateMembers(Candidate candidate) {
  return fmt::format(R"("cell":"{}","digit":{})", candidate.cell.name(), candidate.digit);
}

std::string patternToJson(const HouseMap& map, const Step& step) {
  const Pattern& pattern = step.pattern;
  std::vector<std::string> members;
  const auto add = [&](std::string_view key, const auto& items, auto toJson) {
    if (!items.empty()) members.push_back(fmt::format("\"{}\":{}", key, jsonList(items, toJson)));
  };
  const auto cell = [](Cell of) { return '"' + of.name() + '"'; };
  const auto digit = [](Digit of) { return std::to_string(of); };
  const auto house = [&](HouseId of) { return toJsonString(map.houses()[of].house.name); };
  add("cells", pattern.cells, cell);
  add("digits", pattern.digits, digit);
  add("houses", pattern.houses, house);
  add("cover_houses", pattern.coverHouses, house);
  add("key_cells", pattern.keyCells, cell);
  add("key_digits", pattern.keyDigits, digit);
  add("helper_cells", pattern.helperCells, cell);
  add("helper_digits", pattern.helperDigits, digit);
  if (const std::string mark = nameMarkOf(step); !mark.empty())
    members.push_back("\"mark\":" + toJsonString(mark));
  if (pattern.type != 0) members.push_back(fmt::format("\"type\":{}", pattern.type));
  return fmt::format("{{{}}}", fmt::join(members, ","));
}

std::string stepToJson(const Position& position, const Step& step, bool withCandidates) {
  std::vector<Candidate> placements;
  std::vector<Candidate> eliminations;
  if (step.placement) placements.push_back(*step.placement);
  for (const Digit digit : kDigits) {
    for (const Cell cell : step.eliminations[digit]) eliminations.push_back({cell, digit});
  }
  const auto candidate = [](Candidate of) { return '{' + candidateMembers(of) + '}'; };
  const auto link = [&](const Link& of) {
    return fmt::format(R"({{{},"holds":{},"causes":[{}]{}}})", candidateMembers(of.candidate), of.holds,
                       fmt::join(of.causes, ","),
                       of.step ? R"(,"step":)" + stepToJson(position, *of.step, false) : "");
  };
  const auto marks = [&](Cell cell) { return '"' + marksOf(position, cell) + '"'; };
  return fmt::format(
      R"({{"technique":"{}","rating":{},"pattern":{},"placements":{},"eliminations":{},"chains":{},"text":{}{}}})",
      nameOf(step.technique), step.rating > 0 ? Rating{step.rating}.toString() : "null",
      patternToJson(position.map(), step), jsonList(placements, candidate), jsonList(eliminations, candidate),
      jsonList(step.chains, [&](const Chain& chain) { return jsonList(chain, link); }),
      toJsonString(describeHeadline(position, step)),
      withCandidates ? R"(,"candidates":)" + jsonList(position.map().cells(), marks) : "");
}

}  // namespace

Explanation explainInWords(const StepSource& source, GridView puzzle, const PencilMarks* marks,
                           GridView solution, ExplanationStyle style) {
  Buffer out;
  append(out, (marks != nullptr ? textOf(puzzle.classic(), marks) : puzzle.copy().toString()) + '\n');
  int number = 0;
  std::map<Technique, int> tally;
  const Assessment assessment = source([&](const Position& position, const Step& step) {
    if (style.drawsCandidates) {
      out.push_back('\n');
      drawCandidates(out, position, step, style.coloured);
    }
    append(out, fmt::format("{}. {}\n", ++number, fmt::join(describeStep(position, step), "\n      ")));
    ++tally[step.technique];
  });
  const Rating& rating = assessment.rating;
  if (rating.isLowerBound)
    append(out, fmt::format("No step up to {} goes further. This solution was found by search:\n",
                            Rating{rating.tenths}.toString()));
  appendFramedGrid(out, solution);
  if (!style.searches)
    append(out, fmt::format("Rating {} ({}), ", rating.toString(), describeDifficulty(rating)));
  append(out, fmt::format("{} step{}", number, number == 1 ? "" : "s"));
  for (const auto& [technique, count] : tally)
    append(out, fmt::format("{} {} x {}", technique == tally.begin()->first ? ":" : ",", count,
                            titleOf(technique)));
  out.push_back('\n');
  return {std::string(view(out)), assessment};
}

Explanation explainAsJson(const StepSource& source, ExplanationStyle style) {
  std::vector<std::string> steps;
  const Assessment assessment = source([&](const Position& position, const Step& step) {
    steps.push_back(stepToJson(position, step, style.drawsCandidates));
  });
  return {fmt::format("[{}]", fmt::join(steps, ",")), assessment};
}

}  // namespace sudoku
