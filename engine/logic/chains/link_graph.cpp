#include "engine/logic/chains/link_graph.hpp"

namespace sudoku {

void LinkGraph::reset(const Marks& marks) {
  marks_ = marks;
  Node count = 0;
  for (const Cell cell : marks.open()) {
    for (const Digit digit : marks[cell].hasSeveral() ? marks[cell] : DigitSet()) {
      candidates_[count] = {cell, digit};
      forEachGroup(map(), {cell, digit},
                   [&](Group group, DigitSet place) { members_[group.index()][place.lowest() - 1] = count; });
      ++count;
    }
  }
  size_ = count;
  groupCounts_ = {};
  for (std::size_t index = 0, end = marks.groupCount(); index < end; ++index) {
    const int size = marks[Group(index)].size();
    groups_[size][groupCounts_[size]++] = Group(index);
  }
}

}  // namespace sudoku
