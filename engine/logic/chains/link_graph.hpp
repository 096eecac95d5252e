#pragma once

#include <span>

#include "engine/logic/chains/groups.hpp"

namespace sudoku {

/// The undecided candidates of a position, numbered in reading order.
class LinkGraph {
 public:
  using Node = std::uint16_t;
  static constexpr std::size_t kMostNodes = std::size_t{9} * kCellCount;

  explicit LinkGraph(const GroupState& state) : state_(state) { reset(state); }
  /// Every single must have been followed up.
  void reset(const GroupState& state);

  const GroupState& state() const { return state_; }
  const HouseMap& map() const { return state_.map(); }

  Node size() const { return size_; }
  Candidate candidate(Node node) const { return candidates_[node]; }
  Node node(Candidate candidate) const { return member(Group(candidate.cell), candidate.digit); }
  Node member(Group group, Digit place) const { return members_[group.index()][place - 1]; }
  /// Those with `size` members, from 2 to 9.
  std::span<const Group> groupsOfSize(int size) const { return {groups_[size].data(), groupCounts_[size]}; }

  template <class Visit>
  void forEachMember(Group group, Visit visit) const {
    for (const Digit place : state_[group]) visit(member(group, place));
  }
  /// The other candidates of its cell.
  template <class Visit>
  void forEachCellMate(Node node, Visit visit) const {
    const auto [cell, digit] = candidate(node);
    for (const Digit other : state_[cell] - digit) visit(member(Group(cell), other));
  }

 private:
  GroupState state_;
  Node size_ = 0;
  std::array<Candidate, kMostNodes> candidates_;
  std::array<std::array<Node, 9>, Group::kMost> members_;
  std::array<std::array<Group, Group::kMost>, 10> groups_;
  std::array<std::size_t, 10> groupCounts_{};
};

/// That a node is true, or that it is false.
class Claim {
 public:
  Claim() = default;
  constexpr Claim(LinkGraph::Node node, bool holds)
      : index_(static_cast<std::uint16_t>(2 * node + (holds ? 1 : 0))) {}

  constexpr LinkGraph::Node node() const { return index_ / 2; }
  constexpr bool holds() const { return index_ % 2 != 0; }
  constexpr std::size_t index() const { return index_; }
  constexpr Claim opposite() const { return {node(), !holds()}; }
  constexpr bool operator==(const Claim&) const = default;

 private:
  std::uint16_t index_;
};

}  // namespace sudoku
