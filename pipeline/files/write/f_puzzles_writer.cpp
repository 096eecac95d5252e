// One link a line, which opens the puzzle with its rules on f-puzzles.com.

#include <fmt/ranges.h>

#include <map>

#include "engine/rules/families.hpp"
#include "engine/rules/registry.hpp"
#include "pipeline/files/read/f_puzzles.hpp"
#include "pipeline/files/write/record_writer.hpp"
#include "pipeline/support/lz_string.hpp"

namespace sudoku {
namespace {

std::string quotedName(int row, int column) { return fmt::format(R"("R{}C{}")", row + 1, column + 1); }

std::string quotedNames(std::span<const Cell> cells) {
  std::vector<std::string> names;
  for (const Cell cell : cells) names.push_back(quotedName(cell.row(), cell.column()));
  return fmt::format("[{}]", fmt::join(names, ","));
}

/// A clue takes the form of the figure that its rule draws. What has no such form is left out.
class FPuzzleDocument {
 public:
  FPuzzleDocument(const Grid& puzzle, const RuleSet& rules) : puzzle_(puzzle), rules_(rules) {
    for (const auto& rule : allRules()) {
      for (const Mark& mark : rule->marksIn(rules)) {
        for (const std::string_view key :
             split(rule->form().fPuzzlesAs.empty() ? rule->form().fPuzzlesKey : rule->form().fPuzzlesAs, ','))
          if (!key.empty()) add(*rule, mark, std::string(key));
      }
    }
  }

  std::string json() const {
    std::string text = R"({"size":9,"grid":[)";
    for (const Cell cell : kCells)
      text += fmt::format("{}{}{}",
                          cell.index() == 0    ? "["
                          : cell.column() == 0 ? ",["
                                               : ",",
                          describe(cell), cell.column() == 8 ? "]" : "");
    text += ']';
    for (const auto& [key, clues] : clues_)
      text += fmt::format(R"(,"{}":{})", key,
                          clues.empty() ? "true" : fmt::format("[{}]", fmt::join(clues, ",")));
    return text + '}';
  }

 private:
  std::string describe(Cell cell) const {
    std::vector<std::string> members;
    if (puzzle_[cell] != kBlank) members.push_back(fmt::format(R"("value":{},"given":true)", puzzle_[cell]));
    for (int region = 0; rules_.regions && region < 9; ++region) {
      if ((*rules_.regions)[region].contains(cell)) members.push_back(fmt::format(R"("region":{})", region));
    }
    const DigitSet allowed =
        rules_.pencilMarks ? DigitSet::fromBits((*rules_.pencilMarks)[cell.index()]) : DigitSet::all();
    std::vector<int> digits;
    for (const Digit digit : allowed) digits.push_back(digit);
    if (allowed != DigitSet::all() && puzzle_[cell] == kBlank)
      members.push_back(fmt::format(R"("givenPencilMarks":[{}])", fmt::join(digits, ",")));
    return fmt::format("{{{}}}", fmt::join(members, ","));
  }

  void add(const Rule& rule, const Mark& mark, const std::string& key) {
    if (key.starts_with("negative ")) return clues_["negative"].push_back(toJsonString(key.substr(9)));
    std::vector<std::string>& clues = clues_[key];
    const std::string cells = quotedNames(mark.cells);
    const std::string value = mark.values.empty() || rule.form().valueCount.most == 0
                                  ? ""
                                  : fmt::format(R"(,"value":"{}")", mark.values[0]);
    if (key == "killercage") return clues.push_back(fmt::format(R"({{"cells":{}{}}})", cells, value));
    if (key == "extraregion") {
      for (const CellSet house : dynamic_cast<const DistinctRule&>(rule).groups())
        clues.push_back(fmt::format(R"({{"cells":{}}})", quotedNames(listOf(house))));
    }
    const Figures figures = mark.cells.empty() ? Figures() : rule.draw(mark);
    if (figures.empty()) return;
    if (const auto* line = std::get_if<LineFigure>(figures.data())) {
      const bool hasCircle = line->end == LineFigure::Tip::Arrowhead;
      clues.push_back(fmt::format(R"({{"lines":[{}]{}{}}})", cells, value,
                                  hasCircle ? R"(,"cells":)" + quotedNames({mark.cells.data(), 1}) : ""));
      // The site itself does not draw the lines of newer rules.
      constexpr std::array kColours = {"", "#67F067", "#F067F0", "#2ECBFF", "#FFA040"};
      if (line->tint != LineFigure::Tint::Grey)
        clues_["line"].push_back(
            fmt::format(R"({{"lines":[{}],"outlineC":"{}","width":0.3,"isNewConstraint":true}})", cells,
                        kColours[static_cast<std::size_t>(line->tint)]));
    } else if (const auto* margin = std::get_if<MarginFigure>(figures.data())) {
      const auto [down, across] = margin->step;
      const std::string place = quotedName(mark.cells[0].row() - down, mark.cells[0].column() - across);
      const std::string slant = fmt::format(R"(,"cells":{},"direction":"{}{}")", cells, down > 0 ? 'D' : 'U',
                                            across > 0 ? 'R' : 'L');
      if ((down != 0 && across != 0) == (key == "littlekillersum") && fitsMargin(*margin))
        clues.push_back(
            fmt::format(R"({{"cell":{}{}{}}})", place, down != 0 && across != 0 ? slant : "", value));
    } else if (const auto* badge = std::get_if<BadgeFigure>(figures.data());
               badge != nullptr && fitsBadge(*badge)) {
      const std::string label = !mark.values.empty()
                                    ? fmt::format(R"(,"values":[{}])", fmt::join(mark.values, ","))
                                : badge->text.empty() ? ""
                                                      : R"(,"value":)" + toJsonString(badge->text);
      clues.push_back(fmt::format(R"({{"cells":{}{}}})", cells, label));
    } else if (std::holds_alternative<ShadeFigure>(figures[0])) {
      for (const Cell cell : mark.cells)
        clues.push_back(fmt::format(R"({{"cell":{}}})", quotedName(cell.row(), cell.column())));
    }
  }

