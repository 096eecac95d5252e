#include "engine/solver/enumeration.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "engine/core/preconditions.hpp"
#include "sudoku/enumerate.hpp"

namespace sudoku {
namespace {

/// Most puzzles end in the first round, in which many of them share the lanes.
constexpr std::uint32_t kFirstQuota = 256;
constexpr std::uint32_t kQuota = 32;
constexpr std::size_t kMostStrands = 960;

void aim(Query& query, GridList& solutions, std::size_t first) {
  query.solutions = solutions.classic().subspan(first);
}
void aim(ShapedQuery& query, GridList& solutions, std::size_t first) {
  query.solutions = solutions.digits().subspan(first * solutions.shape().cellCount());
}

template <class Strand>
class StrandFollower {
 public:
  void start(Strand* strand) {
    strand_ = strand;
    strand->solutions.resize(strand->quota);
    found_ = 0;
  }

  template <class AnyQuery>
  bool ask(AnyQuery& query) {
    if (found_ == strand_->quota || strand_->branches.empty() || strand_->gaveUp) {
      strand_->solutions.resize(found_);
      return false;
    }
    query = {.candidates = &strand_->branches.back(), .limit = strand_->quota - found_};
    aim(query, strand_->solutions, found_);
    return true;
  }

  template <class AnyAnswer>
  void hear(const AnyAnswer& answer) {
    found_ += answer.count;
    strand_->gaveUp = answer.outOfPatience;
    strand_->branches.pop_back();
    strand_->branches.insert(strand_->branches.end(), answer.openBranches.begin(), answer.openBranches.end());
  }

 private:
  Strand* strand_ = nullptr;
  std::uint32_t found_ = 0;
};

}  // namespace

template <class AnySearcher>
Enumeration<AnySearcher>::Enumeration(GridView puzzle, std::uint64_t limit)
    : shape_(puzzle.shape()), limit_(limit) {
  requireSolutionLimit(limit);
  // One more than the limit shows that it was reached.
  const auto quota = static_cast<std::uint32_t>(std::min<std::uint64_t>(limit, kFirstQuota - 1) + 1);
  if constexpr (std::is_same_v<AnySearcher, Searcher>) {
    strands_.push_back({{Candidates::of(puzzle.classic())}, quota, GridList(shape_)});
  } else {
    strands_.push_back({{ShapedCandidates::of(puzzle)}, quota, GridList(shape_)});
  }
}

template <class AnySearcher>
void Enumeration<AnySearcher>::advance(std::span<Strand*> strands, AnySearcher& searcher) {
  searcher.workOff(strands, StrandFollower<Strand>());
}

template <class AnySearcher>
std::vector<GridList> Enumeration<AnySearcher>::endRound() {
  std::vector<GridList> lists;
  for (Strand& strand : strands_) {
    GridList& list = lists.emplace_back(std::exchange(strand.solutions, GridList(shape_)));
    wasCutOff_ = list.size() > limit_ - count_;
    if (wasCutOff_) list.resize(limit_ - count_);
    count_ += list.size();
    gaveUp_ = strand.gaveUp && !wasCutOff_;
    if (wasCutOff_ || gaveUp_) break;
  }
  std::erase_if(strands_,
                [&](const Strand& strand) { return strand.branches.empty() || wasCutOff_ || gaveUp_; });
  shareOut();
  return lists;
}

/// The largest branches go first. A limit does not change the strands, so it only cuts the list short.
template <class AnySearcher>
void Enumeration<AnySearcher>::shareOut() {
  const std::size_t givers = strands_.size();
  for (bool hasGiven = true; hasGiven;) {
    hasGiven = false;
    for (std::size_t giver = 0; giver < givers && strands_.size() < kMostStrands; ++giver) {
      auto& branches = strands_[giver].branches;
      if (branches.size() < 2) continue;
      Strand taker{{branches.front()}, kQuota, GridList(shape_)};
      branches.erase(branches.begin());
      strands_.push_back(std::move(taker));
      hasGiven = true;
    }
  }
  for (Strand& strand : strands_) strand.quota = kQuota;
}

template <class AnySearcher>
SearchResult Enumeration<AnySearcher>::visitAll(AnySearcher& searcher,
                                                const std::function<void(GridView)>& visit) {
  while (!strands_.empty() && !searcher.limits.stop.stop_requested()) {
    std::vector<Strand*> all;
    all.reserve(strands_.size());
    for (Strand& strand : strands_) all.push_back(&strand);
    advance(all, searcher);
    for (const GridList& list : endRound()) {
      for (std::size_t i = 0; i < list.size(); ++i) visit(list[i]);
    }
  }
  return {count_, searcher.guesses, gaveUp_ || !strands_.empty()};
}

template class Enumeration<Searcher>;
template class Enumeration<ShapedSearcher>;

SearchResult enumerate(const Grid& puzzle, const std::function<void(const Grid&)>& visit,
                       const SearchLimits& limits, const ValidationEngine* rules) {
  requireDigits(puzzle);
  std::optional<RuleSolver> solver;
  Searcher searcher{rules != nullptr ? &solver.emplace(*rules) : nullptr, limits};
  return Enumeration<Searcher>(puzzle, limits.solutions).visitAll(searcher, [&](GridView solution) {
    visit(solution.classic());
  });
}

}  // namespace sudoku
