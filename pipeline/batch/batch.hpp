#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/compiled_rules.hpp"
#include "engine/logic/ladder.hpp"
#include "pipeline/batch/records.hpp"
#include "pipeline/support/stopwatch.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

class Batch;

/// What a job or a field asks of the one search, and the one assessment, that each record gets.
struct Needs {
  bool solution = false;
  bool uniqueness = false;
  bool count = false;
  /// How far the ladder is to be followed, if at all.
  std::optional<Inquiry::Extent> steps = {};

  Needs operator|(Needs other) const {
    return {solution || other.solution, uniqueness || other.uniqueness, count || other.count,
            std::max(steps, other.steps)};
  }
};

/// What holds for every batch of a run.
struct Brief {
  bool keepsSolutions = false;
  /// With the most solutions that anyone needs.
  SearchLimits limits = {};
  /// The most that the field `count` shows, though a search may go further.
  std::uint64_t countLimit = 2;
  /// Having no solution is a result, as for `count`, and no failure.
  bool acceptsUnsolvable = false;
  /// As in `Needs`.
  std::optional<Inquiry::Extent> steps = {};
  int maxRating = kHighestRating;
};

/// Items that can be worked on in any number of parts, on any threads. Their results come out in order.
struct Series {
  std::size_t size = 0;
  /// Gives an empty batch the records of some items, and does the job on them.
  std::function<void(Batch&, std::size_t first, std::size_t count)> work;
};

/// What has become of a record.
struct Outcome {
  Status status = Status::Ok;
  bool hasSolution = false;
  /// Left out of the output, as by a filter.
  bool dropped = false;
  /// One of several results of a record, which is counted only with the last.
  bool isExtra = false;

  bool isLive() const { return !dropped && !isFailure(status); }
};

/// What has been worked out about a batch; see facts.hpp. Each list is empty, or has an entry for each
/// record.
struct Facts {
  std::vector<SearchResult> searches;
  /// Only those of records with `hasSolution` mean anything; the rest is left from earlier batches.
  GridList solutions;
  /// Those of the live records go as far as the brief says.
  std::vector<Assessment> assessments;
  /// Ratings that are good for no more than their difficulty.
  std::vector<Assessment> difficulties;
  std::vector<int> depths;
  /// Of the search that proves the solution unique.
  std::vector<std::uint64_t> proofGuesses;
  std::vector<Grid> canonicals;
  /// How many blanks an answer fills rightly.
  std::vector<int> correctCells;
  /// A command's result in words.
  std::vector<std::string_view> reports;
  /// Those spent besides the search.
  std::vector<std::uint64_t> otherGuesses;
};

/// Why a record failed, or what else there is to say of it.
struct Remark {
  std::size_t index;
  std::string message;
};

/// Some consecutive records in the hands of one worker, which uses it again and again. It may shrink while it
/// is worked on, so a loop over it asks for its size each time round.
class Batch {
 public:
  explicit Batch(Brief brief = {}) : brief_(std::move(brief)) {}

  std::vector<Outcome> outcomes;
  Facts facts;
  /// Of the records that have failed since they were read, in no order.
  std::vector<Remark> problems;
  /// What else there is to say about single records.
  std::vector<Remark> notes;
  std::vector<std::string> warnings;
  /// Those of work that cannot be handed back, and that belongs to none of its records.
  std::uint64_t guesses = 0;

  const Brief& brief() const { return brief_; }

  /// Empties it for work on `items` items of a series.
  void start(std::size_t items);
  /// Takes some of `records`, which must last until the next `start`.
  void view(const Records& records, std::size_t first, std::size_t count);
  /// Empty records of its own, for a job to fill and then to `view`.
  Records& scratchRecords(const Notation& notation = Notation::classic());

