#include "engine/generator/additions.hpp"

#include <deque>

#include "engine/core/random.hpp"

namespace sudoku {
namespace {

/// A first search lists some solutions, and often all. Then each candidate that is still in question is
/// assumed, and searched up to two solutions. Those rule out all the candidates that they share, so the
/// candidates are tried in waves, each of which skips what the earlier ones have settled. The answers of a
/// wave may come in any order, and give the same.
class AdditionFinder final : public Client {
 public:
  AdditionFinder(std::span<AdditionTask> tasks, const Constraints& constraints)
      : waiting_(tasks), hasBoxes_(constraints.hasClassicHouses()) {
    lanes_.reserve(kMaxLanes);
  }

  bool ask(std::size_t index, Query& query) override {
    if (ready_.empty() && waiting_.empty()) return false;
    while (lanes_.size() <= index) lanes_.emplace_back();
    auto& [tally, trial] = lanes_[index];
    if (ready_.empty()) {
      trial = {startNext()};
      query.limit = firstLimitOf(*trial.progress->task);
      query.open = &open_;
    } else {
      trial = ready_.back();
      ready_.pop_back();
      query.limit = 2;
      query.assumption = trial.assumption;
      query.variety = scramble(16 * trial.assumption.cell + trial.assumption.digit);
    }
    query.givens = trial.progress->givens.digits.data();
    tally.once.bits.fill(0);
    tally.twice.bits.fill(0);
    query.tally = &tally;
    return true;
  }

  void answer(std::size_t index, const SearchResult& result) override {
    const auto& [tally, trial] = lanes_[index];
    Progress& progress = *trial.progress;
    AdditionTask& task = *progress.task;
    task.gaveUp |= result.gaveUp;
    const Cell cell(trial.assumption.cell);
    const Digit digit = trial.assumption.digit;
    if (digit == kBlank) return takeFirstSearch(progress, tally, result.count < firstLimitOf(task));

    if (result.count == 1) task.sole.set(cell, task.sole[cell] | DigitSet::of(digit));
    if (result.count > 0) {
      // Solutions with a candidate that no earlier wave has seen are new, so they count besides those.
      if (!progress.seenBefore[cell].contains(digit)) task.shared.addCommon(progress.seenBefore, tally.once);
      task.shared.add(tally.twice);
      progress.seen.add(tally.once);
    }
    if (--progress.unanswered == 0) startWave(progress);
  }

 private:
  static constexpr int kFirstWave = 4;

  struct Progress {
    /// The candidates of all solutions that have been found, and of those before this wave.
    Candidates seen;
    Candidates seenBefore;
    Candidates possible;
    /// The task's, and those that all solutions turn out to share.
    Grid givens;
    AdditionTask* task;
    /// How many cells have had their candidates tried.
    int cellsDone;
    int waveSize;
    int unanswered;
  };
  struct Trial {
    Progress* progress = nullptr;
    Assumption assumption = {};
  };
  struct Lane {
    CandidateTally tally;
    Trial trial;
  };

  /// Where a puzzle has few solutions, finding them all is the quickest way, unless just one cell is in
  /// question.
  static std::uint32_t firstLimitOf(const AdditionTask& task) {
    return !task.cells.hasSeveral() ? 3 : task.isHasty ? 8 : 64;
  }

  Progress* startNext() {
    if (unused_.empty()) unused_.push_back(&progress_.emplace_back());
    Progress* progress = unused_.back();
    unused_.pop_back();
    progress->task = &waiting_.front();
    progress->givens = waiting_.front().puzzle;
    waiting_ = waiting_.subspan(1);
    return progress;
  }

  void takeFirstSearch(Progress& progress, const CandidateTally& tally, bool isWhole) {
    // Each open branch about doubles the solutions to be expected.
    constexpr std::size_t kMostHastyBranches = 5;
    AdditionTask& task = *progress.task;
    task.shared = tally.twice;
    task.gaveUp |= task.isHasty && open_.size() > kMostHastyBranches;
    if (isWhole || task.gaveUp) {
      if (!task.gaveUp) (task.sole = tally.once).remove(tally.twice);
      open_.clear();
      return unused_.push_back(&progress);
    }

    // Any solution is one of those found, or lies in an open branch.
    Candidates possible = tally.once;
    for (const Branch& branch : open_) {
      const std::uint16_t* cells = branch.data();
      for (int cell = 0; cell < kCellCount; ++cell) possible.bits[cell] |= cells[cell];
    }
    open_.clear();
    if (hasBoxes_) fillHiddenSingles(possible, progress.givens);
    progress.possible = possible;
    progress.seen = tally.once;
    progress.cellsDone = progress.unanswered = 0;
    progress.waveSize = kFirstWave;
    startWave(progress);
  }

  /// A digit with one place in a box stands there in every solution. The bit lanes leave such a cell its
  /// other candidates.
  static void fillHiddenSingles(Candidates& possible, Grid& givens) {
    for (int box = 0; box < 9; ++box) {
      const int corner = cellInHouse({}, 2, box, 0);
      DigitSet once;
      DigitSet twice;
      for (const int offset : {0, 1, 2, 9, 10, 11, 18, 19, 20}) {
        twice |= once & possible[Cell(corner + offset)];
        once |= possible[Cell(corner + offset)];
      }
      for (const int offset : {0, 1, 2, 9, 10, 11, 18, 19, 20}) {
        const Cell cell(corner + offset);
        const DigitSet hidden = possible[cell] - twice;
        givens[cell] |= hidden.highest();
        possible.set(cell, hidden.empty() ? possible[cell] : hidden);
      }
    }
  }

  void startWave(Progress& progress) {
    AdditionTask& task = *progress.task;
    progress.seenBefore = progress.seen;
    // Cells that follow each other lie far apart, so that their solutions have little in common.
    for (; progress.cellsDone < kCellCount && progress.unanswered < progress.waveSize && !task.gaveUp;
         ++progress.cellsDone) {
      const Cell cell(progress.cellsDone * 31 % kCellCount);
      const DigitSet untried = progress.possible[cell] - task.shared[cell];
      if (untried.empty() || !task.cells.contains(cell)) continue;
      for (const Digit digit : untried)
        ready_.push_back({&progress, {static_cast<std::uint8_t>(cell.index()), digit}});
      progress.unanswered += untried.size();
    }
    progress.waveSize += progress.waveSize / 2;
    if (task.gaveUp) task.sole = {};
    if (progress.unanswered == 0) unused_.push_back(&progress);
  }

  std::span<AdditionTask> waiting_;
  bool hasBoxes_;
  /// It never outgrows what is reserved, so pointers into it stay valid.
  std::vector<Lane> lanes_;
  std::deque<Progress> progress_;
  std::vector<Progress*> unused_;
  std::vector<Trial> ready_;
  /// What the first search that is being answered has left.
  std::vector<Branch> open_;
};

}  // namespace

void findAdditions(std::span<AdditionTask> tasks, Searcher& searcher) {
  if (tasks.empty()) return;
  AdditionFinder finder(tasks, searcher.solver().constraints());
  searcher.answer(finder);
}

}  // namespace sudoku
