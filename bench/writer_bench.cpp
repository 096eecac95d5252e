// Why the writer uses fwrite: a million grids in the block format, written in four ways.

#include <cstdio>
#include <fstream>

#include "bench/workloads.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku::bench {
namespace {

/// About a million grids.
constexpr std::size_t kBatches = 1'000'000 / kPuzzleCount + 1;

char after(Cell cell) { return cell.column() == 8 ? '\n' : ' '; }

void withStream(Batch& batch, const std::string& path) {
  std::ofstream file(path);
  for (std::size_t i = 0; i < kBatches; ++i) {
    for (const Grid& grid : batch.puzzles()) {
      for (const Cell cell : kCells) file << int{grid[cell]} << after(cell);
      file << '\n';
    }
  }
}

template <class WriteBatch>
void withStdio(const std::string& path, WriteBatch writeBatch) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) throw std::runtime_error("cannot write " + path);
  for (std::size_t i = 0; i < kBatches; ++i) writeBatch(file);
  std::fclose(file);
}

template <bool kFormatted>
void withCalls(Batch& batch, const std::string& path) {
  withStdio(path, [&](std::FILE* file) {
    for (const Grid& grid : batch.puzzles()) {
      for (const Cell cell : kCells) {
        if constexpr (kFormatted) {
          std::fprintf(file, "%d%c", grid[cell], after(cell));
        } else {
          std::fputc('0' + grid[cell], file);
          std::fputc(after(cell), file);
        }
      }
      std::fputc('\n', file);
    }
  });
}

void withBuffer(Batch& batch, const std::string& path) {
  const auto writer = makeWriter({Format::Block, {{&kPuzzleField}}});
  Buffer out;
  withStdio(path, [&](std::FILE* file) {
    out.clear();
    writer->write(batch, out);
    out.push_back('\n');
    std::fwrite(out.data(), 1, out.size(), file);
  });
}

void writeGrids(benchmark::State& state, void (*write)(Batch&, const std::string&)) {
  LoadedBatch grids(makePuzzles(kCellCount));
  const std::string path = scratchFile("grids.txt");
  for ([[maybe_unused]] auto iteration : state) write(grids.batch, path);
  countItems(state, kBatches * kPuzzleCount);
  std::filesystem::remove(path);
}

BENCHMARK_CAPTURE(writeGrids, ostream, withStream)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(writeGrids, fprintf, withCalls<true>)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(writeGrids, fputc, withCalls<false>)->Unit(benchmark::kMillisecond)->Iterations(1);
BENCHMARK_CAPTURE(writeGrids, fwrite, withBuffer)->Unit(benchmark::kMillisecond)->Iterations(1);

}  // namespace
}  // namespace sudoku::bench
