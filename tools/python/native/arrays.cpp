#include "tools/python/native/arrays.hpp"

#include <map>

#include "pipeline/batch/facts.hpp"
#include "pipeline/batch/grid_rows.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/write/record_writer.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku::python {
namespace {

/// JSON never holds it.
constexpr char kSeparator = '\x1f';

void putStatus(Batch& batch, std::size_t index, Buffer& out) {
  out.push_back(static_cast<char>(batch.outcomes[index].status));
}

void putPuzzle(Batch& batch, std::size_t index, Buffer& out) {
  if (batch.hasRules() && !batch.hasFailed(index) && pencilMarksOf(batch.rulesOf(index)) != nullptr)
    throw Error("an array cannot hold pencil marks; give such puzzles to solve, count or rate as strings");
  appendDigits(out, batch.hasFailed(index) ? GridView() : batch.puzzle(index), batch.notation().cellCount());
}

void putStatedSolution(Batch& batch, std::size_t index, Buffer& out) {
  appendDigits(out, batch.hasFailed(index) ? GridView() : batch.statedSolutionOf(index),
               batch.notation().cellCount());
}

void putText(Batch& batch, std::size_t index, Buffer& out) {
  appendPlain(out, valueOf({&kPuzzleField}, batch, index), batch.notation());
  out.push_back('\n');
}

void putTrace(Batch& batch, std::size_t index, Buffer& out) {
  const std::size_t cells = batch.notation().cellCount();
  char* next = std::fill_n(extend(out, 3 * cells), 3 * cells, '\xff') - 3 * cells;
  for (const auto [cell, digit, technique] : batch.get<placements>()[index]) {
    next[0] = static_cast<char>(cell);
    next[cells] = static_cast<char>(digit);
    next[2 * cells] = static_cast<char>(technique);
    ++next;
  }
}

void putRules(Batch& batch, std::size_t index, Buffer& out) {
  if (batch.rulesOf(index) == nullptr) return append(out, "null\n");
  out.push_back('{');
  appendRules(out, *batch.rulesOf(index));
  if (view(out).back() == ',') out.resize(out.size() - 1);
  append(out, "}\n");
}

void refuseRules(Batch& batch, std::size_t index, Buffer& /*out*/) {
  const RuleSet* rules = batch.rulesOf(index);
  if (rules != nullptr && *rules != RuleSet{.pencilMarks = rules->pencilMarks})
    batch.refuse(index, "its rules would be lost; pass the string itself to solve or count");
}

void putColumns(Batch& batch, std::size_t index, Buffer& out) {
  for (const Column& column : batch.columnsOf(index)) {
    if (column.kind == Column::Kind::Solution) continue;
    appendJsonString(out, column.name);
    out.push_back(kSeparator);
    column.kind == Column::Kind::Json ? append(out, column.text) : appendJsonString(out, column.text);
    out.push_back(kSeparator);
  }
  out.push_back('\n');
}

}  // namespace

std::optional<ArraySink::Array> specialArray(const std::string& name, Shape shape) {
  const std::size_t cells = shape.cellCount();
  if (name == "status") return {{name, putStatus, 1}};
  if (name == "puzzle") return {{name, putPuzzle, cells}};
  if (name == "stated_solution") return {{name, putStatedSolution, cells}};
  if (name == "text") return {{name, putText}};
  if (name == "trace") return {{name, putTrace, 3 * cells}};
  if (name == "rules") return {{name, putRules}};
  if (name == "columns") return {{name, putColumns}};
  if (name == "no_rules") return {{name, refuseRules}};
  return std::nullopt;
}

std::string joinColumns(std::string_view entries) {
  struct List {
    std::string_view name;
    std::vector<std::pair<std::size_t, std::string_view>> values = {};
  };
  std::vector<List> lists;
  std::map<std::string_view, std::size_t> places;
  const std::size_t mostNulls = entries.size() + 4'000'000;
  std::size_t records = 0;
  for (; !entries.empty(); ++records) {
    const std::vector<std::string_view> parts = split(takeLine(entries), kSeparator);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      const auto [place, isNew] = places.emplace(parts[i], lists.size());
      if (isNew) lists.push_back({parts[i]});
      auto& values = lists[place->second].values;
      // An object may have a key twice.
      if (!values.empty() && values.back().first == records) values.pop_back();
      values.emplace_back(records, parts[i + 1]);
    }
  }
  std::string json = "{";
  for (const auto& [name, values] : lists) {
    const bool isSparse = lists.size() * records > mostNulls && 64 * values.size() < records;
    json.append(json.size() > 1 ? "," : "").append(name).append(isSparse ? ":{" : ":[");
    std::size_t next = 0;
    for (const auto& [record, value] : values) {
      for (; !isSparse && next < record; ++next) json += "null,";
      json.append(isSparse ? fmt::format(R"("{}":)", record) : "").append(value).push_back(',');
      ++next;
    }
    for (; !isSparse && next < records; ++next) json += "null,";
    json.back() = isSparse ? '}' : ']';
  }
  return json + '}';
}

}  // namespace sudoku::python
