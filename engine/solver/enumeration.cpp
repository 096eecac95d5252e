#include "engine/solver/enumeration.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "engine/core/preconditions.hpp"
#include "sudoku/enumerate.hpp"
#include "sudoku/shaped.hpp"

namespace sudoku {
namespace {

/// Most puzzles end in the first round, in which many of them share the lanes.
constexpr std::uint32_t kFirstQuota = 256;
constexpr std::uint32_t kQuota = 32;

class StrandRunner {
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
    branch_ = std::move(strand_->branches.back());
    strand_->branches.pop_back();
    query = {.candidates = branch_.data(),
             .limit = strand_->quota - found_,
             .solutions = strand_->solutions.digits().subspan(found_ * branch_.size()),
             .open = &strand_->branches};
    return true;
  }

  void answer(const SearchResult& result) {
    found_ += static_cast<std::uint32_t>(result.count);
    strand_->gaveUp = result.gaveUp;
  }

 private:
  Enumeration::Strand* strand_ = nullptr;
  Branch branch_;
  std::uint32_t found_ = 0;
};

}  // namespace

Enumeration::Enumeration(GridView puzzle, std::uint64_t limit) : shape_(puzzle.shape()), limit_(limit) {
  requireSolutionLimit(limit);
  // One more than the limit shows that it was reached.
  const auto quota = static_cast<std::uint32_t>(std::min<std::uint64_t>(limit, kFirstQuota - 1) + 1);
  const ShapedCandidates all = ShapedCandidates::of(puzzle);
  strands_.push_back({{Branch(all.bits.begin(), all.bits.begin() + puzzle.size())}, quota, GridList(shape_)});
}

void Enumeration::advance(std::span<Strand*> strands, Searcher& searcher) {
  searcher.runTasks(strands, StrandRunner());
}

std::vector<GridList> Enumeration::endRound() {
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
void Enumeration::shareOut() {
  // A strand's branches grow with the square of the cells.
  const std::size_t cells = std::max(shape_.cellCount(), kCellCount);
  const std::size_t mostStrands = std::size_t{1024} * kCellCount * kCellCount / (cells * cells);
  const std::size_t givers = strands_.size();
  for (bool hasGiven = true; hasGiven;) {
    hasGiven = false;
    for (std::size_t giver = 0; giver < givers && strands_.size() < mostStrands; ++giver) {
      auto& branches = strands_[giver].branches;
      if (branches.size() < 2) continue;
      Strand taker{{std::move(branches.front())}, kQuota, GridList(shape_)};
      branches.erase(branches.begin());
      strands_.push_back(std::move(taker));
      hasGiven = true;
    }
  }
  for (Strand& strand : strands_) strand.quota = kQuota;
}

std::string Enumeration::save() const {
  std::string saved;
  const auto put = [&](const void* bytes, std::size_t size) {
    saved.append(static_cast<const char*>(bytes), size);
  };
  put(&count_, sizeof count_);
  for (const Strand& strand : strands_) {
    const std::uint64_t branches = strand.branches.size();
    put(&branches, sizeof branches);
    for (const Branch& branch : strand.branches) put(branch.data(), branch.size() * sizeof branch[0]);
  }
  return saved;
}

void Enumeration::restore(std::string_view saved) {
  const auto take = [&](void* bytes, std::size_t size) {
    if (saved.size() < size) throw std::invalid_argument("the saved enumeration is cut short");
    saved.remove_prefix(saved.copy(static_cast<char*>(bytes), size));
  };
  take(&count_, sizeof count_);
  strands_.clear();
  while (!saved.empty()) {
    std::uint64_t branches = 0;
    take(&branches, sizeof branches);
    strands_.push_back({{}, kQuota, GridList(shape_)});
    for (; branches > 0; --branches) {
      Branch& branch = strands_.back().branches.emplace_back(shape_.cellCount());
      take(branch.data(), branch.size() * sizeof branch[0]);
    }
  }
}

SearchResult Enumeration::visitAll(Searcher& searcher, const std::function<void(GridView)>& visit) {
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

SearchResult enumerate(const Grid& puzzle, const std::function<void(const Grid&)>& visit,
                       const SearchLimits& limits, const ValidationEngine* rules) {
  requireDigits(puzzle);
  std::optional<RuleSolver> solver;
  Searcher searcher{rules != nullptr ? &solver.emplace(*rules) : nullptr, limits};
  return Enumeration(puzzle, limits.solutions).visitAll(searcher, [&](GridView solution) {
    visit(solution.classic());
  });
}

SearchResult enumerateShaped(const ShapedGrid& puzzle, const std::function<void(const ShapedGrid&)>& visit,
                             const SearchLimits& limits) {
  requireDigitsOf(puzzle.shape, GridView(puzzle));
  Searcher searcher{nullptr, limits, puzzle.shape};
  return Enumeration(puzzle, limits.solutions).visitAll(searcher, [&](GridView solution) {
    visit(solution.copy());
  });
}

}  // namespace sudoku
