#include "engine/solver/enumeration.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "engine/core/grid_text.hpp"
#include "sudoku/enumerate.hpp"

namespace sudoku {
namespace {

/// Most puzzles end in the first round, in which many of them share the lanes.
constexpr std::uint32_t kFirstQuota = 256;
constexpr std::uint32_t kQuota = 32;
constexpr std::size_t kMostStrands = 960;

class StrandFollower {
 public:
  void start(Enumeration::Strand* strand) {
    strand_ = strand;
    strand->solutions.resize(strand->quota);
    found_ = 0;
  }

  bool ask(Query& query) {
    if (found_ == strand_->quota || strand_->branches.empty() || strand_->gaveUp) {
      strand_->solutions.resize(found_);
      return false;
    }
    query = {.candidates = &strand_->branches.back(),
             .solutions = std::span(strand_->solutions).subspan(found_),
             .limit = strand_->quota - found_};
    return true;
  }

  void hear(const Answer& answer) {
    found_ += answer.count;
    strand_->gaveUp = answer.outOfPatience;
    strand_->branches.pop_back();
    strand_->branches.insert(strand_->branches.end(), answer.openBranches.begin(), answer.openBranches.end());
  }

 private:
  Enumeration::Strand* strand_ = nullptr;
  std::uint32_t found_ = 0;
};

}  // namespace

Enumeration::Enumeration(const Grid& puzzle, std::uint64_t limit) : limit_(limit) {
  // One more than the limit shows that it was reached.
  strands_.push_back({{Candidates::of(puzzle)},
                      static_cast<std::uint32_t>(std::min<std::uint64_t>(limit, kFirstQuota - 1) + 1)});
}

void Enumeration::advance(std::span<Strand*> strands, Searcher& searcher) {
  searcher.workOff(strands, StrandFollower());
}

std::vector<std::vector<Grid>> Enumeration::endRound() {
  std::vector<std::vector<Grid>> lists;
  for (Strand& strand : strands_) {
    std::vector<Grid>& list = lists.emplace_back(std::exchange(strand.solutions, {}));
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
void Enumeration::shareOut() {
  const std::size_t givers = strands_.size();
  for (bool hasGiven = true; hasGiven;) {
    hasGiven = false;
    for (std::size_t giver = 0; giver < givers && strands_.size() < kMostStrands; ++giver) {
      std::vector<Candidates>& branches = strands_[giver].branches;
      if (branches.size() < 2) continue;
      Strand taker{{branches.front()}, kQuota};
      branches.erase(branches.begin());
      strands_.push_back(std::move(taker));
      hasGiven = true;
    }
  }
  for (Strand& strand : strands_) strand.quota = kQuota;
}

SearchResult enumerate(const Grid& puzzle, const std::function<void(const Grid&)>& visit,
                       const SearchLimits& limits, const ValidationEngine* rules) {
  if (limits.solutions == 0) throw std::invalid_argument("the limit on solutions must be at least 1");
  requireDigits(puzzle);
  std::optional<RuleSolver> solver;
  Searcher searcher{rules != nullptr ? &solver.emplace(*rules) : nullptr, limits};
  Enumeration enumeration(puzzle, limits.solutions);
  while (!enumeration.strands().empty() && !limits.stop.stop_requested()) {
    std::vector<Enumeration::Strand*> strands;
    for (Enumeration::Strand& strand : enumeration.strands()) strands.push_back(&strand);
    Enumeration::advance(strands, searcher);
    for (const std::vector<Grid>& list : enumeration.endRound())
      std::ranges::for_each(list, std::cref(visit));
  }
  return {enumeration.count(), searcher.guesses, enumeration.gaveUp() || !enumeration.strands().empty()};
}

}  // namespace sudoku
