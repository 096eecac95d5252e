// The whole pipeline, file to file.

#include "bench/workloads.hpp"
#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/file_run.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/run/cores.hpp"

namespace sudoku::bench {
namespace {

void solveFile(benchmark::State& state) {
  constexpr std::size_t kRepeats = 64;
  const std::string input = scratchFile("in.txt");
  const std::string output = scratchFile("out.txt");
  std::string text;
  for (const Grid& puzzle : makePuzzles()) text += puzzle.toString() + '\n';
  OutputFile file(input);
  for (std::size_t i = 0; i < kRepeats; ++i) file.write(text);
  file.commit();

  Job job = solveJob(false);
  for ([[maybe_unused]] auto iteration : state) {
    runOnFiles(job,
               {.inputs = {input}, .output = {output}, .options = {static_cast<unsigned>(state.range(0))}});
  }
  countItems(state, kRepeats * kPuzzleCount);
  std::filesystem::remove(input);
  std::filesystem::remove(output);
}

BENCHMARK(solveFile)->ArgName("threads")->RangeMultiplier(2)->Range(1, availableCores())->UseRealTime();

}  // namespace
}  // namespace sudoku::bench
