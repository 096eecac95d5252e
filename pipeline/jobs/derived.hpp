#pragma once

#include <atomic>

#include "engine/solver/searcher.hpp"
#include "pipeline/run/chunk.hpp"

// For jobs that write other records in place of those that they get.
namespace sudoku {

/// One of the parts into which a job divides its work on a record, such as one copy.
struct Part {
  std::size_t original;
  std::size_t number;
  bool isLast;
};

/// What stands in the output for an original that has failed.
enum class IfFailed : std::uint8_t { Nothing, Status, Original };

/// Adds results to some records. Each keeps its original's place, rules and columns.
class Derived {
 public:
  Derived(std::shared_ptr<const Batch> from, Records& records, IfFailed ifFailed);

  const Batch& originals;

  Records& records() { return records_; }
  /// A searcher for an original's rules. It lasts until the next call, and its guesses are for
  /// `records().guesses`.
  Searcher searcherFor(std::size_t original);

  /// Returns the cells of the puzzle, which the caller fills. The solution must be given if the original has
  /// one.
  Digit* add(std::size_t original, GridView solution = {}, bool copiesColumns = true);
  /// Only a record's first failure is reported.
  void fail(std::size_t original, Status status, std::string problem);
  void note(std::size_t original, std::string message);
  /// Exactly once for each original, after its results.
  void end(std::size_t original);

  /// Calls `addResults(part)` for the parts of live originals. It passes on the others' failures, and ends
  /// each original after its last part.
  template <class AddResults>
  void forEach(std::span<const Part> parts, AddResults addResults) {
    for (const Part& part : parts) {
      originals.isLive(part.original) ? addResults(part) : repeatFailure(part.original);
      if (part.isLast) end(part.original);
    }
  }
  void repeatFailure(std::size_t original);

 private:
  void addUnwritten(std::size_t original);

  Records& records_;
  IfFailed ifFailed_;
  /// The original of the last result.
  std::size_t last_ = kNoLimit;
  RuleCompiler compile_;
};

/// Where the records from `first` on stop having the same rules, or `end`. Failed records fit any.
std::size_t endOfSameRules(const Batch& batch, std::size_t first, std::size_t end);

/// Returns a chunk whose items are the parts of the batch's records, `partCounts[i]` for record i. Loading it
/// calls `derive`, each time with parts whose rules are the same.
Chunk deriveFrom(const Batch& batch, std::span<const std::size_t> partCounts, IfFailed ifFailed,
                 std::function<void(std::span<const Part>, Derived&, JobContext&)> derive);

/// Calls `search(tasks, searcher)` on several workers, each with at least `fewest` tasks. Returns their
/// guesses.
template <class Task, class Search>
std::uint64_t searchTogether(JobContext& context, std::span<Task> tasks, std::size_t fewest,
                             const Searcher& model, Search search) {
  std::atomic<std::uint64_t> guesses = 0;
  const std::size_t shares = std::clamp<std::size_t>(tasks.size() / fewest, 1, context.settings().threads);
  const auto searchShare = [&](std::size_t share) {
    const std::size_t first = tasks.size() * share / shares;
    Searcher searcher = model;
    search(tasks.subspan(first, tasks.size() * (share + 1) / shares - first), searcher);
    guesses += searcher.guesses;
  };
  context.forkJoin([&](TaskGroup& group) {
    for (std::size_t share = 1; share < shares; ++share) group.fork([&, share] { searchShare(share); });
    searchShare(0);
  });
  return guesses;
}

}  // namespace sudoku