  /// Whether its cells run straight from edge to edge.
  static bool fitsMargin(const MarginFigure& margin) {
    const auto [down, across] = margin.step;
    int row = margin.cells[0].row() - down;
    int column = margin.cells[0].column() - across;
    bool fits = !isInGrid(row, column) && std::max(std::abs(down), std::abs(across)) == 1;
    for (const Cell cell : margin.cells) {
      row += down;
      column += across;
      fits &= cell.row() == row && cell.column() == column;
    }
    return fits && !isInGrid(row + down, column + across);
  }

  /// Whether its two cells share a side, or its four a corner.
  static bool fitsBadge(const BadgeFigure& badge) {
    const auto [top, bottom] = std::ranges::minmax(badge.cells, {}, [](Cell cell) { return cell.row(); });
    const auto [left, right] = std::ranges::minmax(badge.cells, {}, [](Cell cell) { return cell.column(); });
    const int height = bottom.row() - top.row() + 1;
    const int width = right.column() - left.column() + 1;
    return height <= 2 && width <= 2 && height * width == std::ssize(badge.cells);
  }

  const Grid& puzzle_;
  const RuleSet& rules_;
  /// By their key. A rule that is only switched on has an empty list.
  std::map<std::string, std::vector<std::string>> clues_;
};

/// The rule's marks in a form that does not depend on how they were grouped, ordered or named.
MarkList comparable(const Rule& rule, const RuleSet& rules) {
  MarkList marks;
  for (const Mark& mark : rule.marksIn(rules)) {
    const Figures figures = mark.cells.empty() ? Figures() : rule.draw(mark);
    if (figures.empty() || !std::holds_alternative<ShadeFigure>(figures[0])) {
      marks.push_back(mark);
      continue;
    }
    for (const Cell cell : mark.cells) marks.push_back({mark.rule, {cell}});
  }
  std::ranges::sort(marks);
  return marks;
}

/// Throws `BadRules` unless reading `json` gives the rules back.
void requireSameRules(const std::string& json, RuleSet rules) {
  for (const std::string& name : std::vector(rules.names)) {
    const Rule& rule = *findRule(name);
    if (rule.form().fPuzzlesAs != "extraregion") continue;
    for (const CellSet house : dynamic_cast<const DistinctRule&>(rule).groups())
      rules.cages.push_back({house, std::nullopt});
    std::erase(rules.names, name);
  }
  for (const auto& rule : allRules()) rule->simplify(rules);
  JsonParser parser;
  const Json* document = parser.parse(json);
  if (document == nullptr) throw BadRules(parser.problem());
  const RuleSet read = readFPuzzle(*document).rules;
  for (const auto& rule : allRules()) {
    const bool isInGrid = !rule->form().member.empty() && rule->form().fPuzzlesKey.empty();
    if (!isInGrid && !rule->marksIn(rules).empty() && comparable(*rule, rules) != comparable(*rule, read))
      throw BadRules(fmt::format("it has no form for the rule {} as this puzzle uses it", rule->name()));
  }
}

class FPuzzlesWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    for (std::size_t index = from; index < to; ++index) {
      if (batch.outcomes[index].dropped) continue;
      if (batch.hasFailed(index)) {
        append(out, nameOf(batch.outcomes[index].status));
      } else {
        try {
          const RuleSet rules = batch.rulesOf(index) != nullptr ? *batch.rulesOf(index) : RuleSet();
          const std::string json = FPuzzleDocument(batch.puzzles()[index], rules).json();
          if (!rules.isClassic()) requireSameRules(json, rules);
          append(out, "https://f-puzzles.com/?load=" + packLzString(json));
        } catch (const BadRules& error) {
          return batch.refuse(
              index, formatMessage("f-puzzles cannot hold this puzzle: {}; use --to jsonl", error.what()));
        }
      }
      out.push_back('\n');
    }
  }
};

}  // namespace

std::unique_ptr<RecordWriter> makeFPuzzlesWriter(const WritePlan& plan) {
  return std::make_unique<FPuzzlesWriter>(plan);
}

}  // namespace sudoku
