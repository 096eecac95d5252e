#pragma once

#include "engine/logic/chains/lemmas.hpp"

namespace sudoku {

/// Locked candidates, hidden pairs, naked pairs and X-Wings inside a chain. The chain starts from a position
/// that has none, so only the groups that have become small on the way need a look.
class InnerPatterns {
 public:
  void clear() {
    count_ = 0;
    seen_ = {};
  }
  /// For a group that has just lost a member.
  void notice(const HouseMap& map, Group group, int size) {
    shrunk_[count_] = group;
    count_ += size >= 2 && size <= map.widestOverlap() ? 1 : 0;
  }

  /// Adds every step of the first of the four techniques that has any. Every single must have been followed
  /// up.
  bool find(const GroupState& state, Lemmas& lemmas);

 private:
  /// A pattern, by the groups in which it lies.
  struct Find {
    /// That of Sudoku Explainer's search.
    int order;
    Group one;
    Group other;
    const HouseMap::Overlap* overlap = nullptr;
  };

  void lookForLock(const GroupState& state, Group group);
  void lookForHiddenPair(const GroupState& state, Group group);
  void lookForNakedPair(const GroupState& state, Group group);
  void lookForXWing(const GroupState& state, Group group);
  static void addLemma(const GroupState& state, Technique technique, const Find& find, Lemmas& lemmas);

  std::array<Group, 7 * Group::kMost + 1> shrunk_;
  std::size_t count_ = 0;
  /// How many of them each technique has looked at.
  std::array<std::size_t, 4> seen_{};
  std::vector<Find> finds_;
};

}  // namespace sudoku
