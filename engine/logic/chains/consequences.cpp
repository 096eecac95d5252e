#include "engine/logic/chains/consequences.hpp"

#include "engine/solver/lanes/kernel.hpp"

namespace sudoku {

void Consequences::listFalse(const LinkGraph& graph, std::vector<Candidate>& found) {
  scratch_.resize(2, size_);
  const BitRow all = scratch_[0];
  const BitRow common = scratch_[1];
  all.assign(refuted());
  for (int size = 2; size <= 9; ++size) {
    for (const Group group : graph.groupsOfSize(size)) {
      if (findCommon(graph, group, common)) all.unite(common);
    }
  }
  all.forEach([&](LinkGraph::Node node) {
    if (node < size_) found.push_back(graph.candidate(node));
  });
}

void tryAllCandidates(const LinkGraph& graph, Consequences& consequences) {
  std::array<std::uint16_t, 9 * Group::kMost> members;
  Trials trials{.candidates = graph.size(), .members = members.data()};
  std::size_t count = 0;
  for (int size = 2; size <= 9; ++size) {
    trials.groupsOfSize[size] = graph.groupsOfSize(size).size();
    for (const Group group : graph.groupsOfSize(size))
      graph.forEachMember(group, [&](LinkGraph::Node node) { members[count++] = node; });
  }
  consequences.resize(graph);
  activeKernel().tryAll(trials, consequences.rows());
}

}  // namespace sudoku
