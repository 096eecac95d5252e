#include "engine/constraints/pair_pruners.hpp"

#include <algorithm>

#include "engine/constraints/search_state.hpp"

namespace sudoku {
namespace {

PairTable reversed(const PairTable& table) {
  PairTable other{};
  for (const Digit first : kDigits) {
    for (const Digit second : table[first]) other[second] |= DigitSet::of(first);
  }
  return other;
}

/// The partners of any set of digits, from two tables that are small enough to be built for each puzzle.
class Partners {
 public:
  explicit Partners(const PairTable& table) {
    for (unsigned bits = 1; bits < low_.size(); ++bits)
      low_[bits] = low_[bits & (bits - 1)] | table[DigitSet::fromBits(bits).lowest()];
    for (unsigned bits = 1; bits < high_.size(); ++bits)
      high_[bits] = high_[bits & (bits - 1)] | table[DigitSet::fromBits(bits << 5).lowest()];
  }

  DigitSet of(DigitSet digits) const { return low_[digits.bits() & 31] | high_[digits.bits() >> 5]; }

 private:
  std::array<DigitSet, 32> low_{};
  std::array<DigitSet, 16> high_{};
};

class PairPruner final : public Pruner {
 public:
  PairPruner(const Relation& relation, const Constraints& constraints)
      : commonPeers_(constraints.commonPeers({relation.cells.first, relation.cells.second})),
        forward_(relation.table),
        backward_(reversed(relation.table)),
        cells_(relation.cells) {}

  CellSet scope() const override { return {cells_.first, cells_.second}; }

  bool prune(SearchState& state) const override {
    const DigitSet second = state[cells_.second] & forward_.of(state[cells_.first]);
    const DigitSet first = state[cells_.first] & backward_.of(second);
    if (!state.keep(cells_.first, first) || !state.keep(cells_.second, second)) return false;

    // A digit that every pair holds, as the 2 of 1-2 and 2-3, leaves the cells that see both.
    constexpr int kMostDigits = 4;
    if ((first | second).size() > kMostDigits) return true;
    for (const Digit digit : first& second) {
      if (!forward_.of(first - digit).meets(second - digit) && !state.remove(commonPeers_, digit))
        return false;
    }
    return true;
  }

 private:
  CellSet commonPeers_;
  Partners forward_;
  Partners backward_;
  CellPair cells_;
};

class LinkedPairsPruner final : public Pruner {
 public:
  LinkedPairsPruner(const Relation& one, const Relation& other) : one_(one), other_(other) {}

  CellSet scope() const override { return {one_.cells.first, one_.cells.second, other_.cells.second}; }

  bool prune(SearchState& state) const override {
    const auto [middle, left] = one_.cells;
    const Cell right = other_.cells.second;
    DigitSet forMiddle;
    DigitSet forLeft;
    DigitSet forRight;
    for (const Digit digit : state[middle]) {
      DigitSet inLeft = state[left] & one_.table[digit];
      DigitSet inRight = state[right] & other_.table[digit];
      if (!inLeft.hasSeveral()) inRight -= inLeft;
      if (!inRight.hasSeveral()) inLeft -= inRight;
      if (inLeft.empty() || inRight.empty()) continue;
      forMiddle |= DigitSet::of(digit);
      forLeft |= inLeft;
      forRight |= inRight;
    }
    return state.keep(middle, forMiddle) && state.keep(left, forLeft) && state.keep(right, forRight);
  }

 private:
  Relation one_;
  Relation other_;
};

}  // namespace

Relation turned(const Relation& relation) {
  return {{relation.cells.second, relation.cells.first}, reversed(relation.table)};
}

std::unique_ptr<Pruner> makeLinkedPairsPruner(const Relation& one, const Relation& other) {
  return std::make_unique<LinkedPairsPruner>(one, other);
}

Constraints::Pruners makePairPruners(std::span<const Sourced<Relation>> stated,
                                     const Constraints& constraints) {
  std::vector<Relation> relations;
  relations.reserve(stated.size());
  for (const auto& [relation, source] : stated) {
    relations.push_back(relation.cells.second < relation.cells.first ? turned(relation) : relation);
  }
  const auto keyOf = [](const Relation& each) {
    return each.cells.first.index() << 8 | each.cells.second.index();
  };
  std::ranges::sort(relations, {}, keyOf);

  Constraints::Pruners pruners;
  for (auto next = relations.begin(); next != relations.end();) {
    Relation all = *next;
    const bool differ = constraints.peers(all.cells.first).contains(all.cells.second);
    for (; next != relations.end() && keyOf(*next) == keyOf(all); ++next) {
      for (const Digit digit : kDigits)
        all.table[digit] &= differ ? next->table[digit] - digit : next->table[digit];
    }
    pruners.push_back(std::make_unique<PairPruner>(all, constraints));
  }
  return pruners;
}

}  // namespace sudoku
