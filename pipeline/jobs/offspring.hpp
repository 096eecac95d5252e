#pragma once

#include <map>

#include "engine/solver/searcher.hpp"
#include "pipeline/jobs/originals.hpp"

namespace sudoku {

/// What a job has made from some originals, in the order in which it is to be written. Each result keeps its
/// original's place, rules and columns. Every original must be ended exactly once, after its results.
class Offspring {
 public:
  enum class Kind {
    /// Of the original's puzzle.
    Solutions,
    Puzzles,
    /// Puzzles whose only solution is the original's.
    PuzzlesOfSameSolution,
  };

  Offspring(std::shared_ptr<const Originals> originals, Kind kind)
      : originals_(std::move(originals)), kind_(kind), grids_(originals_->shape()) {}

  const Originals& originals() const { return *originals_; }
  Offspring emptyCopy() const { return {originals_, kind_}; }
  std::size_t size() const { return entries_.size(); }

  void add(std::size_t original, GridView grid) {
    grids_.add(grid);
    entries_.push_back({{.isExtra = true}, static_cast<std::uint32_t>(original)});
  }
  /// With other pencil marks than its original's.
  void add(std::size_t original, const PencilPuzzle& puzzle);
  /// Only a record's first failure is reported. If `isWritten`, its status stands where a result would.
  void fail(std::size_t original, Status status, std::string problem, bool isWritten);
  /// The same for an original that has failed.
  void repeatFailure(std::size_t original, bool isWritten) {
    fail(original, originals_->outcomes[original].status, originals_->problemOf(original), isWritten);
  }
  void note(std::size_t original, std::string message);
  void end(std::size_t original);

  /// Has it written in place of the batch's records, after whatever was handed over before. It is then empty.
  void handOver(Batch& batch);

 private:
  struct Entry {
    Outcome outcome;
    std::uint32_t original;
  };

  void addUnwritten(std::size_t original);
  void show(Batch& batch, std::size_t first, std::size_t count) const;

  std::shared_ptr<const Originals> originals_;
  Kind kind_;
  std::vector<Entry> entries_;
  /// One for each entry.
  GridList grids_;
  /// By entry, in order.
  std::vector<Remark> problems_;
  std::vector<Remark> notes_;
  std::map<std::size_t, std::shared_ptr<const RuleSet>> ownRules_;
};

/// Makes the offspring of some items of a job's own numbering.
using Breeder = std::function<void(Offspring&, Batch&, std::size_t first, std::size_t count)>;

/// Replaces the batch by what `breed` makes of `items` items. It gets at most `atOnce` of them, and whenever
/// that has taken long or given much, the rest is shared among the workers.
void breedInPlace(Batch& batch, const Offspring& empty, std::size_t items, std::size_t atOnce, Breeder breed);

/// Calls `work(tasks, searcher)` for each stretch of tasks whose originals have the same rules.
template <class Task, std::invocable<std::span<Task>, Searcher&> Work>
void searchUnderOwnRules(Batch& batch, const Originals& originals, std::span<const std::size_t> owners,
                         std::vector<Task>& tasks, Work work) {
  for (std::size_t first = 0, end = 0; first < tasks.size(); first = end) {
    const RuleSet* rules = originals.rulesOf(owners[first]);
    const auto isSame = [&](const RuleSet* other) {
      return other == rules || (other != nullptr && rules != nullptr && *other == *rules);
    };
    while (end < tasks.size() && isSame(originals.rulesOf(owners[end]))) ++end;
    const std::shared_ptr<CompiledRules> compiled = rules != nullptr ? batch.compile(rules) : nullptr;
    Searcher searcher{rules != nullptr ? &compiled->solver() : nullptr, batch.brief().limits,
                      originals.shape()};
    work(std::span(tasks).subspan(first, end - first), searcher);
    batch.guesses += searcher.guesses;
  }
}

}  // namespace sudoku
