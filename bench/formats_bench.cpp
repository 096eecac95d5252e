// Parsing and formatting, in memory.

#include "bench/workloads.hpp"
#include "pipeline/files/detect.hpp"
#include "pipeline/files/read/head.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku::bench {
namespace {

std::unique_ptr<RecordWriter> writerFor(benchmark::State& state) {
  const auto format = static_cast<Format>(state.range(0));
  state.SetLabel(std::string(nameOf(format)));
  return makeWriter({format, {{&kPuzzleField}}});
}

void formatting(benchmark::State& state) {
  LoadedBatch loaded(makePuzzles());
  Batch& batch = loaded.batch;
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
  LoadedBatch loaded(makePuzzles());
  writer->write(loaded.batch, text);
  DecodedInput input(prepend(std::string(view(text))), {"text"});
  const std::unique_ptr<RecordReader> reader = detectReader(input, {});
  Records records;
  for ([[maybe_unused]] auto iteration : state) {
    records.clear();
    records.origin.offset = reader->layout().bodyOffset;
    records.text = view(text).substr(reader->layout().bodyOffset);
    reader->parse(records);
  }
  countItems(state, records.size());
}

BENCHMARK(formatting)->DenseRange(0, static_cast<int>(Format::Npy));
BENCHMARK(parsing)->DenseRange(0, static_cast<int>(Format::Npy));

}  // namespace
}  // namespace sudoku::bench
