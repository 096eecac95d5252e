#include "engine/solver/batch_solver.hpp"

#include <numeric>
#include <stdexcept>
#include <utility>

#include "engine/core/preconditions.hpp"
#include "sudoku/shaped.hpp"

namespace sudoku {
namespace {

/// A count that is divided starts with few solutions for each query, so that all lanes soon have one. From
/// part to part that doubles, up to the most.
struct Quotas {
  explicit Quotas(const Searcher& searcher) {
    // Enough to pay for what the rule solver has to learn afresh in each query.
    constexpr std::uint64_t kForTheRuleSolver = 2048;
    const std::uint64_t limit = searcher.limits.solutions;
    if (limit <= kMostSolutionsUndivided || !searcher.usesLanes()) {
      first = most = static_cast<std::uint32_t>(std::min(limit, kForTheRuleSolver));
    } else {
      // All lanes together should not count far past the limit.
      most = static_cast<std::uint32_t>(std::clamp<std::uint64_t>(limit / kMaxLanes, first, 256));
    }
  }

  std::uint32_t first = 64;
  std::uint32_t most = 0;
};

class SolveClient final : public Client {
 public:
  SolveClient(const SolveBuffers& buffers, std::span<const std::uint32_t> selection, Searcher& searcher)
      : buffers_(buffers),
        waiting_(selection),
        searcher_(searcher),
        size_(searcher.shape.cellCount()),
        quotas_(searcher),
        isDivided_(quotas_.first < searcher.limits.solutions),
        branches_(isDivided_ || !buffers.pencilMarks.empty() ? kMaxLanes : 0) {}

  /// If there is a list for them, whole puzzles that are too hard for the lanes are only added to it.
  void search(std::vector<std::uint32_t>* tooHard = nullptr) {
    tooHard_ = tooHard;
    searcher_.answer(*this);
  }

  /// Also takes on `parts`, and returns what is left once `shouldPause` has said so.
  OpenSearches searchUntil(std::vector<OpenSearches::Part> parts, const std::function<bool()>& shouldPause) {
    parts_ = std::move(parts);
    shouldPause_ = &shouldPause;
    search();
    return {{waiting_.begin(), waiting_.end()}, std::move(parts_)};
  }

  bool ask(std::size_t lane, Query& query) override {
    if (shouldPause_ != nullptr && !isPaused_) isPaused_ = (*shouldPause_)();
    if (isPaused_) return false;
    query.mostGuesses = searcher_.limits.guesses;
    if (isDivided_) query.open = &open_;

    for (; !parts_.empty(); parts_.pop_back()) {
      if (isSettled(buffers_.results[parts_.back().puzzle])) continue;
      tasks_[lane] = {parts_.back().puzzle, query.limit = parts_.back().quota, true};
      query.candidates = (branches_[lane] = std::move(parts_.back().branch)).data();
      parts_.pop_back();
      return true;
    }

    if (waiting_.empty()) return false;
    const std::uint32_t puzzle = waiting_.front();
    waiting_ = waiting_.subspan(1);
    tasks_[lane] = {puzzle, query.limit = quotas_.first, false};
    query.givens = &buffers_.puzzles[puzzle * size_];
    query.isOnlyForLanes = tooHard_ != nullptr;
    if (!buffers_.solutions.empty()) query.solutions = buffers_.solutions.subspan(puzzle * size_, size_);
    if (!buffers_.pencilMarks.empty() && buffers_.pencilMarks[puzzle] != nullptr)
      startFromPencilMarks(*buffers_.pencilMarks[puzzle], branches_[lane], query);
    return true;
  }

  void answer(std::size_t lane, const SearchResult& result) override {
    const auto [puzzle, quota, isPart] = tasks_[lane];
    SearchResult& total = buffers_.results[puzzle];
    if (isPart) {
      addToSearch(total, result, searcher_.limits.solutions);
    } else if (tooHard_ != nullptr && result.gaveUp) {
      total = {.guesses = result.guesses};
      tooHard_->push_back(puzzle);
    } else {
      total = result;
    }
    for (Branch& branch : open_)
      parts_.push_back({std::move(branch), puzzle, std::min(2 * quota, quotas_.most)});
    open_.clear();
  }

 private:
  struct Task {
    std::uint32_t puzzle;
    std::uint32_t quota;
    bool isPart;
  };

  static void startFromPencilMarks(const PencilMarks& marks, Branch& branch, Query& query) {
    const Candidates start =
        Candidates::of(GridView({}, std::exchange(query.givens, nullptr)).classic(), &marks);
    branch.assign(start.bits.begin(), start.bits.begin() + kCellCount);
    query.candidates = branch.data();
  }

