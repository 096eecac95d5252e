#include "tools/python/native/arrays.hpp"

#include <cstring>
#include <map>

#include "pipeline/batch/grid_rows.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/write/record_writer.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku::python {
namespace {

/// JSON never holds it.
constexpr char kSeparator = '\x1f';

template <class Number>
void putNumber(Number number, Buffer& out) {
  std::memcpy(extend(out, sizeof number), &number, sizeof number);
}

bool hasFailed(const Batch& batch, std::size_t index) { return isFailure(batch.outcomes[index].status); }

template <GridView (*kGridOf)(const Batch&, std::size_t)>
ArraySink::Array gridArray(std::string name, Shape shape) {
  return {std::move(name),
          [](const Batch& batch, std::size_t index, Buffer& out) {
            const GridView grid = hasFailed(batch, index) ? GridView() : kGridOf(batch, index);
            appendDigits(out, grid, batch.notation().cellCount());
          },
          static_cast<std::size_t>(shape.cellCount())};
}

GridView puzzleOf(const Batch& batch, std::size_t index) {
  if (batch.hasRules() && pencilMarksOf(batch.rulesOf(index)) != nullptr)
    throw Error("an array cannot hold pencil marks; give such puzzles to solve, count or rate as strings");
  return batch.puzzle(index);
}
GridView canonicalOf(const Batch& batch, std::size_t index) { return batch.facts.canonicals[index]; }
GridView solutionOf(const Batch& batch, std::size_t index) {
  return batch.outcomes[index].hasSolution ? batch.facts.solutions[index] : GridView();
}
GridView statedSolutionOf(const Batch& batch, std::size_t index) { return batch.statedSolutionOf(index); }

Rating ratingOf(const Batch& batch, std::size_t index) {
  return hasFailed(batch, index) ? Rating{-1, false, ""} : batch.facts.assessments[index].rating;
}

void putWord(std::string_view word, Buffer& out) {
  char* text = extend(out, kWordSize);
  std::fill(text + word.copy(text, kWordSize), text + kWordSize, '\0');
}

}  // namespace

ArraySink::Array puzzleArray(Shape shape) { return gridArray<puzzleOf>("puzzles", shape); }
ArraySink::Array canonicalArray() { return gridArray<canonicalOf>("puzzles", {}); }
ArraySink::Array solutionArray(Shape shape) { return gridArray<solutionOf>("solutions", shape); }
ArraySink::Array statedSolutionArray(Shape shape) { return gridArray<statedSolutionOf>("solutions", shape); }

ArraySink::Array statusArray() {
  return {"status",
          [](const Batch& batch, std::size_t index, Buffer& out) {
            putNumber(batch.outcomes[index].status, out);
          },
          1};
}

ArraySink::Array countArray() {
  return {"count",
          [](const Batch& batch, std::size_t index, Buffer& out) {
            putNumber(hasFailed(batch, index) ? ~std::uint64_t{0} : batch.facts.searches[index].count, out);
          },
          sizeof(std::uint64_t)};
}

ArraySink::Array correctArray() {
  return {"correct",
          [](const Batch& batch, std::size_t index, Buffer& out) {
            putNumber(static_cast<std::int16_t>(batch.facts.correctCells[index]), out);
          },
          sizeof(std::int16_t)};
}

std::vector<ArraySink::Array> ratingArrays() {
  return {{"rating",
           [](const Batch& batch, std::size_t index, Buffer& out) {
             putNumber(static_cast<std::int16_t>(ratingOf(batch, index).tenths), out);
           }},
          {"is_lower_bound", [](const Batch& batch, std::size_t index,
                                Buffer& out) { putNumber(ratingOf(batch, index).isLowerBound, out); }},
          {"difficulty",
           [](const Batch& batch, std::size_t index, Buffer& out) {
             putWord(hasFailed(batch, index) ? "" : describeDifficulty(ratingOf(batch, index)), out);
           }},
          {"technique", [](const Batch& batch, std::size_t index, Buffer& out) {
             putWord(ratingOf(batch, index).technique, out);
           }}};
}

ArraySink::Array textArray() {
  return {"text", [](const Batch& batch, std::size_t index, Buffer& out) {
            static const Field kPuzzle{&kPuzzleField};
            appendPlain(out, valueOf(kPuzzle, batch, index), batch.notation());
            out.push_back('\n');
          }};
}

ArraySink::Array reportArray() {
  return {"report", [](const Batch& batch, std::size_t index, Buffer& out) {
            append(out, batch.facts.reports[index]);
            out.push_back('\n');
          }};
}

ArraySink::Array rulesArray() {
  return {"rules", [](const Batch& batch, std::size_t index, Buffer& out) {
            if (batch.rulesOf(index) == nullptr) return append(out, "null\n");
            out.push_back('{');
            appendRules(out, *batch.rulesOf(index));
            if (view(out).back() == ',') out.resize(out.size() - 1);
            append(out, "}\n");
          }};
}

ArraySink::Array columnsArray() {
  return {"columns", [](const Batch& batch, std::size_t index, Buffer& out) {
            for (const Column& column : batch.columnsOf(index)) {
              if (column.kind == Column::Kind::Solution) continue;
              appendJsonString(out, column.name);
              out.push_back(kSeparator);
              column.kind == Column::Kind::Json ? append(out, column.text)
                                                : appendJsonString(out, column.text);
              out.push_back(kSeparator);
            }
            out.push_back('\n');
          }};
}

std::string joinColumns(std::string_view entries) {
  struct List {
    std::string json;
    std::size_t size = 0;

    void fillUpTo(std::size_t records) {
      for (; size < records; ++size) json += "null,";
    }
  };
  std::vector<List> lists;
  std::map<std::string_view, std::size_t> places;
  std::size_t records = 0;
  for (; !entries.empty(); ++records) {
    const std::vector<std::string_view> parts = split(takeLine(entries), kSeparator);
    for (std::size_t i = 0; i + 1 < parts.size(); i += 2) {
      const auto [place, isNew] = places.emplace(parts[i], lists.size());
      if (isNew) lists.push_back({fmt::format("{}:[", parts[i])});
      List& list = lists[place->second];
      list.fillUpTo(records);
      // An object may have a key twice.
      if (list.size > records) continue;
      list.json.append(parts[i + 1]).push_back(',');
      ++list.size;
    }
  }
  std::string json = "{";
  for (List& list : lists) {
    list.fillUpTo(records);
    list.json.back() = ']';
    json.append(json.size() > 1 ? "," : "").append(list.json);
  }
  return json + '}';
}

}  // namespace sudoku::python
