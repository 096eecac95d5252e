// Parsing and formatting, in memory.

#include "bench/workloads.hpp"
#include "pipeline/flow/input.hpp"
#include "pipeline/formats/write/record_writer.hpp"

namespace sudoku::bench {
namespace {

Batch makeBatch() {
  Batch batch;
  for (const Grid& puzzle : makePuzzles()) batch.add({}) = puzzle;
  return batch;
}

std::unique_ptr<RecordWriter> writerFor(benchmark::State& state) {
  const auto format = static_cast<Format>(state.range(0));
  state.SetLabel(std::string(nameOf(format)));
  return makeWriter({format, {computedField(Field::Kind::Puzzle)}, false, std::nullopt});
}

void formatting(benchmark::State& state) {
  const Batch batch = makeBatch();
  const auto writer = writerFor(state);
  Buffer out;
  for ([[maybe_unused]] auto iteration : state) {
    out.clear();
    writer->write(batch, out);
  }
  countItems(state, batch.size());
}

void parsing(benchmark::State& state) {
  const auto writer = writerFor(state);
  Buffer text;
  append(text, writer->header(kPuzzleCount));
  writer->write(makeBatch(), text);
  Input input("bench", prepend(std::string(view(text))), {});
  Chunk chunk;
  input.cut(chunk, 2 * text.size());
  for ([[maybe_unused]] auto iteration : state) {
    chunk.batch.clear();
    input.load(chunk);
  }
  countItems(state, chunk.batch.size());
}

BENCHMARK(formatting)->DenseRange(0, static_cast<int>(Format::Npy));
BENCHMARK(parsing)->DenseRange(0, static_cast<int>(Format::Npy));

}  // namespace
}  // namespace sudoku::bench
