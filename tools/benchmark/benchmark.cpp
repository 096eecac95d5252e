#include "tools/benchmark/benchmark.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/memory/array_sink.hpp"
#include "pipeline/run/cores.hpp"
#include "pipeline/support/error.hpp"
#include "sudoku/shaped.hpp"
#include "tools/benchmark/verifier.hpp"

namespace sudoku {
namespace {

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

template <class Measure>
std::vector<double> eachOf(const std::vector<RunResult>& runs, Measure measure) {
  std::vector<double> values(runs.size());
  std::ranges::transform(runs, values.begin(), measure);
  return values;
}

/// Fills in the rates of `what`, taking `secondsOf` as the time of each run.
template <class SecondsOf = double RunResult::*>
Measurement withRates(Measurement what, const std::vector<RunResult>& runs,
                      SecondsOf secondsOf = &RunResult::seconds) {
  const std::vector<double> rates = eachOf(runs, [&](const RunResult& run) {
    return static_cast<double>(what.records) / std::invoke(secondsOf, run);
  });
  what.guesses = runs.front().tally.guesses;
  what.best = std::ranges::max(rates);
  what.median = median(rates);
  what.worst = std::ranges::min(rates);
  return what;
}

RunResult meanOf(const std::vector<RunResult>& passes) {
  RunResult mean{.tally = passes.front().tally, .times = {{0}}};
  const double share = 1 / static_cast<double>(passes.size());
  for (const RunResult& pass : passes) {
    mean.seconds += share * pass.seconds;
    mean.times.workers[0] += share * pass.times.allWorkers();
    for (const auto stage : {&StageTimes::claim, &StageTimes::order, &StageTimes::write})
      mean.times.*stage += share * pass.times.*stage;
  }
  return mean;
}

double usableCores(const std::vector<RunResult>& runs) {
  return median(eachOf(runs, [](const RunResult& run) { return run.times.usableCores(); }));
}

/// Whether the file is `count` lines, each a complete grid or, for `puzzles`, a puzzle with one solution.
bool holdsGenerated(const std::string& path, Shape shape, std::size_t count, bool puzzles) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line); --count) {
    const ShapedGrid grid = ShapedGrid::parse(shape, line).value_or(ShapedGrid{shape});
    if (puzzles ? countByFallback(grid) != 1 : !isSolution(grid, grid)) return false;
  }
  return count == 0;
}

}  // namespace

Benchmark::Benchmark(BenchPlan plan, std::function<void(const Measurement&)> onResult)
    : plan_(std::move(plan)),
      onResult_(std::move(onResult)),
      input_(std::filesystem::temp_directory_path() / "sudoku-bench-input"),
      output_(std::filesystem::temp_directory_path() / "sudoku-bench-output") {}

std::vector<RunResult> Benchmark::repeat(const Measurement& what, const std::function<RunResult()>& run,
                                         const std::function<bool(const RunResult&)>& verify) const {
  const auto runVerified = [&] {
    RunResult result = run();
    if (!verify(result))
      throw Error("a wrong result in {} ({}, {}, {} threads)", what.workload, what.task, what.scope,
                  what.threads);
    return result;
  };
  runVerified();
  std::vector<RunResult> runs;
  while (std::ssize(runs) < plan_.repeats) {
    std::vector<RunResult> passes;
    double seconds = 0;
    while (passes.empty() || seconds < plan_.leastSeconds)
      seconds += passes.emplace_back(runVerified()).seconds;
    runs.push_back(meanOf(passes));
  }
  return runs;
}

void Benchmark::report(Measurement result) {
  const auto first =
      std::ranges::find_if(results_, [&](const Measurement& row) { return row.isSameTask(result); });
  if (first != results_.end() && first->threads != result.threads)
    result.speedUp = result.median / first->median;
  onResult_(results_.emplace_back(std::move(result)));
}

std::uint64_t Benchmark::takeOutput() const {
  const std::uint64_t digest = digestOfFile(output_.path());
  std::filesystem::remove(output_.path());
  return digest;
}

