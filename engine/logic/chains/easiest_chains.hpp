#pragma once

#include <algorithm>
#include <vector>

#include "engine/logic/chains/lemmas.hpp"
#include "engine/logic/chains/link_graph.hpp"

namespace sudoku {

/// How chains compare: the lesser is the easier.
class ChainCost {
 public:
  constexpr ChainCost() = default;
  /// `rank` decides between equally long chains of different kinds, and then `order` does.
  ChainCost(int baseRating, int links, int rank = 0, std::uint32_t order = 0)
      : key_(static_cast<std::uint64_t>(ratingOf(baseRating, links)) << 56 |
             static_cast<std::uint64_t>(links) << 36 | static_cast<std::uint64_t>(rank) << 32 | order) {}

  /// A tenth above `base` for each of 4, 6, 8, 12, 16, 24... that the links, less two, exceed.
  static int ratingOf(int base, int links) {
    if (links <= 6) return base;
    const auto below = static_cast<unsigned>(links - 3);
    const int power = static_cast<int>(std::bit_width(below)) - 1;
    return base + 2 * power - 3 + static_cast<int>(below >> (power - 1) & 1);
  }

  static int mostLinksFor(int addedTenths) { return 2 + ((addedTenths % 2 == 0 ? 4 : 6) << addedTenths / 2); }

  int rating() const { return static_cast<int>(key_ >> 56); }
  int links() const { return static_cast<int>(key_ >> 36 & 0xfffff); }
  auto operator<=>(const ChainCost&) const = default;

 private:
  std::uint64_t key_ = ~std::uint64_t{0};
};

/// Keeps the easiest of the chains that are offered: one in all, or one for each candidate that some chain
/// eliminates.
template <class Entry>
class EasiestChains {
 public:
  using Node = LinkGraph::Node;
  enum class Keep { One, ForEachNode };

  struct Kept {
    ChainCost cost;
    std::uint32_t entry = 0;
    Node node = 0;
  };

  void reset(const LinkGraph& graph, Keep keep) {
    graph_ = &graph;
    isForEach_ = keep == Keep::ForEachNode;
    kept_.assign(isForEach_ ? graph.size() : 1, {});
    entries_.clear();
  }

  bool isForEach() const { return isForEach_; }
  /// What a chain has to beat that eliminates `node`.
  ChainCost toBeat(Node node) const { return kept_[isForEach_ ? node : 0].cost; }
  /// A true conclusion eliminates the other candidates of its cell.
  ChainCost toBeat(Claim conclusion) const {
    if (!isForEach_ || !conclusion.holds()) return toBeat(conclusion.node());
    ChainCost worst(0, 0);
    graph_->forEachCellMate(conclusion.node(), [&](Node mate) { worst = std::max(worst, toBeat(mate)); });
    return worst;
  }

  /// Makes room for a chain, which is then offered for what it eliminates.
  Entry& add() { return entries_.emplace_back(); }
  void offer(Node node, ChainCost cost) {
    if (cost < toBeat(node))
      kept_[isForEach_ ? node : 0] = {cost, static_cast<std::uint32_t>(entries_.size() - 1), node};
  }
  void offer(Claim conclusion, ChainCost cost) {
    if (!conclusion.holds()) return offer(conclusion.node(), cost);
    graph_->forEachCellMate(conclusion.node(), [&](Node mate) { offer(mate, cost); });
  }

  /// Calls `visit(entry, cost, kept)` for each chain that is kept, the easiest first, with the nodes that
  /// it is kept for.
  template <class Visit>
  void forEachKept(Visit visit) {
    std::erase_if(kept_, [](const Kept& each) { return each.cost == ChainCost(); });
    std::ranges::sort(kept_, {}, [](const Kept& each) { return std::pair(each.cost, each.node); });
    for (auto first = kept_.begin(), end = first; first != kept_.end(); first = end) {
      while (end != kept_.end() && end->entry == first->entry) ++end;
      visit(entries_[first->entry], first->cost, std::span<const Kept>(first, end));
    }
  }

 private:
  const LinkGraph* graph_ = nullptr;
  bool isForEach_ = false;
  std::vector<Kept> kept_;
  std::vector<Entry> entries_;
};

/// Makes the step place the link's candidate, or eliminate it.
inline void conclude(Step& step, const Link& link) {
  if (link.holds) {
    step.placement = link.candidate;
  } else {
    step.eliminations[link.candidate.digit].insert(link.candidate.cell);
  }
}

/// A link's part of the identity of the chains that it is in. Their order does not matter, so the parts are
/// added up.
inline std::uint64_t identityOf(Candidate candidate, bool holds, std::size_t chain) {
  const std::uint64_t mixed =
      (chain << 16 | candidate.cell.index() << 5 | candidate.digit << 1 | (holds ? 1U : 0U)) *
      0x9e37'79b9'7f4a'7c15;
  return (mixed ^ mixed >> 29) * 0xbf58'476d'1ce4'e5b9;
}

}  // namespace sudoku
