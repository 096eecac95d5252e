
#include <filesystem>
#include <list>

#include "pipeline/files/bytes/output_file.hpp"
#include "tools/benchmark/baseline.hpp"
#include "tools/benchmark/report.hpp"
#include "tools/cli/shared_files.hpp"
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

/// A pipe can be read only once, so it is first copied to a temporary file, which is added to `copies`.
Workload workloadFrom(const std::string& input, const NotationWish& wish, std::size_t size,
                      std::list<TemporaryName>& copies) {
  const std::string name = std::filesystem::path(input).stem();
  if (input != "-" && (isTypedPuzzle(input) || std::filesystem::is_regular_file(input)))
    return readWorkload(name, input, wish, size);

  OutputFile copy(copies.emplace_back(std::filesystem::temp_directory_path() / "sudoku-bench-copy").path());
  readInParts(input, [&](std::string_view bytes) { copy.write(bytes); });
  copy.commit();
  return readWorkload(name, copies.back().path(), wish, size);
}

ExitCode runBench(const Arguments& arguments) {
  // Shorter runs are too noisy. With --size, a run is exactly that large, however short it is.
  constexpr double kShortestRunSeconds = 0.12;
  const BenchPlan plan{threadCountsFrom(arguments),
                       static_cast<int>(arguments.count("--repeat", 1, 1000).value_or(5)),
                       arguments.has("--size") ? 0 : kShortestRunSeconds,
                       arguments.count("--size", 1, 10'000'000).value_or(100'000),
                       arguments.count("--seed", 0, kNoLimit).value_or(1)};
  const std::size_t size = plan.size;
  const NotationWish wish = notationWishFrom(arguments);
  const Shape shape = wish.shape.value_or(Shape());
  refuseSharedFiles(arguments, {"--stats", "--chart"});
  refuseToOverwrite(arguments, "--chart", {"--compare"});
  std::optional<Baseline> baseline;
  if (const auto path = arguments.text("--compare")) baseline.emplace(*path);
  OutputFile table("-");
  const bool showsDetail = arguments.has("--detail") || baseline;
  std::vector<Measurement> shown;
  Benchmark benchmark(plan, [&](const Measurement& row) {
    shown.push_back(row);
    table.write(showsDetail ? tableRow(row, baseline ? std::optional(baseline->compare(row, plan.repeats))
                                                     : std::nullopt)
                            : summaryRow(plan, shown));
  });
  std::optional<OutputFile> stats;
  std::optional<OutputFile> chart;
  if (const auto path = arguments.text("--stats")) stats.emplace(*path);
  if (const auto path = arguments.text("--chart")) chart.emplace(*path);

  std::vector<Workload> workloads =
      arguments.operands.empty() ? makeBuiltInWorkloads(shape, size, plan.seed) : std::vector<Workload>();
  std::list<TemporaryName> copies;
  for (const std::string& input : arguments.operands)
    workloads.push_back(workloadFrom(input, wish, size, copies));

  if (showsDetail && !arguments.has("--quiet")) {
    table.write(fmt::format(
        "{}\n{}; {} runs after one to warm up; every solution verified\n{}\n", describeMachine(),
        arguments.operands.empty()
            ? fmt::format("{} puzzles a workload", size)
            : fmt::format("each file as it is, and up to {} of its puzzles in memory", size),
        plan.repeats, baseline ? fmt::format("compared with {}\n", baseline->description()) : ""));
  }
  table.write(showsDetail ? tableHeader(baseline.has_value()) : summaryHeader(plan));
  for (const Workload& workload : workloads) benchmark.measureSolving(workload);
  if (arguments.operands.empty()) benchmark.measureGenerating(shape);
  if (arguments.operands.empty() && shape.isClassic()) benchmark.measureSlowJobs();
  table.write(fmt::format("\n{}signature: {} guesses\n",
                          showsDetail || arguments.has("--quiet") ? "" : summaryFooter(benchmark),
                          benchmark.signature()));

  if (stats) {
    stats->write(toJson(benchmark));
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
          "Measure puzzles a second, on generated puzzles or on your own files",
          Options{{"-j,--threads", "N,M", "the thread counts to try (default: 1 and all cores)"},
                  {"--repeat", "N", "time each job N times, and report the median (default: 5)"},
                  {"--size", "N",
                   "time N generated puzzles of each kind (default: 1e5, solved again and again for at least "
                   "0.12 s). An input file is timed whole, and its first N puzzles in memory too"},
                  {"--seed", "S", "the seed of the generated puzzles (default: 1)"},
                  {"--detail", "",
                   "show every thread count, the speed without files, and how much the runs differ"},
                  {"--stats", "FILE", "write the results to FILE, as JSON"},
                  {"--chart", "FILE.svg", "draw the results as a chart"},
                  {"--compare", "OLD.json",
                   "compare each row of --detail with the results that an earlier run wrote with --stats"},
                  {"-q,--quiet", "", "show only the table and the signature"}} +
              shapeOptions(),
          {"sudoku bench --size 1e3 --repeat 1",
           "sudoku bench puzzles.txt -j 1,8,64 --size 1e4 --stats bench.json --chart bench.svg"},
          nullptr,
          Command::Operands::OptionalInputs,
          runBench,
          "Measure"};
}

}  // namespace sudoku
