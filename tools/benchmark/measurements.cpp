#include "tools/benchmark/measurements.hpp"

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "engine/rules/classic.hpp"
#include "engine/solver/classic_solver.hpp"
#include "pipeline/flow/input_feed.hpp"
#include "pipeline/io/error.hpp"
#include "pipeline/io/output_file.hpp"
#include "pipeline/jobs/count_job.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/jobs/solve_job.hpp"

namespace sudoku {
namespace {

bool isSolution(const Grid& solution, const Grid& puzzle) {
  return solution.isComplete() && obeysClassicRules(solution) && keepsGivens(solution, puzzle);
}

std::string toLines(const std::vector<Grid>& grids) {
  std::string text;
  for (const Grid& grid : grids) text.append(grid.toString()).push_back('\n');
  return text;
}

/// Whether `text` is `count` lines, each a complete grid or, for `puzzles`, a puzzle with one solution.
bool holdsGenerated(std::string_view text, std::size_t count, bool puzzles) {
  for (; !text.empty(); --count) {
    const Grid grid = Grid::parse(takeLine(text)).value_or(Grid{});
    if (puzzles ? solveStubborn(Candidates::of(grid), {.solutions = 2}).count != 1 : !isSolution(grid, {}))
      return false;
  }
  return count == 0;
}

}  // namespace

Benchmark::Benchmark(std::vector<unsigned> threadCounts, int repeats,
                     std::function<void(const Measurement&)> onResult)
    : threadCounts_(std::move(threadCounts)),
      repeats_(repeats),
      onResult_(std::move(onResult)),
      input_(std::filesystem::temp_directory_path() / "sudoku-bench-input"),
      output_(std::filesystem::temp_directory_path() / "sudoku-bench-output") {}

Measurement Benchmark::time(Measurement what, const std::function<std::uint64_t()>& run,
                            const std::function<bool()>& verify) const {
  std::vector<double> rates;
  for (int round = 0; round <= repeats_; ++round) {
    const auto start = std::chrono::steady_clock::now();
    what.guesses = run();
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    if (!verify())
      throw Error("a wrong result in {} ({}, {}, {} threads)", what.workload, what.task, what.scope,
                  what.threads);
    if (round > 0) rates.push_back(static_cast<double>(what.records) / took.count());
  }
  std::ranges::sort(rates);
  what.worst = rates.front();
  what.median = (rates[rates.size() / 2] + rates[(rates.size() - 1) / 2]) / 2;
  what.best = rates.back();
  return what;
}

RunSettings Benchmark::settingsFor(unsigned threads) const {
  return {.inputs = {input_.path()}, .output = {output_.path(), Format::Line}, .threads = threads};
}

/// Also removes it, so that no run pays for freeing the one before.
std::string Benchmark::takeOutput() const {
  const InputFile file(output_.path());
  std::string bytes(file.size().value_or(0), '\0');
  file.readAt(0, bytes);
  std::filesystem::remove(output_.path());
  return bytes;
}

void Benchmark::measureSolving(const Workload& workload) {
  writeFile(input_.path(), toLines(workload.puzzles));
  measureTask(workload, "solve", 1);
  measureTask(workload, "count", 2);
}

void Benchmark::measureTask(const Workload& workload, const std::string& task, std::uint64_t limit) {
  const std::size_t size = workload.puzzles.size();
  std::vector<SearchResult> searches(size);
  std::vector<Grid> solutions(limit == 1 ? size : 0);
  const auto search = [&] {
    solveBatch(workload.puzzles, {.solutions = limit}, searches, solutions);
    std::uint64_t guesses = 0;
    for (const SearchResult& result : searches) guesses += result.guesses;
    return guesses;
  };
  const Measurement kernel = time({workload.name, task, "kernel", 1, size}, search, [&] {
    return limit == 1 ? std::ranges::equal(solutions, workload.puzzles, isSolution)
                      : std::ranges::equal(searches, workload.counts, {}, &SearchResult::count);
  });
  report(kernel);
  signature_ += kernel.guesses;

  std::string expected = toLines(solutions);
  for (std::size_t i = 0; i < size && limit == 2; ++i) expected += fmt::format("{}\n", workload.counts[i]);
  const Measurement toNull = timeSerialStages(workload, task, expected.size() / size, false);
  const Measurement toFile = timeSerialStages(workload, task, expected.size() / size, true);

  SolveJob solveJob(false);
  CountJob countJob(2);
  Job& job = limit == 1 ? static_cast<Job&>(solveJob) : countJob;
  for (const unsigned threads : threadCounts_) {
    Measurement file = time(
        {workload.name, task, "file", threads, size},
        [&] { return runOnInputs(job, settingsFor(threads)).tally.guesses; },
        [&] { return takeOutput() == expected; });
    if (file.guesses != kernel.guesses)
      throw Error("{} took {} guesses on {} threads, and {} on the kernel alone", workload.name, file.guesses,
                  threads, kernel.guesses);
    if (threads == 1) {
      file.ceilingToNull = toNull.best / file.best;
      file.ceilingToFile = toFile.best / file.best;
    }
    report(file);
  }
  report(toNull);
  report(toFile);
}

/// The real reader, graph and writer, with workers that do nothing but leave an output of the usual size.
Measurement Benchmark::timeSerialStages(const Workload& workload, const std::string& task,
                                        std::size_t bytesEach, bool toFile) const {
  constexpr std::size_t kLineSize = kCellCount + 1;
  const std::size_t size = workload.puzzles.size();
  const std::string filler(size * bytesEach, '0');
  std::size_t records = 0;
  const auto run = [&] {
    records = 0;
    std::stop_source stop;
    InputFeed feed({input_.path()}, {}, std::nullopt, stop.get_token());
    ChunkSizer sizer({}, 1);
    OutputFile file(toFile ? output_.path() : "/dev/null");
    const auto write = [&](const Chunk& chunk) {
      if (chunk.error) std::rethrow_exception(chunk.error);
      file.write(std::string_view(filler).substr(0, chunk.size / kLineSize * bytesEach));
      records += chunk.size / kLineSize;
      return true;
    };
    runFlowGraph(
        {[&](Chunk& chunk) { return feed.next(chunk, sizer); }, [](Chunk& /*chunk*/) {}, {}, {}, write}, 1,
        stop);
    file.commit();
    return std::uint64_t{0};
  };
  return time({workload.name, task, toFile ? "serial-file" : "serial-null", 1, size}, run,
              [&] { return records == size && (!toFile || takeOutput() == filler); });
}

void Benchmark::measureGenerating(std::size_t size, std::uint64_t seed) {
  for (const bool puzzles : {false, true}) {
    const std::size_t count = std::max<std::size_t>(size / (puzzles ? 32 : 4), 1);
    const Producer produce =
        puzzles ? puzzleProducer({.seed = seed}, {}, {}) : randomGridProducer(seed, std::nullopt, {}, {});
    Job job({});
    std::string first;
    const auto verify = [&] {
      return first.empty() ? holdsGenerated(first = takeOutput(), count, puzzles) : takeOutput() == first;
    };
    for (const unsigned threads : threadCounts_) {
      report(time(
          {puzzles ? "minimal" : "random", puzzles ? "generate" : "grids", "file", threads, count},
          [&] { return runOnIndexes(job, count, produce, settingsFor(threads)).tally.guesses; }, verify));
    }
  }
}

}  // namespace sudoku
