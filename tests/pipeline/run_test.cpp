// ThreadSanitizer cannot see inside the packaged oneTBB, so these also run on plain threads.

#include <latch>
#include <thread>

#include "pipeline/files/file_run.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/memory/memory_sink.hpp"
#include "pipeline/run/cores.hpp"
#include "pipeline/support/error.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

Job jobOf(const std::function<void(Batch&)>& work) {
  return {.run = [work](Batch& batch, JobContext& /*context*/) {
    work(batch);
    return Rest();
  }};
}

std::uint64_t indexOfFirst(const Batch& batch) { return batch.records().origin.offset + batch.first(); }

IndexSource blanks(std::uint64_t count) {
  return {0,
          count,
          {[](std::uint64_t /*first*/, std::size_t size, const SearchLimits& /*limits*/, Records& records) {
            records.addMany(size);
          }}};
}

class Runs : public Sandbox, public ::testing::WithParamInterface<bool> {
 protected:
  static RunOptions on(unsigned threads) {
    return {.threads = threads, .drive = GetParam() ? runOnPlainThreads : runFlowGraph};
  }

  /// Runs a fresh job on one thread and on eight.
  template <class MakeJob>
  void expectSameBytes(const std::string& input, MakeJob makeJob, bool countsValues = false) const {
    for (const unsigned threads : {1U, 8U}) {
      auto job = makeJob();
      FileRun request{.inputs = {path(input), path(input)},
                      .output = {path(fmt::format("{}.csv", threads))},
                      .options = on(threads),
                      .countsValues = countsValues};
      if (countsValues) request.output.fields = {"clues", "count"};
      EXPECT_GT(runOnFiles(job, request).tally.written, 0U);
    }
    EXPECT_TRUE(read("1.csv") == read("8.csv")) << input;
  }
};

INSTANTIATE_TEST_SUITE_P(Stages, Runs, ::testing::Bool(),
                         [](const auto& run) { return run.param ? "OnPlainThreads" : "InTheFlowGraph"; });

TEST_P(Runs, ReadingJobsGiveTheSameBytes) {
  write("some.txt", textOf(mixedPuzzles(5, 500)));
  output("for i in $(seq 12); do cat some.txt; done >in.txt; sudoku convert in.txt -o in.csv.zst");
  expectSameBytes("in.txt", [] { return solveJob(true); });
  expectSameBytes("in.csv.zst", [] { return dedupeJob(true, std::make_shared<FingerprintSet>()); });
  expectSameBytes("some.txt", [] { return augmentJob(12, 1); });
  expectSameBytes("some.txt", [] { return countJob(100); });
  expectSameBytes(
      "in.txt", [] { return Job(); }, true);
}

