// A simulation of many cores: the real graph, schedule and writer, with a job that sleeps instead of
// computing. It shows how well the work is shared out. It cannot show what memory and caches allow on a real
// machine.

#include <numeric>
#include <thread>

#include "bench/workloads.hpp"
#include "engine/compiled_rules.hpp"
#include "pipeline/files/file_run.hpp"

namespace sudoku::bench {
namespace {

constexpr double kIdealSeconds = 10;
constexpr double kLightSeconds = 50e-6;

/// The seconds that each record costs.
struct Load {
  std::uint64_t records;
  std::function<double(std::uint64_t index)> costOf;
};

Load evenLoad(unsigned threads) {
  return {static_cast<std::uint64_t>(threads * kIdealSeconds / kLightSeconds),
          [](std::uint64_t /*index*/) { return kLightSeconds; }};
}

/// Drawn from what rating random minimal puzzles takes on this machine.
Load ratingLoad(unsigned threads) {
  CompiledRules classic({});
  std::vector<double> costs;
  for (const Grid& puzzle : makePuzzles()) {
    const Stopwatch watch;
    benchmark::DoNotOptimize(assess(classic.houseMap(), puzzle));
    costs.push_back(watch.seconds());
  }
  const double mean = std::reduce(costs.begin(), costs.end()) / static_cast<double>(costs.size());
  return {static_cast<std::uint64_t>(threads * kIdealSeconds / mean),
          [costs](std::uint64_t index) { return costs[scramble(index) % costs.size()]; }};
}

/// About twenty records, anywhere, are 10,000 times as heavy as the rest.
Load skewedLoad(unsigned threads) {
  const std::uint64_t records = evenLoad(threads).records;
  return {records, [=](std::uint64_t index) {
            return kLightSeconds * (scramble(index + 1) % (records / 20) == 0 ? 10'000 : 1);
          }};
}

Rest sleepThrough(const Load& load, Batch& batch, JobContext& /*context*/) {
  // Many short sleeps would keep the few real cores busy, so the costs add up first.
  constexpr double kShortestSleep = 0.01;
  const std::uint64_t first = batch.records().origin.offset + batch.first();
  const Stopwatch watch;
  double due = 0;
  double slept = 0;
  const auto catchUp = [&] {
    std::this_thread::sleep_for(std::chrono::duration<double>(due - watch.seconds()));
    slept = due;
  };
  batch.forEachSlowly([&](std::size_t index) {
    due += load.costOf(first + index);
    if (due - slept > kShortestSleep) catchUp();
  });
  catchUp();
  return {};
}

void simulation(benchmark::State& state, Load (*makeLoad)(unsigned)) {
  const auto threads = static_cast<unsigned>(state.range(0));
  const Load load = makeLoad(threads);
  double work = 0;
  for (std::uint64_t index = 0; index < load.records; ++index) work += load.costOf(index);

  Job job{.run = std::bind_front(sleepThrough, load)};
  const Producer blanks{[](std::uint64_t /*first*/, std::size_t count, const SearchLimits& /*limits*/,
                           Records& records) { records.addMany(count); }};
  for ([[maybe_unused]] auto iteration : state) {
    const double seconds =
        runOnIndexes(job, load.records, blanks, {.output = {"/dev/null"}, .options = {threads}}).seconds;
    state.counters["speed-up"] = work / seconds;
    state.counters["% of ideal"] = 100 * work / seconds / threads;
  }
}

// Generic, because the type's name depends on the library's version.
constexpr auto kOnManyThreads = [](auto* each) {
  each->ArgName("threads")->Arg(64)->Arg(256)->Iterations(1)->UseRealTime()->Unit(benchmark::kSecond);
};

BENCHMARK_CAPTURE(simulation, even, evenLoad)->Apply(kOnManyThreads);
BENCHMARK_CAPTURE(simulation, rating, ratingLoad)->Apply(kOnManyThreads);
BENCHMARK_CAPTURE(simulation, skewed, skewedLoad)->Apply(kOnManyThreads);

}  // namespace
}  // namespace sudoku::bench
