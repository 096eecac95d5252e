#pragma once

#include "engine/logic/chains/easiest_chains.hpp"
#include "engine/logic/chains/implications.hpp"

namespace sudoku {

/// Chains without branches. One that refutes its own assumption is a forcing chain. One that comes back to it
/// is a cycle, in which either all its true links hold or all its false ones do.
class SimpleChains {
 public:
  SimpleChains(const LinkGraph& graph, Implications& implications)
      : graph_(graph), implications_(implications) {}

  std::optional<Step> findEasiest();
  /// The easiest for each candidate that one eliminates.
  void findAll(Lemmas& lemmas);

 private:
  using Node = LinkGraph::Node;
  using Hop = Implications::Hop;

  /// Which groups a chain may use, and what it then rates at least.
  struct Kind {
    bool usesCells;
    /// For making a candidate true; a digit's rivals in a house are always made false.
    bool usesHouses;
    int cycleRating;
    /// 0 if there are none.
    int forcingRating;
    int rank;
  };

  /// A claim, and the group by which it follows from the one before.
  struct PathLink {
    Claim claim;
    Group group;
  };

  /// A part of `links_`.
  struct Path {
    std::size_t first;
    std::size_t size;
    bool isCycle;
  };

  /// How the search first came to a true node.
  struct Visit {
    Hop hop;
    Node from;
    /// The length of the chain up to and including it.
    std::uint16_t links;
  };

  void search(EasiestChains<Path>::Keep keep);
  bool allows(const Implications::Partner& partner) const {
    return partner.group.isCell() ? kind_.usesCells : kind_.usesHouses;
  }
  bool allows(const Hop& hop) const {
    return allows(hop.partner) && (kind_.usesCells || !hop.rivalry.isCell());
  }
  ChainCost findCycleToBeat(Node source);
  void exploreFromTrue(Node source);
  void exploreFromFalse(Node source);
  static int mostLinksToBeat(ChainCost cost, int baseRating);
  bool areRivals(Node one, Node other) const;
  void startSearch();
  void visit(Node from, const Hop& hop, int links);
  void offerCycle(Node last, const Hop& hop);
  Path& trace(Node last, std::initializer_list<PathLink> end, bool isCycle);
  std::span<const PathLink> linksOf(const Path& path) const {
    return std::span(links_).subspan(path.first, path.size);
  }
  template <class Visitor>
  void forEachTarget(std::span<const PathLink> cycle, Visitor visit) const;
  Step makeStep(const Path& path, ChainCost cost) const;

  const LinkGraph& graph_;
  Implications& implications_;
  EasiestChains<Path> easiest_;
  Kind kind_{};
  std::uint32_t order_ = 0;
  std::array<bool, LinkGraph::kMostNodes> isVisited_;
  /// With one more, for what is thrown away.
  std::array<Visit, LinkGraph::kMostNodes + 1> visits_;
  std::array<Node, LinkGraph::kMostNodes + 1> queue_;
  std::size_t queued_ = 0;
  std::vector<PathLink> links_;
  BitRows scratch_;
};

}  // namespace sudoku