  /// Whether the rest of a search cannot change its result. A stop makes it give up.
  bool isSettled(SearchResult& result) const {
    const SearchLimits& limits = searcher_.limits;
    if (result.count == limits.solutions) return true;
    if (!limits.stop.stop_requested()) return result.gaveUp && limits.solutions == kNoLimit;
    return result.gaveUp = true;
  }

  SolveBuffers buffers_;
  std::span<const std::uint32_t> waiting_;
  Searcher& searcher_;
  std::size_t size_;
  Quotas quotas_;
  bool isDivided_;
  bool isPaused_ = false;
  std::vector<std::uint32_t>* tooHard_ = nullptr;
  const std::function<bool()>* shouldPause_ = nullptr;
  // For each lane.
  std::array<Task, kMaxLanes> tasks_;
  std::vector<Branch> branches_;
  /// What the query that is being answered has left.
  std::vector<Branch> open_;
  /// Last in, first out, which keeps it as short as the lanes' own stacks.
  std::vector<OpenSearches::Part> parts_;
};

/// Whether there are many puzzles, and the first have the many givens of easy ones.
bool mayBeEasy(const SolveBuffers& buffers, std::span<const std::uint32_t> selection) {
  constexpr std::size_t kMany = 32;
  constexpr int kSample = 8;
  constexpr int kManyGivens = 30;
  if (selection.size() < kMany) return false;
  int givens = 0;
  for (const std::size_t index : selection.first(kSample))
    givens += GridView({}, &buffers.puzzles[kCellCount * index]).clueCount();
  return givens >= kSample * kManyGivens;
}

}  // namespace

void solveEach(const SolveBuffers& buffers, std::span<const std::uint32_t> selection, Searcher searcher) {
  std::vector<std::uint32_t> harder;
  if (searcher.shape.isClassic() && searcher.rules == nullptr && mayBeEasy(buffers, selection)) {
    harder = searcher.kernel().solveEasy(buffers.puzzles.data(), selection, buffers.results.data(),
                                         buffers.solutions.empty() ? nullptr : buffers.solutions.data());
    selection = harder;
  }
  if (!selection.empty()) SolveClient(buffers, selection, searcher).search();
}

std::vector<std::uint32_t> tryOnLanes(const SolveBuffers& buffers, std::span<const std::uint32_t> selection,
                                      Searcher searcher) {
  std::vector<std::uint32_t> tooHard;
  SolveClient(buffers, selection, searcher).search(&tooHard);
  return tooHard;
}

void searchUntil(const SolveBuffers& buffers, OpenSearches& open, Searcher searcher,
                 const std::function<bool()>& shouldPause) {
  open = SolveClient(buffers, open.puzzles, searcher).searchUntil(std::move(open.parts), shouldPause);
}

void solveShaped(Shape shape, std::span<const Digit> puzzles, const SearchLimits& limits,
                 std::span<SearchResult> results, std::span<Digit> solutions) {
  const std::size_t size = shape.cellCount();
  if (results.size() * size != puzzles.size() || (!solutions.empty() && solutions.size() != puzzles.size()))
    throw std::invalid_argument("solving needs one result, and one solution or none, for each puzzle");
  requireSolutionLimit(limits.solutions);
  if (!puzzles.empty() && solutions.data() == puzzles.data())
    throw std::invalid_argument("puzzles cannot be solved in place");
  requireDigitsOf(shape, puzzles);

  // A stop is noticed between slices.
  constexpr std::size_t kSlice = 8192;
  std::vector<std::uint32_t> indexes(std::min(kSlice, results.size()));
  std::iota(indexes.begin(), indexes.end(), 0U);
  for (std::size_t first = 0; first < results.size(); first += kSlice) {
    if (limits.stop.stop_requested()) {
      std::ranges::fill(results.subspan(first), SearchResult{.gaveUp = true});
      return;
    }
    solveEach({puzzles.subspan(first * size), results.subspan(first),
               solutions.empty() ? solutions : solutions.subspan(first * size)},
              std::span(indexes).first(std::min(kSlice, results.size() - first)), {nullptr, limits, shape});
  }
}

void solveBatch(std::span<const Grid> puzzles, const SearchLimits& limits, std::span<SearchResult> results,
                std::span<Grid> solutions) {
  solveShaped({}, {reinterpret_cast<const Digit*>(puzzles.data()), puzzles.size_bytes()}, limits, results,
              {reinterpret_cast<Digit*>(solutions.data()), solutions.size_bytes()});
}

}  // namespace sudoku
