#include "engine/solver/batch_solver.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "engine/core/preconditions.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {
namespace {

using Branch = OpenSearches<Candidates>::Branch;

/// Lets the rule solver find some more solutions, and adds what it leaves to `branches`.
void searchByRules(const RuleSolver& solver, const Branch& branch, SearchResult& result, Grid* solution,
                   const SearchLimits& limits, std::vector<Branch>& branches) {
  // Enough to pay for what each search has to learn afresh.
  constexpr std::uint64_t kSolutionsAtOnce = 2048;
  SearchLimits part = limits;
  part.solutions = std::min(limits.solutions, kSolutionsAtOnce);
  std::vector<Candidates> open;
  addToSearch(result, solver.search(branch.candidates, part, {.first = solution, .open = &open}),
              limits.solutions);
  if (result.count == limits.solutions) return;
  // The smallest is searched first.
  for (; !open.empty(); open.pop_back()) branches.push_back({open.back(), branch.puzzle});
}

class SolveClient final : public LaneClient {
 public:
  SolveClient(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
              const SearchLimits& limits, const RuleSolver* rules, const Kernel& kernel)
      : buffers_(buffers), waiting_(selection), limits_(limits), rules_(rules), kernel_(kernel) {}

  /// If there is a list for them, whole puzzles that are too hard for a lane are only added to it.
  void search(std::vector<std::uint32_t>* tooHard = nullptr) {
    tooHard_ = tooHard;
    kernel_.search(*this, rules_ != nullptr ? *rules_->laneRules() : LaneRules::classic());
  }

  /// Also takes on `branches`, and returns what is left once `shouldPause` has said so.
  OpenSearches<Candidates> searchUntil(std::vector<Branch> branches,
                                       const std::function<bool()>& shouldPause) {
    branches_ = std::move(branches);
    shouldPause_ = &shouldPause;
    search();
    OpenSearches<Candidates> left{{waiting_.begin(), waiting_.end()}, std::move(branches_)};
    for (const Unsolved& each : unsolved_) left.puzzles.push_back(each.puzzle);
    return left;
  }

  bool ask(int lane, Query& query) override {
    if (shouldPause_ != nullptr && !isPaused_) isPaused_ = (*shouldPause_)();
    if (isPaused_) return false;
    Task& task = tasks_[lane];
    query.limit = static_cast<std::uint32_t>(std::min<std::uint64_t>(limits_.solutions, kSolutionsPerQuery));
    query.patience = static_cast<std::uint32_t>(std::min<std::uint64_t>(limits_.guesses, patience()));

    while (!branches_.empty()) {
      task = {branches_.back(), true};
      branches_.pop_back();
      if (isSettled(buffers_.results[task.puzzle], limits_)) continue;
      query.candidates = &task.candidates;
      return true;
    }

    if (!(rules_ != nullptr ? takeRuled(task, query) : takeClassic(task, query))) return false;
    task.isBranch = false;
    if (Grid* solution = solutionOf(task)) query.solutions = {solution, 1};
    return true;
  }

  void answer(int lane, const Answer& answer) override {
    const Task& task = tasks_[lane];
    SearchResult& result = buffers_.results[task.puzzle];
    addToSearch(result, {answer.outOfPatience ? 0 : answer.count, answer.guesses}, limits_.solutions);
    if (answer.outOfPatience) return relieve(task, result);
    if (result.count == limits_.solutions) return;
    for (const Candidates& branch : answer.openBranches) branches_.push_back({branch, task.puzzle});
  }

 private:
  /// A whole puzzle, or one branch of it.
  struct Task : Branch {
    bool isBranch;
  };

  struct Unsolved {
    std::uint32_t puzzle;
    const Grid* filled;
  };

  /// A whole number of every kernel's vectors.
  static constexpr std::size_t kGroupSize = 512;

  /// Ordinary variants have so few givens that they need several times the guesses of classic puzzles.
  std::uint32_t patience() const {
    return rules_ != nullptr && !rules_->laneRules()->watched.empty() ? 4 * kLanePatience : kLanePatience;
  }

  bool takeClassic(Task& task, Query& query) {
    while (unsolved_.empty() && !waiting_.empty()) fillSingles();
    if (unsolved_.empty()) return false;
    task.puzzle = unsolved_.back().puzzle;
    query.givens = unsolved_.back().filled;
    unsolved_.pop_back();
    return true;
  }

  bool takeRuled(Task& task, Query& query) {
    if (waiting_.empty()) return false;
    task.puzzle = waiting_.front();
    waiting_ = waiting_.subspan(1);
    buffers_.results[task.puzzle] = {};
    if (buffers_.pencilMarks.empty() || buffers_.pencilMarks[task.puzzle] == nullptr) {
      query.givens = &buffers_.puzzles[task.puzzle];
    } else {
      task.candidates = buffers_.startOf(task.puzzle);
      query.candidates = &task.candidates;
    }
    return true;
  }

