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
class Contest {
 public:
  using Node = LinkGraph::Node;
  enum class Prizes { One, ForEachNode };

  struct Winner {
    ChainCost cost;
    std::uint32_t entry = 0;
    Node node = 0;
  };

  void open(const LinkGraph& graph, Prizes prizes) {
    graph_ = &graph;
    isForEach_ = prizes == Prizes::ForEachNode;
    winners_.assign(isForEach_ ? graph.size() : 1, {});
    entries_.clear();
  }

  bool isForEach() const { return isForEach_; }
  /// What a chain has to beat that eliminates `node`.
  ChainCost toBeat(Node node) const { return winners_[isForEach_ ? node : 0].cost; }
  /// A true conclusion eliminates the other candidates of its cell.
  ChainCost toBeat(Claim conclusion) const {
    if (!isForEach_ || !conclusion.holds()) return toBeat(conclusion.node());
    ChainCost worst(0, 0);
    graph_->forEachMate(conclusion.node(), [&](Node mate) { worst = std::max(worst, toBeat(mate)); });
    return worst;
  }

  /// Makes room for a chain, which is then offered for what it eliminates.
  Entry& enter() { return entries_.emplace_back(); }
  void offer(Node node, ChainCost cost) {
    if (cost < toBeat(node))
      winners_[isForEach_ ? node : 0] = {cost, static_cast<std::uint32_t>(entries_.size() - 1), node};
  }
  void offer(Claim conclusion, ChainCost cost) {
    if (!conclusion.holds()) return offer(conclusion.node(), cost);
    graph_->forEachMate(conclusion.node(), [&](Node mate) { offer(mate, cost); });
  }

  /// Calls `award(entry, cost, winners)` for each chain that has won, the easiest first.
  template <class Award>
  void close(Award award) {
    std::erase_if(winners_, [](const Winner& winner) { return winner.cost == ChainCost(); });
    std::ranges::sort(winners_, {}, [](const Winner& winner) { return std::pair(winner.cost, winner.node); });
    for (auto first = winners_.begin(), end = first; first != winners_.end(); first = end) {
      while (end != winners_.end() && end->entry == first->entry) ++end;
      award(entries_[first->entry], first->cost, std::span<const Winner>(first, end));
    }
  }

 private:
  const LinkGraph* graph_ = nullptr;
  bool isForEach_ = false;
  std::vector<Winner> winners_;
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
