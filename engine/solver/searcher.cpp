#include "engine/solver/searcher.hpp"

#include <algorithm>

#include "engine/solver/learner.hpp"

namespace sudoku {
namespace {

SearchResult answerByRules(const Query& query, const RuleSolver& solver, const SearchLimits& limits) {
  const bool wantsSolutions = query.tally != nullptr || !query.solutions.empty();
  const std::optional<Grid> guide =
      query.guide != nullptr ? std::optional(GridView({}, query.guide).classic()) : std::nullopt;
  std::vector<Grid> solutions;
  std::vector<Candidates> open;
  const SearchResult result = solver.search(
      query.start({}).classic(), limits,
      {.all = wantsSolutions ? &solutions : nullptr, .open = query.open != nullptr ? &open : nullptr},
      guide ? &*guide : nullptr);

  for (std::size_t i = 0; i < std::min(solutions.size(), query.solutions.size() / kCellCount); ++i)
    std::ranges::copy(solutions[i].digits, &query.solutions[i * kCellCount]);
  if (query.tally != nullptr) {
    // The lanes may have seen some of them already.
    *query.tally = {};
    for (const Grid& solution : solutions) query.tally->add(Candidates::of(solution));
  }
  for (; !open.empty(); open.pop_back())
    query.open->emplace_back(open.back().bits.begin(), open.back().bits.begin() + kCellCount);
  return result;
}

SearchResult answerByLearning(const Query& query, Shape shape, const SearchLimits& limits) {
  Learner learner(shape, query.start(shape), query.guide);
  Learner::Found found = Learner::Found::Solution;
  std::size_t count = 0;
  for (; count < query.limit && (found = learner.next(limits)) == Learner::Found::Solution; ++count) {
    if (const std::size_t first = count * shape.cellCount(); first < query.solutions.size())
      learner.writeSolution(&query.solutions[first]);
  }
  if (count == query.limit && query.open != nullptr) {
    for (const ShapedCandidates& branch : learner.listOpenBranches())
      query.open->emplace_back(branch.bits.begin(), branch.bits.begin() + shape.cellCount());
  }
  return {count, learner.guesses(), found == Learner::Found::NoEnd};
}

SearchResult fallBack(const Searcher& searcher, const Query& query) {
  SearchLimits limits{query.limit, query.mostGuesses, searcher.limits.stop};
  if (limits.guesses == kNoLimit && (searcher.rules != nullptr || !searcher.shape.isClassic()))
    limits.guesses = searcher.limits.guesses;
  return searcher.shape.isClassic() ? answerByRules(query, searcher.solver(), limits)
                                    : answerByLearning(query, searcher.shape, limits);
}

class QueryList final : public Client {
 public:
  QueryList(std::span<const Query> queries, std::span<SearchResult> results)
      : queries_(queries), results_(results) {}

  bool ask(std::size_t lane, Query& query) override {
    if (next_ == queries_.size()) return false;
    query = queries_[inLane_[lane] = next_++];
    return true;
  }
  void answer(std::size_t lane, const SearchResult& result) override { results_[inLane_[lane]] = result; }

 private:
  std::span<const Query> queries_;
  std::span<SearchResult> results_;
  std::size_t next_ = 0;
  std::array<std::size_t, kMaxLanes> inLane_;
};

}  // namespace

void Searcher::answer(Client& client) {
  const Fallback fallback = [this](const Query& query) { return fallBack(*this, query); };
  if (usesLanes()) {
    guesses += kernel().search(client, shape, rules != nullptr ? rules->laneRules() : nullptr, fallback);
    return;
  }
  for (Query query; client.ask(0, query); query = {}) {
    const SearchResult result = fallback(query);
    guesses += result.guesses;
    client.answer(0, result);
  }
}

std::vector<SearchResult> Searcher::answerEach(std::span<const Query> queries) {
  std::vector<SearchResult> results(queries.size());
  QueryList client(queries, results);
  if (!queries.empty()) answer(client);
  return results;
}

SearchResult Searcher::search(GridView puzzle, std::uint32_t limit, Digit* solution) {
  const Query query{.givens = puzzle.begin(),
                    .limit = limit,
                    .solutions = std::span(solution, solution != nullptr ? puzzle.size() : 0)};
  return answerEach({&query, 1})[0];
}

}  // namespace sudoku