  /// Takes the next group of puzzles through the first pass, and leaves for the lanes what that does not
  /// solve.
  void fillSingles() {
    const auto group = waiting_.first(std::min(kGroupSize, waiting_.size()));
    waiting_ = waiting_.subspan(group.size());
    if (buffers_.solutions.empty()) filled_.resize(group.size());
    std::array<const Grid*, kGroupSize> puzzles;
    std::array<Grid*, kGroupSize> results;
    std::array<bool, kGroupSize> solved;
    for (std::size_t i = 0; i < group.size(); ++i) {
      puzzles[i] = &buffers_.puzzles[group[i]];
      results[i] = buffers_.solutions.empty() ? &filled_[i] : &buffers_.solutions[group[i]];
    }
    kernel_.fillSingles(std::span(puzzles).first(group.size()), results, solved);

    // Without a branch, since which puzzles are solved cannot be predicted.
    unsolved_.resize(group.size());
    std::size_t count = 0;
    for (std::size_t i = 0; i < group.size(); ++i) {
      buffers_.results[group[i]] = {.count = solved[i] ? 1U : 0U};
      unsolved_[count] = {group[i], results[i]};
      count += solved[i] ? 0 : 1;
    }
    unsolved_.resize(count);
  }

  Grid* solutionOf(const Task& task) const {
    return task.isBranch || buffers_.solutions.empty() ? nullptr : &buffers_.solutions[task.puzzle];
  }

  void relieve(const Task& task, SearchResult& result) {
    if (limits_.guesses <= patience()) return addToSearch(result, {.gaveUp = true}, limits_.solutions);
    if (tooHard_ != nullptr && !task.isBranch) return tooHard_->push_back(task.puzzle);
    searchByRules(rules_ != nullptr ? *rules_ : classicRuleSolver(),
                  {task.isBranch ? task.candidates : buffers_.startOf(task.puzzle), task.puzzle}, result,
                  solutionOf(task), limits_, branches_);
  }

  std::array<Task, kMaxLanes> tasks_{};
  SolveBuffers buffers_;
  std::span<const std::uint32_t> waiting_;
  const SearchLimits& limits_;
  const RuleSolver* rules_;
  const Kernel& kernel_;
  std::vector<std::uint32_t>* tooHard_ = nullptr;
  std::vector<Grid> filled_;
  std::vector<Unsolved> unsolved_;
  /// Last in, first out, which keeps it as short as the lanes' own stacks.
  std::vector<Branch> branches_;
  const std::function<bool()>* shouldPause_ = nullptr;
  bool isPaused_ = false;
};

}  // namespace

void solveClassic(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                  const SearchLimits& limits, const Kernel& kernel) {
  if (!selection.empty()) SolveClient(buffers, selection, limits, nullptr, kernel).search();
}

std::vector<std::uint32_t> tryOnLanes(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                                      const SearchLimits& limits, const RuleSolver& rules,
                                      const Kernel& kernel) {
  std::vector<std::uint32_t> tooHard;
  SolveClient(buffers, selection, limits, &rules, kernel).search(&tooHard);
  return tooHard;
}

void searchOnLanesUntil(const SolveBuffers& buffers, OpenSearches<Candidates>& open,
                        const SearchLimits& limits, const RuleSolver* rules,
                        const std::function<bool()>& shouldPause) {
  open = SolveClient(buffers, open.puzzles, limits, rules, activeKernel())
             .searchUntil(std::move(open.branches), shouldPause);
}

void searchByRulesUntil(const SolveBuffers& buffers, OpenSearches<Candidates>& open,
                        const SearchLimits& limits,
                        const std::function<const RuleSolver&(std::uint32_t)>& solverFor,
                        const std::function<bool()>& shouldPause) {
  while (!open.empty() && !shouldPause()) {
    Grid* solution = nullptr;
    if (open.branches.empty()) {
      const std::uint32_t puzzle = open.puzzles.back();
      open.puzzles.pop_back();
      open.branches.push_back({buffers.startOf(puzzle), puzzle});
      if (!buffers.solutions.empty()) solution = &buffers.solutions[puzzle];
    }
    const Branch branch = open.branches.back();
    open.branches.pop_back();
    SearchResult& result = buffers.results[branch.puzzle];
    if (!isSettled(result, limits))
      searchByRules(solverFor(branch.puzzle), branch, result, solution, limits, open.branches);
  }
}

void solveBatch(std::span<const Grid> puzzles, const SearchLimits& limits, std::span<SearchResult> results,
                std::span<Grid> solutions) {
  if (results.size() != puzzles.size() || (!solutions.empty() && solutions.size() != puzzles.size())) {
    throw std::invalid_argument("solveBatch needs one result, and one solution or none, for each puzzle");
  }
  requireSolutionLimit(limits.solutions);

  if (!puzzles.empty() && solutions.data() == puzzles.data())
    throw std::invalid_argument("solveBatch cannot solve in place");
  std::ranges::for_each(puzzles, requireDigits);

  constexpr std::size_t kSlice = 8192;
  std::vector<std::uint32_t> indexes(std::min(kSlice, puzzles.size()));
  std::iota(indexes.begin(), indexes.end(), 0U);
  for (std::size_t first = 0; first < puzzles.size(); first += kSlice) {
    if (limits.stop.stop_requested()) {
      std::ranges::fill(results.subspan(first), SearchResult{.gaveUp = true});
      return;
    }
    const SolveBuffers slice{puzzles.subspan(first), results.subspan(first),
                             solutions.empty() ? solutions : solutions.subspan(first)};
    solveClassic(slice, std::span(indexes).first(std::min(kSlice, puzzles.size() - first)), limits);
  }
}

}  // namespace sudoku