void Benchmark::measureSolving(const Workload& workload) {
  if (workload.path.empty()) {
    OutputFile file(input_.path());
    std::string text;
    const Notation notation(workload.puzzles.shape());
    for (std::size_t i = 0; i < workload.puzzles.size(); ++i)
      text.append(notation.textOf(workload.puzzles[i])).push_back('\n');
    file.write(text);
    file.commit();
  }
  Job solve = solveJob(false);
  Job count = countJob(2);
  for (const auto& [task, job] : {std::pair<std::string, Job*>{"solve", &solve}, {"count", &count}}) {
    if (!workload.puzzles.empty()) measureInMemory(workload, task, *job);
    measureFiles(workload, task, *job, true);
  }
}

void Benchmark::measureInMemory(const Workload& workload, const std::string& task, Job& job) {
  const std::size_t size = workload.puzzles.size();
  const bool solves = task == "solve";
  std::vector<SearchResult> searches(size);
  const Shape shape = workload.puzzles.shape();
  GridList solutions(shape, solves ? size : 0);
  const auto forAll = [&](auto isRight) {
    for (std::size_t i = 0; i < size; ++i) {
      if (!isRight(i)) return false;
    }
    return true;
  };
  const auto search = [&] {
    const Stopwatch watch;
    const SearchLimits limits{.solutions = solves ? 1U : 2U};
    solveShaped(shape, workload.puzzles.digits(0, size), limits, searches, solutions.digits());
    RunResult result{.seconds = watch.seconds()};
    for (const SearchResult& each : searches) result.tally.guesses += each.guesses;
    return result;
  };
  const auto verifySearches = [&](const RunResult& /*result*/) {
    return forAll([&](std::size_t i) {
      return solves ? isSolution(solutions[i], workload.puzzles[i]) : searches[i].count == workload.counts[i];
    });
  };
  Measurement kernel{workload.name, task, "kernel", 1, size};
  kernel = withRates(kernel, repeat(kernel, search, verifySearches));
  report(kernel);
  signature_ += kernel.guesses;

  for (const unsigned threads : plan_.threadCounts) {
    std::optional<ArraySink> sink;
    const auto runInMemory = [&] {
      IndexSource source = gridSource(workload.puzzles);
      sink.emplace(job.traits.results, std::vector{ArraySink::arrayOf(job.traits.results[0], shape)}, size);
      return run(source, job, *sink, {.threads = threads});
    };
    const auto verify = [&](const RunResult& result) {
      const ArraySink::Array& array = sink->arrays().front();
      const auto* found = reinterpret_cast<const Digit*>(array.bytes->data());
      const auto isRight = [&](std::size_t i) {
        return solves ? GridView(shape, found + i * array.width) == solutions[i]
                      : found[i * array.width] == workload.counts[i];
      };
      return result.tally.guesses == kernel.guesses && array.bytes->size() == size * array.width &&
             forAll(isRight);
    };
    const Measurement memory{workload.name, task, "memory", threads, size};
    report(withRates(memory, repeat(memory, runInMemory, verify)));
  }
}

void Benchmark::measureFiles(const Workload& workload, const std::string& task, Job& job, bool showsStages) {
  const std::string& input = workload.path.empty() ? input_.path() : workload.path;
  // More threads than cores would wait for each other in the serial stages, and make those look slow.
  const unsigned realThreads = std::min(std::ranges::max(plan_.threadCounts), availableCores());
  const ExpectedOutput expected = verifyRun(job, input, workload.wish, realThreads);
  if (expected.records == 0) throw Error("{}: there are no puzzles to time", input);
  const auto timeRuns = [&](const Measurement& what, const std::string& output) {
    return repeat(
        what,
        [&] {
          return runOnFiles(job, {.inputs = {input},
                                  .read = {.wish = workload.wish},
                                  .output = {output, Format::Line},
                                  .options = {what.threads}});
        },
        [&](const RunResult& result) {
          return result.tally.guesses == expected.guesses && result.tally.records == expected.records &&
                 (output != output_.path() || takeOutput() == expected.digest);
        });
  };

  Measurement serialNull{workload.name, task, "serial-null", realThreads, expected.records};
  Measurement serialFile{workload.name, task, "serial-file", realThreads, expected.records};
  const std::vector<RunResult> toNull =
      showsStages ? timeRuns(serialNull, "/dev/null") : std::vector<RunResult>();
  const std::vector<RunResult> toFile = timeRuns(serialFile, output_.path());
  for (const unsigned threads : plan_.threadCounts) {
    Measurement file{workload.name, task, "file", threads, expected.records};
    if (showsStages)
      std::tie(file.ceilingToNull, file.ceilingToFile) = std::pair(usableCores(toNull), usableCores(toFile));
    report(withRates(file, threads == realThreads ? toFile : timeRuns(file, output_.path())));
  }
  if (!showsStages) return;
  const auto serialSeconds = [](const RunResult& run) { return run.times.slowestSerialStage(); };
  serialNull.threads = serialFile.threads = 1;
  report(withRates(serialNull, toNull, serialSeconds));
  report(withRates(serialFile, toFile, serialSeconds));
}

