#include "engine/logic/chains/implications.hpp"

namespace sudoku {

void Implications::link(const LinkGraph& graph) {
  graph_ = &graph;
  isComplete_ = false;
  std::fill_n(partnerCounts_.begin(), graph.size(), 0);
  std::fill_n(hopSpans_.begin(), graph.size(), std::span<const Hop>());
  std::fill_n(paired_.begin(), graph.state().groupCount(), DigitSet());
  for (const Group group : graph.groupsOfSize(2)) {
    const DigitSet places = graph.state()[group];
    if (places.empty()) __builtin_unreachable();  // or GCC warns of a place that there is not
    const Node one = graph.member(group, places.lowest());
    const Node other = graph.member(group, places.highest());
    addPartner(one, {other, group});
    addPartner(other, {one, group});
  }

  pairedNodes_.clear();
  members_.reset(graph.state().groupCount() + 1, graph.size());
  std::size_t mostHops = 1;
  for (Node node = 0; node < graph.size(); ++node) {
    const bool isPaired = partnerCounts_[node] != 0;
    if (isPaired) pairedNodes_.push_back(node);
    forEachGroup(graph.map(), graph.candidate(node), [&](Group group, DigitSet place) {
      members_[group.index()].insert(node);
      paired_[group.index()] |= isPaired ? place : DigitSet();
      mostHops += std::size_t{8} * partnerCounts_[node];
    });
  }
  if (hops_.size() < mostHops) hops_.resize(mostHops);
  hopCount_ = 0;

  consequences_.resize(graph);
  for (const Node node : pairedNodes_) excludeRivals(node);
}

void Implications::reset(const LinkGraph& graph) {
  link(graph);
  const BitRow reach = members_[graph.state().groupCount()];
  for (bool hasGrown = true; hasGrown; std::ranges::reverse(pairedNodes_)) {
    hasGrown = false;
    for (const Node node : pairedNodes_) {
      reach.assign(excludedBy(node));
      for (const Hop& hop : hopsFrom(node)) reach.unite(excludedBy(hop.partner.node));
      hasGrown |= !excludedBy(node).contains(reach);
      excludedBy(node).assign(reach);
    }
  }

  // Such chains hold backwards too, so a node that refutes itself is excluded by both of some two partners.
  refuted().fill(false);
  for (const Group group : graph.groupsOfSize(2)) {
    consequences_.findCommon(graph, group, reach);
    refuted().unite(reach);
  }
}

BitRow Implications::findRefutedWithin(const LinkGraph& graph, int links) {
  link(graph);
  // The chain is cut at its middle pair, from which half of its other hops lead each way.
  const int hops = links / 2 - 2;
  nearer_.resize(graph.size() + std::size_t{1}, graph.size());
  bool hasGrown = true;
  for (int done = 0; done < hops && hasGrown; done += 2) {
    hasGrown = false;
    for (const Node node : pairedNodes_) nearer_[node].assign(excludedBy(node));
    for (const Node node : pairedNodes_) {
      for (const Hop& hop : hopsFrom(node)) excludedBy(node).unite(nearer_[hop.partner.node]);
      hasGrown |= !nearer_[node].contains(excludedBy(node));
    }
  }
  refuted().fill(false);
  const BitRow both = nearer_[graph.size()];
  for (const Node node : pairedNodes_) {
    for (const Partner partner : partnersOf(node)) {
      both.assign(hops % 2 == 0 ? excludedBy(node) : nearer_[node]);
      both.intersect(excludedBy(partner.node));
      refuted().unite(both);
    }
  }
  return refuted();
}

Consequences& Implications::consequences() {
  for (Node node = 0; node < graph_->size() && !isComplete_; ++node) {
    if (partnerCounts_[node] != 0) continue;
    excludeRivals(node);
    for (const Hop& hop : hopsFrom(node)) excludedBy(node).unite(excludedBy(hop.partner.node));
  }
  isComplete_ = true;
  return consequences_;
}

void Implications::addPartner(Node node, Partner partner) {
  // The groups come with the boxes before the lines, and a pair in both counts as one of the box.
  if (std::ranges::count(partnersOf(node), partner.node, &Partner::node) != 0 ||
      partnerCounts_[node] == kMostPartners)
    return;
  std::array<Partner, kMostPartners>& partners = partners_[node];
  std::size_t at = partnerCounts_[node]++;
  // A row goes before a column, though its number is higher.
  const auto kindOf = [&](Group group) { return graph_->map().houses()[group.house()].kind; };
  if (at > 0 && !partner.group.isCell() && !partners[at - 1].group.isCell() &&
      kindOf(partner.group) == HouseMap::Kind::Row &&
      kindOf(partners[at - 1].group) == HouseMap::Kind::Column) {
    partners[at] = partners[at - 1];
    --at;
  }
  partners[at] = partner;
}

void Implications::listHops(Node node) {
  Hop* const first = &hops_[hopCount_];
  Hop* next = first;
  const Candidate candidate = graph_->candidate(node);
  CellSet seen;
  const auto addHops = [&](Group group, DigitSet places) {
    for (const Digit place : places) {
      const Node rival = graph_->member(group, place);
      if (!group.isCell() && seen.contains(graph_->candidate(rival).cell)) continue;
      for (const Partner partner : partnersOf(rival)) {
        *next = {rival, group, partner};
        next += partner.node != node ? 1 : 0;
      }
    }
  };
  addHops(Group(candidate.cell), paired_[candidate.cell.index()] - candidate.digit);
  for (const HouseMap::HousePlace where : graph_->map().housesOf(candidate.cell)) {
    const Group group(where.house, candidate.digit);
    addHops(group, paired_[group.index()] - where.place);
    seen |= graph_->map().cellsOf(where.house);
  }
  hopSpans_[node] = {first, next};
  hopCount_ += next - first;
}

void Implications::excludeRivals(Node node) {
  const BitRow excluded = excludedBy(node);
  excluded.fill(false);
  forEachGroup(graph_->map(), graph_->candidate(node),
               [&](Group group, DigitSet /*place*/) { excluded.unite(members_[group.index()]); });
  excluded.erase(node);
}

}  // namespace sudoku
