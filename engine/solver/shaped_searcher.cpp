#include "engine/solver/shaped_searcher.hpp"

#include "engine/solver/learner.hpp"

namespace sudoku {
namespace {

/// Stands between a client and the lanes, and has the learner answer what they cannot.
class LearnerRelief final : public ShapedClient {
 public:
  LearnerRelief(ShapedClient& client, ShapedSearcher& searcher) : client_(client), searcher_(searcher) {}

  bool ask(int lane, ShapedQuery& query) override {
    queries_[lane] = &query;
    if (!client_.ask(lane, query)) return false;
    query.mostGuesses = searcher_.limits.guesses;
    return true;
  }

  void answer(int lane, const ShapedAnswer& answer) override {
    searcher_.guesses += answer.guesses;
    const ShapedQuery& query = *queries_[lane];
    if (!answer.outOfPatience || query.isOnlyForLanes) return client_.answer(lane, answer);

    const Shape shape = searcher_.shape;
    Learner learner(shape,
                    query.givens != nullptr ? ShapedCandidates::of({shape, query.givens}) : *query.candidates,
                    query.guide);
    Learner::Found found = Learner::Found::Solution;
    std::uint32_t count = 0;
    for (; count < query.limit && (found = learner.next(searcher_.limits)) == Learner::Found::Solution;
         ++count) {
      if (const std::size_t first = std::size_t{count} * shape.cellCount(); first < query.solutions.size())
        learner.writeSolution(&query.solutions[first]);
    }
    searcher_.guesses += learner.guesses();
    const auto open = count == query.limit ? learner.listOpenBranches() : std::vector<ShapedCandidates>();
    client_.answer(lane, {count, answer.guesses + learner.guesses(), found == Learner::Found::NoEnd, open});
  }

 private:
  ShapedClient& client_;
  ShapedSearcher& searcher_;
  std::array<const ShapedQuery*, kMaxLanes> queries_{};
};

class ShapedSolveClient final : public ShapedClient {
 public:
  ShapedSolveClient(const ShapedBuffers& buffers, OpenSearches<ShapedCandidates>& open,
                    const ShapedSearcher& searcher, const std::function<bool()>& shouldPause)
      : buffers_(buffers),
        open_(open),
        limits_(searcher.limits),
        size_(searcher.shape.cellCount()),
        shouldPause_(shouldPause) {}

  std::size_t puzzlesTaken() const { return taken_; }

  bool ask(int lane, ShapedQuery& query) override {
    if (shouldPause_ && !isPaused_) isPaused_ = shouldPause_();
    if (isPaused_) return false;
    query.limit = static_cast<std::uint32_t>(std::min<std::uint64_t>(limits_.solutions, kSolutionsPerQuery));
    auto& task = tasks_[lane];
    while (!open_.branches.empty()) {
      task = open_.branches.back();
      open_.branches.pop_back();
      if (isSettled(buffers_.results[task.puzzle], limits_)) continue;
      query.candidates = &task.candidates;
      return true;
    }
    if (taken_ == open_.puzzles.size()) return false;
    task.puzzle = open_.puzzles[taken_++];
    buffers_.results[task.puzzle] = {};
    query.givens = &buffers_.puzzles[task.puzzle * size_];
    if (!buffers_.solutions.empty()) query.solutions = buffers_.solutions.subspan(task.puzzle * size_, size_);
    return true;
  }

  void answer(int lane, const ShapedAnswer& answer) override {
    const std::uint32_t puzzle = tasks_[lane].puzzle;
    SearchResult& result = buffers_.results[puzzle];
    addToSearch(result, {answer.count, answer.guesses, answer.outOfPatience}, limits_.solutions);
    if (result.count == limits_.solutions) return;
    for (const ShapedCandidates& branch : answer.openBranches) open_.branches.push_back({branch, puzzle});
  }

 private:
  std::array<OpenSearches<ShapedCandidates>::Branch, kMaxLanes> tasks_;
  ShapedBuffers buffers_;
  OpenSearches<ShapedCandidates>& open_;
  const SearchLimits& limits_;
  std::size_t size_;
  const std::function<bool()>& shouldPause_;
  std::size_t taken_ = 0;
  bool isPaused_ = false;
};

}  // namespace

void ShapedSearcher::answer(ShapedClient& client) {
  LearnerRelief relief(client, *this);
  (kernel != nullptr ? *kernel : activeKernel()).searchShaped(relief, shape);
}

void searchShapedUntil(const ShapedBuffers& buffers, OpenSearches<ShapedCandidates>& open,
                       ShapedSearcher searcher, const std::function<bool()>& shouldPause) {
  ShapedSolveClient client(buffers, open, searcher, shouldPause);
  searcher.answer(client);
  open.puzzles.erase(open.puzzles.begin(),
                     open.puzzles.begin() + static_cast<std::ptrdiff_t>(client.puzzlesTaken()));
}

SearchResult searchShaped(GridView puzzle, std::uint64_t limit, const ShapedSearcher& searcher,
                          Digit* solution) {
  SearchResult result;
  OpenSearches<ShapedCandidates> open{.puzzles = {0}};
  searchShapedUntil(
      {puzzle, {&result, 1}, std::span(solution, solution != nullptr ? puzzle.size() : 0)}, open,
      {searcher.shape, {limit, searcher.limits.guesses, searcher.limits.stop}, 0, searcher.kernel});
  return result;
}

}  // namespace sudoku
