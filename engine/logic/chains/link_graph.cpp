#include "engine/logic/chains/link_graph.hpp"

namespace sudoku {

void LinkGraph::reset(const GroupState& state) {
  state_ = state;
  Node count = 0;
  for (const Cell cell : state.open()) {
    for (const Digit digit : state[cell].hasSeveral() ? state[cell] : DigitSet()) {
      candidates_[count] = {cell, digit};
      forEachGroup(map(), {cell, digit},
                   [&](Group group, DigitSet place) { members_[group.index()][place.lowest() - 1] = count; });
      ++count;
    }
  }
  size_ = count;
  groupCounts_ = {};
  for (std::size_t index = 0, end = state.groupCount(); index < end; ++index) {
    const int size = state[Group(index)].size();
    groups_[size][groupCounts_[size]++] = Group(index);
  }
}

}  // namespace sudoku
