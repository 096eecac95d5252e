#include "pipeline/files/read/row_plan.hpp"

#include <functional>
#include <utility>

namespace sudoku {
namespace {

void requireAsked(const RowPlan& plan, const RowSample& sample, const ReadOptions& options) {
  const bool lacksPuzzle = !options.column.empty() && !plan.hasAskedPuzzle;
  if (!lacksPuzzle && (options.answerColumn.empty() || plan.hasAskedSolution)) return;
  std::vector<std::string> names;
  sample([&](const Json& row) {
    for (std::size_t i = names.size(); i < row.items.size() && (row.is(Json::Kind::Object) || plan.puzzle);
         ++i)
      names.push_back(hasName(row.items[i]) ? std::string(row.items[i].key) : std::to_string(i + 1));
  });
  throw Error("{} no column {} that could hold grids; this input has {}",
              markOptions(lacksPuzzle ? "--column: there is" : "--answers: there is no such file, and"),
              excerpt(lacksPuzzle ? options.column : options.answerColumn),
              names.empty() ? "no columns" : excerpts(names));
}

std::string describeChoice(const RowPlan& plan, const ReadOptions& options) {
  const bool choseSolution = options.judgesStatedSolution && options.answerColumn.empty();
  if (plan.others.empty() || (!options.column.empty() && !choseSolution)) return {};
  std::vector<std::string> others;
  for (const ValueTally& other : plan.others) others.push_back(other.name());
  return fmt::format(
      "took {} for the puzzle{}; {} hold{} grids too{}", excerpt(plan.puzzle->name()),
      plan.solution ? fmt::format(" and {} for its solution", excerpt(plan.solution->name())) : "",
      excerpts(others), others.size() == 1 ? "s" : "",
      markOptions(choseSolution ? ", which were not judged; --answers chooses another column"
                                : "; --column chooses another"));
}

void describeColumns(const Row& row, Layout& layout) {
  const std::span<const Json> values = row.value().items;
  const Json* puzzle = row.puzzleHolder();
  layout.columns.clear();
  layout.puzzlePosition = 0;
  row.forEachColumn([&](std::string name, const Json& value) {
    if (std::less()(&value, puzzle) && !std::less()(&value, values.data())) ++layout.puzzlePosition;
    if (&value == row.solutionValue()) layout.solutionColumn = name;
    layout.columns.push_back(std::move(name));
  });
}

}  // namespace

RowPlan planRows(const RowSample& sample, const ReadOptions& options, Layout& layout) {
  RowPlan plan = chooseValues(sample, options);
  requireAsked(plan, sample, options);
  if (plan.rival && !plan.rival->isNameless)
    throw AmbiguousColumns(fmt::format("{} and {} both hold puzzles", excerpt(plan.puzzle->name()),
                                       excerpt(plan.rival->name())));
  // Two grids without names are a puzzle and its solution, however wrong.
  if (plan.rival && !plan.solution && plan.others.size() == 1) {
    plan.solution = plan.rival;
    plan.others.clear();
  }
  if (std::string note = describeChoice(plan, options); !note.empty())
    layout.info.notes.push_back(std::move(note));
  if (plan.puzzle) layout.puzzleColumn = plan.puzzle->path[0];

  int best = -1;
  sample([&](const Json& value) {
    const Row row(value, plan, options);
    const ScannedText& puzzle = row.puzzle();
    layout.hasRules |= puzzle.needsJson();
    const auto note = [&](const Remark& remark) {
      layout.addUnused(remark.kind == Diagnostic::Kind::Unused ? remark.message : "");
    };
    std::ranges::for_each(row.remarks(), note);
    std::ranges::for_each(puzzle.remarks, note);
    // The columns are those of the first puzzle with blanks.
    const int worth = puzzle.isPuzzle() && !puzzle.isCompleteGrid() ? 2 : puzzle.isRecord() ? 1 : 0;
    if (worth > std::exchange(best, std::max(best, worth))) describeColumns(row, layout);
  });
  if (plan.hasAskedSolution && plan.solution && layout.solutionColumn.empty())
    layout.solutionColumn = plan.solution->name();
  return plan;
}

ColumnPlan planColumns(std::span<const std::string> names, std::span<const std::string> values,
                       const ReadOptions& options, Layout& layout) {
  const std::size_t width = names.size();
  // An empty row at the end stands for the header, which may be all that there is.
  std::vector<Json> fields(values.size() + width);
  std::vector<Json> rows;
  std::vector<bool> isSeen(width);
  for (std::size_t i = 0; i < fields.size(); ++i) {
    const std::string& name = names[i % width];
    Json& field = fields[i] = {Json::Kind::String, 0, name.empty() ? std::string_view() : name,
                               i < values.size() ? values[i] : std::string_view()};
    isSeen[i % width] = isSeen[i % width] || !field.isVacant();
    if (statesRules(field) && (!field.isVacant() || toLower(name) != "rules"))
      throw Error("the column {} is supported only in JSON; write such puzzles as JSON Lines", excerpt(name));
    if (i % width == 0)
      rows.push_back({.kind = Json::Kind::Object, .items = std::span(fields).subspan(i, width)});
  }

  const RowPlan chosen = planRows(sampleOf(rows), options, layout);
  ColumnPlan plan{{names.begin(), names.end()}, chosen.puzzle ? chosen.puzzle->position : 0};
  if (chosen.solution) plan.solution = chosen.solution->position;
  plan.hasRival = chosen.rival.has_value();
  for (std::size_t i = 0; i < width; ++i) {
    if (names[i].empty()) plan.names[i] = i == plan.solution ? "solution" : nameOfColumn(i);
    if (!isSeen[i] && i != plan.puzzle && i != plan.solution) plan.unseen.push_back(i);
  }
  layout.columns = plan.names;
  layout.columns.erase(layout.columns.begin() + static_cast<std::ptrdiff_t>(plan.puzzle));
  layout.puzzlePosition = plan.puzzle;
  layout.puzzleColumn = plan.names[plan.puzzle];
  layout.solutionColumn = plan.solution ? plan.names[*plan.solution] : "";
  return plan;
}

}  // namespace sudoku
