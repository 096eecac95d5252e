#pragma once

#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

#include "engine/logic/position.hpp"

namespace sudoku {

/// Lists of short lists, in one block of memory.
template <class Item>
class Lists {
 public:
  void add(Item item) { items_.push_back(item); }
  /// Ends the list to which `add` has been adding.
  void close() { ends_.push_back(static_cast<std::uint32_t>(items_.size())); }
  void reserve(std::size_t lists, std::size_t items) {
    ends_.reserve(lists + 1);
    items_.reserve(items);
  }

  std::size_t size() const { return ends_.size() - 1; }
  std::span<const Item> operator[](std::size_t list) const {
    return {items_.data() + ends_[list], items_.data() + ends_[list + 1]};
  }

 private:
  std::vector<Item> items_;
  std::vector<std::uint32_t> ends_{0};
};

/// The candidates of a position as numbered nodes, in groups of which exactly one is true: the digits of a
/// cell, and the places of a digit in a house.
class LinkGraph {
 public:
  using Node = std::uint16_t;
  using Group = std::uint16_t;

  explicit LinkGraph(const Position& position);

  Node size() const { return static_cast<Node>(candidates_.size()); }
  Candidate candidate(Node node) const { return candidates_[node]; }

  Group groupCount() const { return static_cast<Group>(members_.size()); }
  std::span<const Node> members(Group group) const { return members_[group]; }
  /// None for the group of a cell.
  std::optional<HouseId> houseOf(Group group) const { return houses_[group]; }
  /// The node's groups, the first of which is its cell's.
  std::span<const Group> groupsOf(Node node, bool withCell = true) const {
    return groupsOf_[node].subspan(withCell ? 0 : 1);
  }
  /// The nodes that are false if `node` is true, those of its cell first.
  std::span<const Node> rivalsOf(Node node, bool withCell = true) const {
    return rivals_[node].subspan(withCell ? 0 : members(groupsOf_[node][0]).size() - 1);
  }

 private:
  std::vector<Candidate> candidates_;
  Lists<Node> members_;
  std::vector<std::optional<HouseId>> houses_;
  Lists<Group> groupsOf_;
  Lists<Node> rivals_;
};

/// How chains compare: the lesser is the easier.
struct ChainCost {
  int rating = 1000;
  int links = 0;
  /// Between equals of different kinds.
  int rank = 0;

  /// A chain rates a tenth above `base` for each of 4, 6, 8, 12, 16, 24... that its links, less two, exceed.
  static ChainCost of(int base, int links, int rank = 0) {
    for (int bound = 4, step = 0; links - 2 > bound; ++step, ++base)
      bound = step % 2 == 0 ? bound * 3 / 2 : bound * 4 / 3;
    return {base, links, rank};
  }

  bool operator<(const ChainCost& other) const {
    return std::tie(rating, links, rank) < std::tie(other.rating, other.links, other.rank);
  }
};

/// Makes the step place the link's candidate, or eliminate it.
inline void conclude(Step& step, const Link& link) {
  if (link.holds) {
    step.placement = link.candidate;
  } else {
    step.eliminations[link.candidate.digit].insert(link.candidate.cell);
  }
}

}  // namespace sudoku
