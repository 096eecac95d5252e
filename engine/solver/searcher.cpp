#include "engine/solver/searcher.hpp"

#include <algorithm>

namespace sudoku {
namespace {

/// Stands between a client and the lanes, and has the rule solver answer what they cannot.
class Relief final : public LaneClient {
 public:
  Relief(LaneClient& client, Searcher& searcher) : client_(client), searcher_(searcher) {
    if (searcher.rules != nullptr && searcher.rules->constraints().hasRestrictions())
      restricted_.resize(kMaxLanes);
  }

  bool ask(int lane, Query& query) override {
    queries_[lane] = &query;
    if (!client_.ask(lane, query)) return false;
    if (restricted_.empty()) return true;
    (restricted_[lane] = *query.candidates).keepOnly(searcher_.rules->constraints().allowed());
    query.candidates = &restricted_[lane];
    return true;
  }

  void answer(int lane, const Answer& answer) override {
    searcher_.guesses += answer.guesses;
    answer.outOfPatience ? answerByRules(lane, answer.guesses) : client_.answer(lane, answer);
  }

  void answerByRules(int lane, std::uint32_t laneGuesses) {
    const Query& query = *queries_[lane];
    SearchLimits limits{.solutions = query.limit, .stop = searcher_.limits.stop};
    if (searcher_.rules != nullptr) limits.guesses = searcher_.limits.guesses;
    const bool wantsSolutions = query.census != nullptr || !query.solutions.empty();
    solutions_.clear();
    open_.clear();
    const SearchResult result = searcher_.solver().search(
        *query.candidates, limits, {.all = wantsSolutions ? &solutions_ : nullptr, .open = &open_},
        query.guide);
    searcher_.guesses += result.guesses;

    std::copy_n(solutions_.begin(), std::min(solutions_.size(), query.solutions.size()),
                query.solutions.begin());
    if (query.census != nullptr) {
      // The lane may have seen some of them already.
      query.census->once = {};
      for (const Grid& solution : solutions_) query.census->add(Candidates::of(solution));
    }
    std::ranges::reverse(open_);
    const auto guesses =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(laneGuesses + result.guesses, UINT32_MAX));
    client_.answer(lane, {static_cast<std::uint32_t>(result.count), guesses, result.gaveUp, open_});
  }

 private:
  LaneClient& client_;
  Searcher& searcher_;
  /// Where each lane starts, if the rules have restrictions.
  std::vector<Candidates> restricted_;
  std::array<const Query*, kMaxLanes> queries_{};
  std::vector<Grid> solutions_;
  std::vector<Candidates> open_;
};

}  // namespace

void Searcher::answer(LaneClient& client) {
  Relief relief(client, *this);
  if (usesLanes())
    return activeKernel().search(relief, rules != nullptr ? *rules->laneRules() : LaneRules::classic());
  for (Query query; relief.ask(0, query); query = {}) relief.answerByRules(0, 0);
}

}  // namespace sudoku
