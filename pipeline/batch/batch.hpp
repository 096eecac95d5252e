#pragma once

#include <any>
#include <span>
#include <string>
#include <vector>

#include "engine/compiled_rules.hpp"
#include "engine/logic/ladder.hpp"
#include "pipeline/batch/records.hpp"
#include "pipeline/support/stopwatch.hpp"

namespace sudoku {

/// Each record is searched once and rated once. This says what the job and the fields need from those two.
struct Needs {
  bool solution = false;
  bool uniqueness = false;
  bool count = false;
  /// How many steps of the human techniques are needed, if any.
  std::optional<Inquiry::Extent> steps = {};
  /// Whether each result must know the input's record that it stems from, and that record's index in the run.
  bool original = false;
  bool index = false;

  Needs operator|(Needs other) const {
    return {solution || other.solution,   uniqueness || other.uniqueness, count || other.count,
            std::max(steps, other.steps), original || other.original,     index || other.index};
  }
};

/// What holds for every batch of a run.
struct RunSettings {
  /// Those of the job and of all fields together.
  Needs needs = {};
  /// Its number of solutions is the most that the job or any field needs.
  SearchLimits limits = {};
  /// The most that the field `count` shows, though a search may go further.
  std::uint64_t countLimit = 2;
  /// Having no solution is a result, as for `count`, and no failure.
  bool acceptsUnsolvable = false;
  int maxRating = kHighestRating;
  unsigned threads = 1;
  /// See `RunOptions::keepsBookmarks`.
  bool keepsBookmarks = false;
};

/// Some consecutive records in the hands of one worker, and what it has found out about them. It may shrink
/// while it is worked on, so a loop over it asks for its size each time round.
class Batch : public Findings {
 public:
  explicit Batch(RunSettings settings = {}) : settings_(std::move(settings)) {}

  const RunSettings& settings() const { return settings_; }

  /// Starts afresh with some of `records`, and keeps its memory.
  void view(std::shared_ptr<const Records> records, std::size_t first, std::size_t count);

  /// Lets go of the records, so that their memory can be used again.
  void release() { records_.reset(); }

  std::size_t size() const { return outcomes.size(); }
  const Records& records() const { return *records_; }
  /// The index of its first record in `records`.
  std::size_t first() const { return first_; }
  const Notation& notation() const { return records_->notation(); }
  Shape shape() const { return notation().shape(); }
  GridView puzzle(std::size_t index) const { return records_->puzzles()[first_ + index]; }
  std::span<const Digit> puzzleDigits() const { return records_->puzzles().digits(first_, size()); }
  /// Only for 9x9.
  std::span<const Grid> puzzles() const { return records_->puzzles().classic().subspan(first_, size()); }
  GridView statedSolutionOf(std::size_t index) const { return records_->statedSolutionOf(viewed_[index]); }
  /// Empty if the record has no solution, or the run keeps no solutions.
  GridView solutionOf(std::size_t index) const {
    return outcomes[index].hasSolution ? solutions[index] : GridView();
  }
  const Record& record(std::size_t index) const { return viewed_[index]; }
  bool hasPuzzle(std::size_t index) const { return !isFailure(viewed_[index].status); }
  bool hasFailed(std::size_t index) const { return isFailure(outcomes[index].status); }
  bool isLive(std::size_t index) const { return outcomes[index].isLive(); }
  const Details* detailsOf(std::size_t index) const { return records_->detailsOf(viewed_[index]); }
  std::span<const Column> columnsOf(std::size_t index) const { return records_->columnsOf(viewed_[index]); }
  /// The input's record that a result stems from, as its records and its index among them.
  std::pair<const Records&, std::size_t> originalOf(std::size_t index) const {
    if (records_->originals == nullptr) return {*records_, first_ + index};
    return {*records_->originals, records_->originalIndexes[first_ + index]};
  }
  /// The index in the run, from 0, of the input's record that this one stems from.
  std::uint64_t indexOf(std::size_t index) const {
    const auto [records, place] = originalOf(index);
    return records.firstIndex.value_or(0) + place;
  }
  bool hasRules() const { return size() > 0 && records_->hasRules(); }
  /// Null for a classic record.
  const RuleSet* rulesOf(std::size_t index) const { return records_->rulesOf(viewed_[index]).get(); }
  /// Only for the batch's own thread.
  std::shared_ptr<CompiledRules> compiledRulesOf(std::size_t index) const { return compile_(rulesOf(index)); }

  /// The record's rules as the techniques need them. `HouseMap::covers` must hold for the batch's shape.
  std::shared_ptr<const HouseMap> houseMapOf(std::size_t index) const;
  /// Such as "row r1c1 r1c5"; empty if its givens break no rule.
  std::string describeConflicts(std::size_t index) const;
  /// Why a failed record has failed.
  std::string_view problemOf(std::size_t index) const {
    return hasPuzzle(index) ? problems[index] : detailsOf(index)->problem;
  }

  /// A fact is a function that works something out, and returns a list with a value for each record. This
  /// calls it when it is first asked for, and keeps the list.
  template <auto kFact>
  auto& get() {
    using Values = decltype(kFact(*this));
    if (find<kFact>() == nullptr) set<kFact>(size() > 0 ? kFact(*this) : Values());
    return const_cast<Values&>(*find<kFact>());
  }
  /// The list of a fact; null if it has not been computed.
  template <auto kFact>
  auto* find() const {
    const auto found = std::ranges::find(facts_, &kKeyOf<kFact>, &Fact::first);
    return std::any_cast<std::invoke_result_t<decltype(kFact), Batch&>>(found != facts_.end() ? &found->second
                                                                                              : nullptr);
  }
  /// For a job that has computed a fact in its own way.
  template <auto kFact>
  void set(std::invoke_result_t<decltype(kFact), Batch&> values) {
    facts_.emplace_back(&kKeyOf<kFact>, std::move(values));
  }

  /// Leaves the records from `index` on for another batch, which starts on them afresh.
  void handBack(std::size_t index);
  /// False after a step that must not be repeated.
  bool mayHandBack = true;
  /// If a stopped run has written some results of the first record: what its job left to go on with.
  std::shared_ptr<const std::string> continuation;

  /// For work that may take long on one record. If the batch proves heavy, the rest is handed back.
  template <class Step>
  void forEachSlowly(Step step) {
    const Stopwatch watch;
    for (std::size_t index = 0; index < size() && !settings_.limits.stop.stop_requested(); ++index) {
      step(index);
      if (mayHandBack && isHeavy(watch.seconds())) handBack(index + 1);
    }
  }

  /// Ends the run at this record. Those before it are still finished and written.
  void refuse(std::size_t index, const std::string& why);
  const std::exception_ptr& refusal() const { return refusal_; }

 private:
  using Fact = std::pair<const char*, std::any>;
  /// Only its address matters.
  template <auto kFact>
  static inline char kKeyOf = 0;

  RunSettings settings_;
  std::shared_ptr<const Records> records_;
  const Record* viewed_ = nullptr;
  std::size_t first_ = 0;
  std::vector<Fact> facts_;
  std::exception_ptr refusal_;
  mutable RuleCompiler compile_;
};

}  // namespace sudoku
