#include "engine/logic/chains/link_graph.hpp"

#include <utility>

namespace sudoku {

LinkGraph::LinkGraph(const Position& position) {
  const HouseMap& map = position.map();
  constexpr std::size_t kTypicalNodes = 256;
  candidates_.reserve(kTypicalNodes);
  houses_.reserve(2 * kTypicalNodes);
  members_.reserve(2 * kTypicalNodes, 4 * kTypicalNodes);
  groupsOf_.reserve(kTypicalNodes, 4 * kTypicalNodes);
  rivals_.reserve(kTypicalNodes, 12 * kTypicalNodes);

  PerCell<PerDigit<Node>> nodeAt;
  PerCell<Group> cellGroups;
  for (const Cell cell : position.open()) {
    cellGroups[cell] = groupCount();
    for (const Digit digit : position[cell]) {
      members_.add(nodeAt[cell][digit] = size());
      candidates_.push_back({cell, digit});
    }
    members_.close();
    houses_.emplace_back();
  }

  std::vector<PerDigit<Group>> houseGroups(map.size());
  for (HouseId house = 0; house < map.size(); ++house) {
    for (const Digit digit : kDigits) {
      const CellSet places = position.places(digit) & map.cellsOf(house);
      if (places.empty()) continue;
      houseGroups[house][digit] = groupCount();
      for (const Cell cell : places) members_.add(nodeAt[cell][digit]);
      members_.close();
      houses_.emplace_back(house);
    }
  }

  // For each node, the last one that has listed it as a rival.
  std::vector<Node> listedBy(size(), size());
  for (Node node = 0; node < size(); ++node) {
    const auto [cell, digit] = candidates_[node];
    groupsOf_.add(cellGroups[cell]);
    for (const HouseId house : map.housesOf(cell)) groupsOf_.add(houseGroups[house][digit]);
    groupsOf_.close();

    listedBy[node] = node;
    for (const Group group : groupsOf_[node]) {
      for (const Node rival : members_[group]) {
        if (std::exchange(listedBy[rival], node) != node) rivals_.add(rival);
      }
    }
    rivals_.close();
  }
}

}  // namespace sudoku
