#include "engine/logic/chains/simple_chains.hpp"

#include <utility>

namespace sudoku {

std::optional<Step> SimpleChains::findEasiest() {
  std::optional<Step> step;
  search(EasiestChains<Path>::Keep::One);
  easiest_.forEachKept([&](const Path& path, ChainCost cost, auto /*kept*/) { step = makeStep(path, cost); });
  return step;
}

void SimpleChains::findAll(Lemmas& lemmas) {
  search(EasiestChains<Path>::Keep::ForEachNode);
  easiest_.forEachKept([&](const Path& path, ChainCost cost, auto kept) {
    std::uint64_t identity = 0;
    std::size_t position = 0;
    for (const PathLink each : linksOf(path)) {
      // On this scale a cycle rests on all its groups, since it is read both ways.
      if (position > 0 && (each.claim.holds() || path.isCycle)) lemmas.premises.push_back({each.group});
      identity += identityOf(graph_.candidate(each.claim.node()), each.claim.holds(), position++);
    }
    for (const auto& each : kept) lemmas.eliminations.push_back(graph_.candidate(each.node));
    lemmas.close(cost.links(), identity,
                 lemmas.wantsProofs ? std::make_shared<const Step>(makeStep(path, cost)) : nullptr);
  });
}

void SimpleChains::search(EasiestChains<Path>::Keep keep) {
  constexpr std::array<Kind, 3> kKinds = {
      {{false, true, 65, 66, 0}, {true, false, 65, 0, 1}, {true, true, 70, 70, 2}}};
  easiest_.reset(graph_, keep);
  links_.clear();
  order_ = 0;
  if (implications_.refuted().empty()) return;
  scratch_.resize(1, graph_.size());
  for (const Kind& kind : kKinds) {
    kind_ = kind;
    if (!easiest_.isForEach() && easiest_.toBeat(0) < ChainCost(kind.cycleRating, 4, kind.rank)) continue;
    for (Node source = 0; source < graph_.size(); ++source) {
      exploreFromTrue(source);
      if (kind.forcingRating != 0 && !implications_.partnersOf(source).empty()) exploreFromFalse(source);
    }
  }
}

/// A cycle through two partners can eliminate only what both exclude.
ChainCost SimpleChains::findCycleToBeat(Node source) {
  ChainCost worst(0, 0);
  const BitRow targets = scratch_[0];
  for (const Implications::Partner partner : implications_.partnersOf(source)) {
    if (!allows(partner) || !implications_.excludedBy(source).meets(implications_.excludedBy(partner.node)))
      continue;
    if (!easiest_.isForEach()) return easiest_.toBeat(0);
    targets.assign(implications_.excludedBy(source));
    targets.intersect(implications_.excludedBy(partner.node));
    targets.forEach([&](Node target) { worst = std::max(worst, easiest_.toBeat(target)); });
  }
  return worst;
}

/// Breadth first, so each chain is the shortest to its end.
void SimpleChains::exploreFromTrue(Node source) {
  const bool mayRefute = kind_.forcingRating != 0 && implications_.refuted().contains(source);
  const int longestChain = mayRefute ? mostLinksToBeat(easiest_.toBeat(source), kind_.forcingRating) : 0;
  const int longestCycle = mostLinksToBeat(findCycleToBeat(source), kind_.cycleRating);
  if (longestChain < 4 && longestCycle < 4) return;

  startSearch();
  visit(source, {source, {}, {source, {}}}, 1);
  std::optional<Node> refuter;
  int longest = std::max(longestChain, longestCycle);
  for (std::size_t next = 0; next < queued_ && visits_[queue_[next]].links < longest; ++next) {
    const Node node = queue_[next];
    const int links = visits_[node].links;
    if (links < longestChain && !refuter && areRivals(node, source)) {
      refuter = node;
      longest = longestCycle;
    }
    const bool goesOn = links + 2 < longest;
    for (const Hop& hop :
         goesOn || links < longestCycle ? implications_.hopsFrom(node) : std::span<const Hop>()) {
      if (hop.partner.node == source && links < longestCycle && allows(hop)) offerCycle(node, hop);
      if (goesOn && allows(hop)) visit(node, hop, links + 2);
    }
  }
  if (!refuter) return;
  trace(*refuter, {{{source, false}, {}}}, false);
  easiest_.offer(source, {kind_.forcingRating, visits_[*refuter].links + 1, kind_.rank, order_++});
}

void SimpleChains::exploreFromFalse(Node source) {
  bool mayHold = true;
  graph_.forEachCellMate(source, [&](Node mate) { mayHold &= implications_.refuted().contains(mate); });
  if (!mayHold) return;

  const int longest = mostLinksToBeat(easiest_.toBeat(Claim(source, true)), kind_.forcingRating);
  startSearch();
  for (const Implications::Partner partner : implications_.partnersOf(source)) {
    if (allows(partner)) visit(source, {source, {}, partner}, 2);
  }
  for (std::size_t next = 0; next < queued_ && visits_[queue_[next]].links + 2 <= longest; ++next) {
    const Node node = queue_[next];
    const int links = visits_[node].links + 2;
    for (const Hop& hop : implications_.hopsFrom(node)) {
      if (!allows(hop)) continue;
      if (hop.partner.node == source) {
        trace(node, {{{hop.rival, false}, hop.rivalry}, {{source, true}, hop.partner.group}}, false);
        return easiest_.offer(Claim(source, true), {kind_.forcingRating, links, kind_.rank, order_++});
      }
      visit(node, hop, links);
    }
  }
}

/// The most links with which a new chain of the current kind is easier than `cost`. It loses a tie, and every
/// chain has an even number of links.
int SimpleChains::mostLinksToBeat(ChainCost cost, int baseRating) {
  if (cost == ChainCost()) return 2 * LinkGraph::kMostNodes;
  if (cost.rating() < baseRating) return 0;
  // As many as give the same rating, or all of those that give a lower one.
  const int alike = std::min(ChainCost::mostLinksFor(cost.rating() - baseRating), cost.links() - 2);
  return cost.rating() > baseRating ? std::max(alike, ChainCost::mostLinksFor(cost.rating() - baseRating - 1))
                                    : alike;
}

bool SimpleChains::areRivals(Node one, Node other) const {
  const Candidate first = graph_.candidate(one);
  const Candidate second = graph_.candidate(other);
  return first.digit == second.digit ? graph_.map().peers(first.cell).contains(second.cell)
                                     : kind_.usesCells && first.cell == second.cell;
}

void SimpleChains::startSearch() {
  queued_ = 0;
  std::fill_n(isVisited_.begin(), graph_.size(), false);
}

/// Queues the end of the hop unless it has been visited. That is hard to predict, so it takes no branch.
inline void SimpleChains::visit(Node from, const Hop& hop, int links) {
  const Node node = hop.partner.node;
  const bool isNew = !std::exchange(isVisited_[node], true);
  visits_[isNew ? node : LinkGraph::kMostNodes] = {hop, from, static_cast<std::uint16_t>(links)};
  queue_[queued_] = node;
  queued_ += isNew ? 1 : 0;
}

/// What sees a digit both in a true link and in a false one sees it either way.
template <class Visitor>
void SimpleChains::forEachTarget(std::span<const PathLink> cycle, Visitor visit) const {
  std::array<PerDigit<CellSet>, 2> seeing{};
  CellSet cells;
  DigitSet digits;
  for (const PathLink each : cycle) {
    const auto [cell, digit] = graph_.candidate(each.claim.node());
    cells.insert(cell);
    digits |= DigitSet::of(digit);
    seeing[each.claim.holds() ? 1 : 0][digit] |= graph_.map().peers(cell);
  }
  for (const Digit digit : digits) {
    for (const Cell cell : (seeing[0][digit] & seeing[1][digit] & graph_.state().open()) - cells) {
      if (graph_.state().has({cell, digit})) visit(graph_.node({cell, digit}));
    }
  }
}

void SimpleChains::offerCycle(Node last, const Hop& hop) {
  const ChainCost cost(kind_.cycleRating, visits_[last].links + 1, kind_.rank, order_);
  if (cost.links() < 4 || (!easiest_.isForEach() && cost >= easiest_.toBeat(0))) return;
  for (Node node = last; visits_[node].links > 1; node = visits_[node].from) {
    if (visits_[node].hop.rival == hop.rival) return;
  }
  ++order_;
  const Path& path =
      trace(last, {{{hop.rival, false}, hop.rivalry}, {{hop.partner.node, true}, hop.partner.group}}, true);
  forEachTarget(linksOf(path), [&](Node target) { easiest_.offer(target, cost); });
}

/// Adds the chain from the assumption to `last`, and on over `end`.
SimpleChains::Path& SimpleChains::trace(Node last, std::initializer_list<PathLink> end, bool isCycle) {
  const std::size_t first = links_.size();
  links_.resize(first + visits_[last].links);
  std::size_t at = links_.size();
  for (Node node = last; at > first; node = visits_[node].from) {
    const Hop& hop = visits_[node].hop;
    links_[--at] = {{node, true}, hop.partner.group};
    if (at > first) links_[--at] = {{hop.rival, false}, hop.rivalry};
  }
  links_.insert(links_.end(), end);
  return easiest_.add() = {first, links_.size() - first, isCycle};
}

Step SimpleChains::makeStep(const Path& path, ChainCost cost) const {
  Step step{path.isCycle ? Technique::Cycle : Technique::ForcingChain, cost.rating()};
  Chain& chain = step.chains.emplace_back();
  chain.reserve(path.size);
  for (const PathLink each : linksOf(path)) {
    Link& link = chain.emplace_back(Link{graph_.candidate(each.claim.node()), each.claim.holds()});
    if (chain.size() > 1) link.causes = {static_cast<int>(chain.size()) - 2};
  }
  if (path.isCycle) {
    forEachTarget(linksOf(path), [&](Node target) { conclude(step, {graph_.candidate(target), false}); });
  } else {
    conclude(step, chain.back());
  }
  return step;
}

}  // namespace sudoku
