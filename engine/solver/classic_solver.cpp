#include "engine/solver/classic_solver.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "engine/core/grid_text.hpp"
#include "engine/rules/registry.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {
namespace {

/// A lane stops after this many solutions and shares its open branches, so one long count fills all lanes.
constexpr std::uint32_t kSolutionsPerQuery = 256;

class SolveClient final : public LaneClient {
 public:
  SolveClient(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
              const SearchLimits& limits, const Kernel& kernel)
      : buffers_(buffers), waiting_(selection), limits_(limits), kernel_(kernel) {}

  bool ask(int lane, Query& query) override {
    Task& task = tasks_[lane];
    query.limit = static_cast<std::uint32_t>(std::min<std::uint64_t>(limits_.solutions, kSolutionsPerQuery));
    query.patience = static_cast<std::uint32_t>(std::min<std::uint64_t>(limits_.guesses, kLanePatience));

    while (!branches_.empty()) {
      task = branches_.back();
      branches_.pop_back();
      SearchResult& result = buffers_.results[task.puzzle];
      if (result.count == limits_.solutions) continue;
      if (limits_.stop.stop_requested()) {
        result.gaveUp = true;
        continue;
      }
      query.candidates = &task.branch;
      return true;
    }

    while (unsolved_.empty() && !waiting_.empty()) fillSingles();
    if (unsolved_.empty()) return false;
    task.puzzle = unsolved_.back().puzzle;
    task.isBranch = false;
    query.givens = unsolved_.back().filled;
    unsolved_.pop_back();
    query.solution = solutionOf(task);
    return true;
  }

  void answer(int lane, const Answer& answer) override {
    const Task& task = tasks_[lane];
    SearchResult& result = buffers_.results[task.puzzle];
    result.guesses += answer.guesses;
    if (answer.outOfPatience) return relieve(task, result);

    addSolutions(result, answer.count);
    if (result.count == limits_.solutions) return;
    for (const Candidates& branch : answer.openBranches) branches_.push_back({branch, task.puzzle, true});
  }

 private:
  /// A whole puzzle, or one branch of it.
  struct Task {
    Candidates branch;
    std::uint32_t puzzle;
    bool isBranch;
  };

  struct Unsolved {
    std::uint32_t puzzle;
    const Grid* filled;
  };

  /// A whole number of every kernel's vectors.
  static constexpr std::size_t kGroupSize = 512;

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

  /// Reaching the limit outweighs a branch that gave up, so the order of the branches does not matter.
  void addSolutions(SearchResult& result, std::uint64_t count) const {
    result.count += std::min(count, limits_.solutions - result.count);
    if (result.count == limits_.solutions) result.gaveUp = false;
  }

  void relieve(const Task& task, SearchResult& result) const {
    SearchResult rest{.gaveUp = true};
    if (limits_.guesses > kLanePatience) {
      const Candidates start = task.isBranch ? task.branch : Candidates::of(buffers_.puzzles[task.puzzle]);
      rest = solveStubborn(start, limits_, solutionOf(task));
    }
    result.guesses += rest.guesses;
    result.gaveUp |= rest.gaveUp;
    addSolutions(result, rest.count);
  }

  std::array<Task, kMaxLanes> tasks_{};
  SolveBuffers buffers_;
  std::span<const std::uint32_t> waiting_;
  const SearchLimits& limits_;
  const Kernel& kernel_;
  std::vector<Grid> filled_;
  std::vector<Unsolved> unsolved_;
  /// Last in, first out, which keeps it as short as the lanes' own stacks.
  std::vector<Task> branches_;
};

}  // namespace

void solveClassic(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                  const SearchLimits& limits, const Kernel& kernel) {
  if (selection.empty()) return;
  SolveClient client(buffers, selection, limits, kernel);
  kernel.search(client);
}

SearchResult solveStubborn(const Candidates& start, const SearchLimits& limits, Grid* solution) {
  static const ValidationEngine kRules = makeEngine({});
  static const RuleSolver kSolver(kRules);
  return kSolver.search(start, limits, solution);
}

void solveBatch(std::span<const Grid> puzzles, const SearchLimits& limits, std::span<SearchResult> results,
                std::span<Grid> solutions) {
  if (results.size() != puzzles.size() || (!solutions.empty() && solutions.size() != puzzles.size())) {
    throw std::invalid_argument("solveBatch needs one result, and one solution or none, for each puzzle");
  }
  if (limits.solutions == 0) throw std::invalid_argument("the limit on solutions must be at least 1");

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
