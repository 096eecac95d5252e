// ThreadSanitizer cannot see inside the packaged oneTBB, so here the same stages also run on plain threads.

#include <condition_variable>
#include <mutex>
#include <thread>

#include "pipeline/flow/run.hpp"
#include "pipeline/jobs/augment_job.hpp"
#include "pipeline/jobs/dedupe_job.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/jobs/solve_job.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"

namespace sudoku::test {
namespace {

/// Lets chunks through one at a time, in order.
class Turnstile {
 public:
  void pass(Chunk& chunk, const std::function<void(Chunk&)>& step) {
    std::unique_lock lock(mutex_);
    turn_.wait(lock, [&] { return next_ == chunk.sequence; });
    step(chunk);
    ++next_;
    turn_.notify_all();
  }

 private:
  std::mutex mutex_;
  std::condition_variable turn_;
  std::uint64_t next_ = 0;
};

void runOnPlainThreads(const Stages& stages, unsigned threads, std::stop_source& /*stop*/) {
  std::mutex reading;
  std::uint64_t sequence = 0;
  Turnstile ordered;
  Turnstile writing;
  const auto read = [&](Chunk& chunk) {
    const std::scoped_lock lock(reading);
    chunk.sequence = sequence++;
    return stages.read(chunk);
  };
  std::vector<std::jthread> pool(threads);
  for (std::jthread& thread : pool) {
    thread = std::jthread([&] {
      for (Chunk chunk; read(chunk); writing.pass(chunk, stages.write)) {
        stages.work(chunk);
        if (!stages.inOrder) continue;
        ordered.pass(chunk, stages.inOrder);
        stages.finish(chunk);
      }
    });
  }
}

class StagesOnThreads : public Sandbox {
 protected:
  RunSettings settingsFor(const std::string& output, unsigned threads) const {
    return {.inputs = {path("in.txt"), path("in.txt")},
            .output = {path(output)},
            .threads = threads,
            .schedule = runOnPlainThreads};
  }

  /// Runs a fresh job on one thread and on eight.
  template <class MakeJob>
  void expectSameBytes(MakeJob makeJob) const {
    for (const unsigned threads : {1U, 8U}) {
      auto job = makeJob();
      EXPECT_GT(runOnInputs(job, settingsFor(fmt::format("{}.csv", threads), threads)).tally.written, 0U);
    }
    EXPECT_EQ(read("1.csv"), read("8.csv"));
  }
};

TEST_F(StagesOnThreads, ReadingJobsGiveTheSameBytes) {
  write("in.txt", textOf(mixedPuzzles(5, 1500)));
  expectSameBytes([] { return SolveJob(true); });
  expectSameBytes([] { return DedupeJob(true); });
  expectSameBytes([] { return AugmentJob(3, 1); });
}

TEST_F(StagesOnThreads, GeneratingGivesTheSameBytes) {
  for (const unsigned threads : {1U, 8U}) {
    Job job({.chunks = kSlowJobChunks});
    runOnIndexes(job, 200, puzzleProducer({.seed = 1}, {}, {}),
                 settingsFor(fmt::format("{}.txt", threads), threads));
  }
  EXPECT_EQ(linesOf(read("8.txt")).size(), 200U);
  EXPECT_EQ(read("1.txt"), read("8.txt"));
}

TEST(FlowGraph, HoldsFewChunksAndWritesAllThoseBeforeAnError) {
  std::atomic<int> live = 0;
  std::uint64_t read = 0;
  std::uint64_t written = 0;
  const Stages stages{.read =
                          [&](Chunk& chunk) {
                            EXPECT_LE(++live, 12);
                            chunk.first = read++;
                            return true;
                          },
                      .work =
                          [](Chunk& chunk) {
                            if (chunk.first == 5000) throw std::runtime_error("bad chunk");
                          },
                      .inOrder = {},
                      .finish = {},
                      .write =
                          [&](Chunk& chunk) {
                            if (chunk.error) std::rethrow_exception(chunk.error);
                            --live;
                            return chunk.first == written++;
                          }};
  std::stop_source stop;
  EXPECT_THROW(runFlowGraph(stages, 4, stop), std::runtime_error);
  EXPECT_EQ(written, 5000U);
  EXPECT_TRUE(stop.stop_requested());
}

}  // namespace
}  // namespace sudoku::test