TEST_P(Runs, EnumeratingGivesTheSameBytes) {
  write("some.txt", textOf(mixedPuzzles(5, 100)));
  expectSameBytes("some.txt", [] { return enumerateJob(20); });
  // Enough solutions for rounds whose parts go to several workers.
  write("empty.txt", kEmptyPuzzle + '\n');
  expectSameBytes("empty.txt", [] { return enumerateJob(12'000); });
}

TEST_P(Runs, GeneratingGivesTheSameBytes) {
  for (const unsigned threads : {1U, 8U}) {
    Job job;
    runOnIndexes(job, 200, puzzleProducer({.seed = 1}, DrawnRules()),
                 {.output = {path(fmt::format("{}.txt", threads))}, .options = on(threads)});
  }
  EXPECT_EQ(linesOf(read("8.txt")).size(), 200U);
  EXPECT_EQ(read("1.txt"), read("8.txt"));
}

TEST_P(Runs, ALongCountIsSharedAndExact) {
  Grid loose = gridOf(kSolution);
  std::fill_n(loose.digits.begin(), 36, kBlank);
  GridList puzzles;
  for (const Grid& puzzle : {gridOf(kPuzzle), loose, Grid{}, gridOf("11" + kPuzzle.substr(2))})
    puzzles.add(puzzle);
  // As extra rules, rows that must differ change nothing, and so hold the rule solver to the same count.
  for (const RuleSet& rules : {RuleSet{}, RuleSet{.cages = {{kRows[0], std::nullopt}}}}) {
    IndexSource source = gridSource(puzzles);
    Job job = countJob(150'000);
    MemorySink sink({{&kSolutionField}});
    RunOptions options = on(8);
    options.rules = rules;
    const RunResult result = sudoku::run(source, job, sink, options);
    ASSERT_EQ(sink.results().size(), 4U);
    for (const std::size_t i : {0, 1, 3})
      EXPECT_EQ(sink.results()[i].count, referenceCount(puzzles[i].classic(), 150'000));
    EXPECT_EQ(sink.results()[2].count, 150'000U);
    EXPECT_TRUE(isSolutionOf(sink.results()[1].solution.classic(), loose));
    EXPECT_EQ(result.tally.records, 4U);
  }
}

TEST_P(Runs, AHeavyBatchIsSplit) {
  // The first two heavy records only take long. Each of the next three waits until all three have a worker.
  constexpr std::uint64_t kFirstHeavy = 50'000;
  std::latch together(3);
  Job job = jobOf([&](Batch& batch) {
    batch.forEachSlowly([&](std::size_t index) {
      const std::uint64_t record = indexOfFirst(batch) + index;
      if (record - kFirstHeavy < 2) std::this_thread::sleep_for(std::chrono::milliseconds(250));
      if (record - (kFirstHeavy + 2) < 3) together.arrive_and_wait();
    });
  });
  // Few enough after them for their results to stay within the budget, past which only one worker goes on.
  IndexSource source = blanks(60'000);
  MemorySink sink({}, kNoLimit);
  EXPECT_EQ(sudoku::run(source, job, sink, on(4)).tally.written, 60'000U);
}

TEST_P(Runs, WorkersRunAheadOfASlowRecordButOnlySoFar) {
  std::atomic<std::uint64_t> done = 0;
  std::uint64_t ahead = 0;
  Job job = jobOf([&](Batch& batch) {
    done += batch.size();
    if (indexOfFirst(batch) != 0) return;
    while (done < 20'000) std::this_thread::yield();
    while (std::exchange(ahead, done) != done || ahead == 0)
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
  });
  IndexSource source = blanks(1'000'000);
  MemorySink sink({}, kNoLimit);
  EXPECT_EQ(sudoku::run(source, job, sink, on(4)).tally.written, 1'000'000U);
  EXPECT_LT(ahead * sizeof(Result), std::size_t{20} << 20);
}

TEST_P(Runs, ExactlyTheRecordsBeforeARefusalAreWritten) {
  for (const std::uint64_t refused : {0, 1, 777, 20'000}) {
    Job job = jobOf([&](Batch& batch) {
      const std::uint64_t first = indexOfFirst(batch);
      for (std::size_t index = 0; index < batch.size(); ++index) {
        if (first + index >= refused) batch.refuse(index, "no more");
      }
    });
    IndexSource source = blanks(50'000);
    MemorySink sink;
    EXPECT_THAT(
        [&] { sudoku::run(source, job, sink, on(8)); },
        ::testing::ThrowsMessage<Error>(::testing::StrEq(fmt::format("record {}: no more", refused + 1))));
    EXPECT_EQ(sink.results().size(), refused);
  }
}

TEST_P(Runs, ALoadThatThrowsBeforeItsTurnHoldsNobodyUp) {
  struct Faulty final : Source {
    std::optional<Chunk> claim(std::size_t /*records*/) override {
      return Chunk([number = claimed++](const Chunk& /*chunk*/, Records& records, JobContext& context) {
        records.origin.input = std::make_shared<InputInfo>();
        if (number == 5) throw Error("no fifth");
        context.inOrder([&] { records.addMany(1); });
        return Rest();
      });
    }
    std::optional<std::uint64_t> recordsLeft() const override { return std::nullopt; }
    int claimed = 0;
  } source;
  Job job;
  MemorySink sink;
  EXPECT_THAT([&] { sudoku::run(source, job, sink, on(8)); },
              ::testing::ThrowsMessage<Error>(::testing::StrEq("no fifth")));
  EXPECT_EQ(sink.results().size(), 5U);
}

TEST_P(Runs, AStopFromOutsideEndsALongSearchAndCommitsNothing) {
  write("out.txt", "precious");
  std::stop_source stop;
  class Stopper final : public Observer {
   public:
    explicit Stopper(std::stop_source& source) : source_(source) {}
    void beforeWriting() override { source_.request_stop(); }

   private:
    std::stop_source& source_;
  } stopper(stop);
  FileRun request{.inputs = {kPuzzle, kEmptyPuzzle}, .output = {path("out.txt")}, .options = on(4)};
  request.options.stop = stop.get_token();
  request.options.observer = &stopper;
  Job job = countJob(kNoLimit);
  EXPECT_TRUE(runOnFiles(job, request).wasStopped);
  EXPECT_EQ(read("out.txt"), "precious");
  EXPECT_EQ(output("ls -A"), "out.txt\n");
}

TEST_P(Runs, ProgressWeighsInputsByTheirSize) {
  output("sudoku grids 100 --seed 1 -o small.txt; sudoku grids 9900 --seed 1 -o large.txt");
  struct Shares final : Observer {
    void advance(std::uint64_t count, double share) override {
      records += count;
      if (records <= 100) ofSmall += share;
      all += share;
    }
    std::uint64_t records = 0;
    double ofSmall = 0;
    double all = 0;
  } shares;
  Job job;
  runOnFiles(job, {.inputs = {path("small.txt"), path("large.txt")},
                   .output = {"/dev/null"},
                   .options = {.observer = &shares, .drive = on(1).drive}});
  EXPECT_NEAR(shares.ofSmall, 0.01, 1e-6);
  EXPECT_NEAR(shares.all, 1, 1e-6);
}

using Cores = Sandbox;

TEST_F(Cores, TheTightestQuotaAboveTheProcessHolds) {
  output(R"(mkdir -p proc/self sys/fs/cgroup/{cpu/,}slurm/job; cd sys/fs/cgroup
    echo 'max 100000' >slurm/job/cpu.max; echo '650000 100000' >slurm/cpu.max
    for group in cpu cpu/slurm cpu/slurm/job; do echo -1 >$group/cpu.cfs_quota_us; echo 50000 >$group/cpu.cfs_period_us; done
    echo 150000 >cpu/slurm/cpu.cfs_quota_us)");
  write("proc/self/cgroup", "0::/slurm/job\n");
  EXPECT_EQ(cgroupQuota(path("")), 7U);
  write("proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/slurm/job\n0::/\n");
  EXPECT_EQ(cgroupQuota(path("")), 3U);
  write("proc/self/cgroup", "4:cpu,cpuacct:/\n");
  EXPECT_EQ(cgroupQuota(path("")), std::nullopt);
}

}  // namespace
}  // namespace sudoku::test
