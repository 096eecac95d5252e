#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/files/bytes/temporary_name.hpp"
#include "pipeline/files/file_run.hpp"
#include "tools/benchmark/measurement.hpp"
#include "tools/benchmark/workload.hpp"

namespace sudoku {

struct BenchPlan {
  std::vector<unsigned> threadCounts;
  int repeats;
  /// A timed run does its work again and again until it has lasted this long.
  double leastSeconds;
  std::size_t size;
  std::uint64_t seed;
};

/// Runs the measurements, after one run each to warm up. Throws `Error` if any result of any run is wrong.
class Benchmark {
 public:
  Benchmark(BenchPlan plan, std::function<void(const Measurement&)> onResult);

  void measureSolving(const Workload& workload);
  void measureGenerating(Shape shape);
  /// Rating, steered generation, variants and other sizes.
  void measureSlowJobs();

  const BenchPlan& plan() const { return plan_; }
  const std::vector<Measurement>& results() const { return results_; }
  /// The guesses of all workloads, which no kernel or thread count changes.
  std::uint64_t signature() const { return signature_; }

 private:
  /// `run` returns what it has done and how long that took. `verify` follows each run, off the clock.
  std::vector<RunResult> repeat(const Measurement& what, const std::function<RunResult()>& run,
                                const std::function<bool(const RunResult&)>& verify) const;
  void measureInMemory(const Workload& workload, const std::string& task, Job& job);
  /// Reports the serial stages too if `showsStages`.
  void measureFiles(const Workload& workload, const std::string& task, Job& job, bool showsStages);
  void measureProducer(const Measurement& what, const Producer& produce, Shape shape);
  /// Also removes it, so that no run pays for freeing the one before.
  std::uint64_t takeOutput() const;
  void report(Measurement result);

  BenchPlan plan_;
  std::function<void(const Measurement&)> onResult_;
  TemporaryName input_;
  TemporaryName output_;
  std::vector<Measurement> results_;
  std::uint64_t signature_ = 0;
};

}  // namespace sudoku
