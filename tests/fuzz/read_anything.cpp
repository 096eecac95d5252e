#include "tests/fuzz/read_anything.hpp"

#include "pipeline/flow/input.hpp"
#include "pipeline/formats/json_value.hpp"
#include "pipeline/formats/write/record_writer.hpp"
#include "pipeline/io/error.hpp"

namespace sudoku::test {
namespace {

/// Returns false if the input is refused.
template <class Use>
bool forEachBatch(std::string_view bytes, std::size_t chunkSize, Use use) {
  try {
    Input input("input", prepend(std::string(bytes)), {.wantsColumns = true, .wantsStatedSolution = true});
    std::uint64_t line = input.firstLine().value_or(0);
    for (Chunk chunk; !chunk.endsInput; line += chunk.batch.lineCount) {
      chunk.batch.clear();
      input.cut(chunk, chunkSize);
      input.load(chunk);
      use(chunk.batch, line);
    }
    return true;
  } catch (const Error&) {
    return false;
  } catch (const RecordError&) {
    return false;
  }
}

}  // namespace

std::vector<std::string> readRecords(std::string_view bytes, std::size_t chunkSize) {
  std::vector<std::string> records;
  const bool accepted = forEachBatch(bytes, chunkSize, [&](const Batch& batch, std::uint64_t line) {
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Record& record = batch.records[i];
      records.push_back(record.hasPuzzle
                            ? batch.puzzles[i].toString()
                            : fmt::format("{} at {}", nameOf(record.status), line + record.place.line));
    }
  });
  return accepted ? records : std::vector<std::string>{"refused"};
}

bool readsConsistently(std::string_view bytes) {
  const auto writer = makeWriter({Format::Jsonl, {computedField(Field::Kind::Puzzle)}, true, std::nullopt});
  Buffer json;
  forEachBatch(bytes, 4096, [&](const Batch& batch, std::uint64_t /*line*/) { writer->write(batch, json); });
  for (std::string_view rest = view(json); !rest.empty();) {
    const std::string error = parseJson(takeLine(rest)).error;
    if (!error.empty() && !contains(error, "deeper")) return false;
  }
  return readRecords(bytes, 1 + bytes.size() % 97) == readRecords(bytes, 1 << 19);
}

}  // namespace sudoku::test
