#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/files/bytes/temporary_name.hpp"
#include "pipeline/files/file_run.hpp"
#include "tools/benchmark/workload.hpp"

namespace sudoku {

/// One thing, timed several times. Rates are in records a second.
struct Measurement {
  std::string workload;
  /// "solve" (the first solution), "count" (uniqueness), "rate", "grids" or "generate".
  std::string task;
  /// "kernel", "memory" (array to array), "file" (file to file), or what the slowest serial stage of a real
  /// run would pass by itself: "serial-null" or "serial-file".
  std::string scope;
  unsigned threads = 1;
  std::size_t records = 0;
  /// Of one run.
  std::uint64_t guesses = 0;
  double best = 0;
  double median = 0;
  double worst = 0;
  /// For "file": with this many cores, the serial stages would be the limit.
  std::optional<double> ceilingToNull = {};
  std::optional<double> ceilingToFile = {};
  /// Of the median, over that of the first thread count.
  std::optional<double> speedUp = {};

  bool isSameTask(const Measurement& other) const {
    return workload == other.workload && task == other.task && scope == other.scope;
  }
  double spread() const { return (best - worst) / median; }
};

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
  /// Returns the output's digest and removes it, so that no run pays for freeing the file of the one before.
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
