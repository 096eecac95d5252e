#include <filesystem>

#include "pipeline/flow/collect.hpp"
#include "pipeline/io/error.hpp"
#include "tools/benchmark/report.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

std::vector<unsigned> threadCountsFrom(const Arguments& arguments) {
  std::vector<unsigned> counts;
  for (const std::string& count : arguments.list("--threads"))
    counts.push_back(static_cast<unsigned>(parseCount("-j", count, 1, kMostThreads)));
  if (!counts.empty()) return counts;
  return availableCores() == 1 ? std::vector{1U} : std::vector{1U, availableCores()};
}

Workload workloadFrom(const std::string& input, std::size_t size, std::uint64_t seed) {
  const Collection found = collectPuzzles({.inputs = {input}}, 0, size);
  if (!found.allSucceeded || found.puzzles.empty())
    throw Error("{}: a workload needs puzzles, and all of them solvable", input);
  std::vector<Grid> originals;
  for (const CollectedPuzzle& entry : found.puzzles) {
    if (!entry.rules.isClassic())
      throw Error("{}: record {} has extra rules, and bench is for classic puzzles", input, entry.number);
    originals.push_back(entry.puzzle);
  }
  return makeWorkload(std::filesystem::path(input).stem(), originals, size, seed);
}

ExitCode runBench(const Arguments& arguments) {
  const auto repeats = static_cast<int>(arguments.count("--repeat", 1, 1000).value_or(5));
  const std::size_t size = arguments.count("--size", 1, 10'000'000).value_or(100'000);
  const std::uint64_t seed = arguments.count("--seed", 0, kNoLimit).value_or(1);
  refuseSharedFiles(arguments, {"--stats", "--chart"});
  OutputFile table("-");
  Benchmark benchmark(threadCountsFrom(arguments), repeats,
                      [&](const Measurement& row) { table.write(tableRow(row)); });
  std::optional<OutputFile> stats;
  std::optional<OutputFile> chart;
  if (const auto path = arguments.text("--stats")) stats.emplace(*path);
  if (const auto path = arguments.text("--chart")) chart.emplace(*path);

  std::vector<Workload> workloads =
      arguments.operands.empty() ? makeBuiltInWorkloads(size, seed) : std::vector<Workload>();
  for (const std::string& input : arguments.operands) workloads.push_back(workloadFrom(input, size, seed));

  table.write(
      fmt::format("{}\n{} puzzles a workload; {} runs after one to warm up; every result verified\n\n{}",
                  describeMachine(), size, repeats, tableHeader()));
  for (const Workload& workload : workloads) benchmark.measureSolving(workload);
  if (arguments.operands.empty()) benchmark.measureGenerating(size, seed);
  table.write(fmt::format("\nsignature: {} guesses\n", benchmark.signature()));

  if (stats) {
    stats->write(toJson(benchmark, seed, repeats));
    stats->commit();
  }
  if (chart) {
    chart->write(toSvgChart(benchmark));
    chart->commit();
  }
  table.commit();
  return ExitCode::Success;
}

}  // namespace

Command benchCommand() {
  return {"bench",
          "Measure throughput, on generated workloads or on each input",
          Command::Operands::OptionalInputs,
          {{"-j,--threads", "N,M", "the thread counts to try (default: 1 and all cores)"},
           {"--repeat", "N", "timed runs of each measurement (default: 5)"},
           {"--size", "N", "puzzles in each workload (default: 1e5; use more on many cores)"},
           {"--seed", "S", "for the workloads and their disguises (default: 1)"},
           {"--stats", "FILE", "write the results as JSON"},
           {"--chart", "FILE.svg", "draw them"}},
          {"sudoku bench --size 1e3 --repeat 1",
           "sudoku bench puzzles.txt -j 1,8,64 --size 1e4 --stats bench.json --chart bench.svg"},
          runBench};
}

}  // namespace sudoku