  std::size_t size() const { return outcomes.size(); }
  const Records& records() const { return *records_; }
  const Notation& notation() const { return records_->notation(); }
  Shape shape() const { return notation().shape(); }
  GridView puzzle(std::size_t index) const { return records_->puzzles()[first_ + index]; }
  std::span<const Digit> puzzleDigits() const { return records_->puzzles().digits(first_, size()); }
  /// Only for 9x9.
  std::span<const Grid> puzzles() const { return records_->puzzles().classic().subspan(first_, size()); }
  GridView statedSolutionOf(std::size_t index) const { return records_->statedSolutionOf(viewed_[index]); }
  const Record& record(std::size_t index) const { return viewed_[index]; }
  bool hasPuzzle(std::size_t index) const { return !isFailure(viewed_[index].status); }
  bool isLive(std::size_t index) const { return outcomes[index].isLive(); }
  const Details* detailsOf(std::size_t index) const { return records_->detailsOf(viewed_[index]); }
  std::span<const Column> columnsOf(std::size_t index) const { return records_->columnsOf(viewed_[index]); }
  bool hasRules() const { return size() > 0 && records_->hasRules(); }
  /// Null for a classic record.
  const RuleSet* rulesOf(std::size_t index) const { return records_->rulesOf(viewed_[index]).get(); }
  /// Neighbouring records mostly share their rules, so the last ones are kept.
  std::shared_ptr<CompiledRules> compile(const RuleSet* rules) const;
  std::shared_ptr<CompiledRules> compiledRulesOf(std::size_t index) const { return compile(rulesOf(index)); }
  /// For a search that changes the pencil marks.
  std::shared_ptr<CompiledRules> compileWithoutPencilMarks(const RuleSet& rules) const;

  /// Such as "row r1c1 r1c5"; empty if its givens break no rule.
  std::string describeConflicts(std::size_t index) const;

  void fail(std::size_t index, Status status, std::string message);
  /// Why a failed record has failed.
  std::string_view problemOf(std::size_t index) const;
  void warn(std::string message) { addWarning(warnings, std::move(message)); }
  /// Keeps a text until the next `start`.
  std::string_view keep(std::string text);

  /// Ends the run at this record. Those before it are still finished and written.
  void refuse(std::size_t index, const std::string& why);

  /// For work that may take long on one record. If the batch proves heavy, the records that are left are
  /// handed back, to be shared among the workers.
  template <class Step>
  void forEachSlowly(Step step) {
    const Stopwatch watch;
    for (std::size_t index = 0; index < size() && !brief_.limits.stop.stop_requested(); ++index) {
      step(index);
      if (mayHandBack_ && (watch.seconds() > kHeavySeconds || keptBytes_ > kHeavyBytes)) handBack(index + 1);
    }
  }
  /// Leaves the items from `index` on for another batch.
  void handBack(std::size_t index);
  bool mayHandBack() const { return mayHandBack_; }
  /// After a step that must not be repeated.
  void keepAllRecords() { mayHandBack_ = false; }

  /// Puts off this batch's records: what `sequel` gives comes out in their place.
  void replaceBy(Series sequel);

  /// For the run, after the job: how many items are done, what follows them, and what ends it.
  std::size_t itemsDone() const { return items_; }
  std::vector<Series>& sequels() { return sequels_; }
  const std::exception_ptr& refusal() const { return refusal_; }

 private:
  static constexpr double kHeavySeconds = 0.2;
  static constexpr std::size_t kHeavyBytes = std::size_t{256} << 10;

  Brief brief_;
  const Records* records_ = nullptr;
  const Record* viewed_ = nullptr;
  std::size_t first_ = 0;
  std::size_t items_ = 0;
  std::size_t keptBytes_ = 0;
  bool mayHandBack_ = true;
  std::deque<std::string> kept_;
  std::vector<Series> sequels_;
  std::exception_ptr refusal_;
  Records scratch_;
  mutable std::shared_ptr<CompiledRules> lastRules_;
};

}  // namespace sudoku