void Benchmark::measureProducer(const Measurement& what, const Producer& produce, Shape shape) {
  Job job;
  std::optional<std::uint64_t> first;
  const auto verify = [&](const RunResult& /*result*/) {
    if (first) return takeOutput() == first;
    const bool isRight = holdsGenerated(output_.path(), shape, what.records, what.task == "generate");
    first = takeOutput();
    return isRight;
  };
  for (const unsigned threads : plan_.threadCounts) {
    Measurement row = what;
    row.threads = threads;
    const FileRun request{.output = {output_.path(), Format::Line}, .options = {threads}};
    const auto generate = [&] { return runOnIndexes(job, row.records, produce, request); };
    report(withRates(row, repeat(row, generate, verify)));
  }
}

void Benchmark::measureGenerating(Shape shape) {
  const auto countFor = [&](std::size_t cost) {
    return std::clamp<std::size_t>(plan_.size / cost / (shape.side() > 9 ? 16 : 1), 1,
                                   shape.side() == 4 ? 288 : kNoLimit);
  };
  const Notation notation(shape);
  const Measurement grids{"random", "grids", "file", 1, countFor(4)};
  measureProducer(grids, randomGridProducer(plan_.seed, std::nullopt, {}, notation, grids.records), shape);
  const Measurement puzzles{"minimal", "generate", "file", 1, countFor(32)};
  measureProducer(puzzles, puzzleProducer({plan_.seed}, DrawnRules(), notation, puzzles.records), shape);
}

void Benchmark::measureSlowJobs() {
  // Each has about as many times fewer records as it is slower than solving a minimal puzzle.
  const auto countFor = [&](std::size_t cost) { return std::max<std::size_t>(plan_.size / cost, 1); };
  const PuzzleRequest request{plan_.seed};
  const auto measureOn = [&](const std::string& name, const Producer& produce, std::size_t count, Job& job,
                             const RuleSet& rules = {}, Shape shape = {}) {
    Job write;
    runOnIndexes(write, count, produce,
                 {.output = {input_.path(), Format::Jsonl}, .options = {availableCores(), rules}});
    measureFiles({name, GridList(), {}, input_.path(), {shape}},
                 job.traits.results[0].name == "rating" ? "rate" : "solve", job, false);
  };
  Job rate = rateJob();
  Job solve = solveJob(true);
  measureOn("minimal", puzzleProducer(request, DrawnRules()), countFor(200), rate);
  measureProducer({"20-clues", "generate", "file", 1, countFor(8000)},
                  puzzleProducer({plan_.seed, Range{20, 20}}, DrawnRules()), {});
  const RuleSet diagonal{{"diagonal"}};
  measureOn("diagonal", puzzleProducer(request, DrawnRules(diagonal)), countFor(20), solve, diagonal);
  measureOn("thermo", puzzleProducer(request, DrawnRules({}, std::array<std::string, 1>{"thermo"})),
            countFor(400), solve);
  for (const auto& [shape, count] : {std::pair(Shape(2, 3), countFor(2)), {Shape(4, 4), countFor(800)}})
    measureOn("minimal-" + shape.name(), puzzleProducer(request, DrawnRules(), Notation(shape), count), count,
              solve, {}, shape);
}

}  // namespace sudoku
