#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/logic/chains/link_graph.hpp"

namespace sudoku {

/// That a node of a `LinkGraph` is true, or that it is false.
class Claim {
 public:
  constexpr Claim() = default;
  constexpr Claim(LinkGraph::Node node, bool holds)
      : index_(static_cast<std::uint16_t>(2 * node + (holds ? 1 : 0))) {}

  constexpr LinkGraph::Node node() const { return index_ / 2; }
  constexpr bool holds() const { return index_ % 2 != 0; }
  constexpr std::size_t index() const { return index_; }
  constexpr Claim opposite() const { return {node(), !holds()}; }
  constexpr bool operator==(const Claim&) const = default;

 private:
  std::uint16_t index_ = 0;
};

/// Follows assumptions to all that they imply by singles, and remembers why.
class Consequences {
 public:
  struct Reach {
    /// Without it, only the digit of the assumption is looked at.
    bool usesCells;
    /// A group also decides its last member when several others became false on the way.
    bool isDynamic;
  };

  Consequences(const LinkGraph& graph, Reach reach);

  /// Works out what follows from `assumption`, which the functions below need. It stops at a contradiction,
  /// and returns the node that is then both true and false.
  std::optional<LinkGraph::Node> follow(Claim assumption);

  /// In the order in which they were found.
  std::span<const Claim> implied(Claim assumption) const {
    return {&order_[rowOf(assumption)], counts_[assumption.index()]};
  }

  /// The links on the longest way from the assumption to `claim`; 0 if it does not follow.
  int depth(Claim assumption, Claim claim) const { return entries_[rowOf(assumption) + claim.index()].depth; }

  /// The number of claims that the proof of `claim` needs, itself included.
  int countLinks(Claim assumption, Claim claim);
  Chain chainTo(Claim assumption, Claim claim);

 private:
  struct Entry {
    /// For a false node, the true one that excludes it. For a true one, the group in which it is the last.
    std::uint16_t cause;
    std::uint16_t depth;
  };

  std::size_t rowOf(Claim assumption) const { return rows_[assumption.index()]; }
  template <class Use>
  void forEachCause(Claim assumption, Claim claim, Use use) const;
  void collect(Claim assumption, Claim claim);

  const LinkGraph& graph_;
  Reach reach_;
  std::size_t claimCount_;
  /// One row of `claimCount_` for each assumption that has been followed.
  std::vector<Entry> entries_;
  std::vector<Claim> order_;
  std::vector<std::size_t> rows_;
  std::vector<std::size_t> counts_;

  /// For each group, how many members are not yet false, and the exclusive or of their numbers.
  struct Remainder {
    std::uint16_t count;
    std::uint16_t mix;
    std::uint16_t depth;
  };
  std::vector<Remainder> fullGroups_;
  std::vector<Remainder> groups_;

  std::vector<Claim> proof_;
  std::vector<int> placeInProof_;
};

}  // namespace sudoku
