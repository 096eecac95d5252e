#include "engine/logic/chains/simple_chains.hpp"

#include <utility>

namespace sudoku {

std::optional<Step> SimpleChains::findEasiest() {
  std::optional<Step> step;
  search(Contest<Path>::Prizes::One);
  contest_.close([&](const Path& path, ChainCost cost, auto /*winners*/) { step = makeStep(path, cost); });
  return step;
}

void SimpleChains::findAll(Lemmas& lemmas) {
  search(Contest<Path>::Prizes::ForEachNode);
  contest_.close([&](const Path& path, ChainCost cost, auto winners) {
    std::uint64_t identity = 0;
    std::size_t position = 0;
    for (const Turn turn : turnsOf(path)) {
      // On this scale a cycle rests on all its groups, since it is read both ways.
      if (position > 0 && (turn.claim.holds() || path.isCycle)) lemmas.premises.push_back({turn.group});
      identity += identityOf(graph_.candidate(turn.claim.node()), turn.claim.holds(), position++);
    }
    for (const auto& winner : winners) lemmas.eliminations.push_back(graph_.candidate(winner.node));
    lemmas.close(cost.links(), identity,
                 lemmas.wantsProofs ? std::make_shared<const Step>(makeStep(path, cost)) : nullptr);
  });
}

void SimpleChains::search(Contest<Path>::Prizes prizes) {
  constexpr std::array<Kind, 3> kKinds = {
      {{false, true, 65, 66, 0}, {true, false, 65, 0, 1}, {true, true, 70, 70, 2}}};
  contest_.open(graph_, prizes);
  turns_.clear();
  order_ = 0;
  if (implications_.refuted().empty()) return;
  scratch_.resize(1, graph_.size());
  for (const Kind& kind : kKinds) {
    kind_ = kind;
    if (!contest_.isForEach() && contest_.toBeat(0) < ChainCost(kind.cycleRating, 4, kind.rank)) continue;
    for (Node source = 0; source < graph_.size(); ++source) {
      exploreFromTrue(source);
      if (kind.forcingRating != 0 && !implications_.partnersOf(source).empty()) exploreFromFalse(source);
    }
  }
}

/// A cycle through two partners can eliminate only what both exclude.
ChainCost SimpleChains::findCycleToBeat(Node source) {
  ChainCost worst(0, 0);
  const BitRow victims = scratch_[0];
  for (const Implications::Partner partner : implications_.partnersOf(source)) {
    if (!allows(partner) || !implications_.excludedBy(source).meets(implications_.excludedBy(partner.node)))
      continue;
    if (!contest_.isForEach()) return contest_.toBeat(0);
    victims.assign(implications_.excludedBy(source));
    victims.intersect(implications_.excludedBy(partner.node));
    victims.forEach([&](Node victim) { worst = std::max(worst, contest_.toBeat(victim)); });
  }
  return worst;
}

/// Breadth first, so each chain is the shortest to its end.
void SimpleChains::exploreFromTrue(Node source) {
  const bool mayRefute = kind_.forcingRating != 0 && implications_.refuted().contains(source);
  const int longestChain = mayRefute ? mostLinksToBeat(contest_.toBeat(source), kind_.forcingRating) : 0;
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
  contest_.offer(source, {kind_.forcingRating, visits_[*refuter].links + 1, kind_.rank, order_++});
}

void SimpleChains::exploreFromFalse(Node source) {
  bool mayHold = true;
  graph_.forEachMate(source, [&](Node mate) { mayHold &= implications_.refuted().contains(mate); });
  if (!mayHold) return;

  const int longest = mostLinksToBeat(contest_.toBeat(Claim(source, true)), kind_.forcingRating);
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
        return contest_.offer(Claim(source, true), {kind_.forcingRating, links, kind_.rank, order_++});
      }
      visit(node, hop, links);
    }
  }
}

/// Of a chain of the current kind, which comes after all that have been offered. They all have an even
/// number.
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

/// Unless it has been. That is hard to predict, so it takes no branch.
inline void SimpleChains::visit(Node from, const Hop& hop, int links) {
  const Node node = hop.partner.node;
  const bool isNew = !std::exchange(isVisited_[node], true);
  visits_[isNew ? node : LinkGraph::kMostNodes] = {hop, from, static_cast<std::uint16_t>(links)};
  queue_[queued_] = node;
  queued_ += isNew ? 1 : 0;
}

/// What sees a digit both in a true link and in a false one sees it either way.
template <class Visitor>
void SimpleChains::forEachVictim(std::span<const Turn> cycle, Visitor visit) const {
  std::array<PerDigit<CellSet>, 2> seeing{};
  CellSet cells;
  DigitSet digits;
  for (const Turn turn : cycle) {
    const auto [cell, digit] = graph_.candidate(turn.claim.node());
    cells.insert(cell);
    digits |= DigitSet::of(digit);
    seeing[turn.claim.holds() ? 1 : 0][digit] |= graph_.map().peers(cell);
  }
  for (const Digit digit : digits) {
    for (const Cell cell : (seeing[0][digit] & seeing[1][digit] & graph_.state().open()) - cells) {
      if (graph_.state().has({cell, digit})) visit(graph_.node({cell, digit}));
    }
  }
}

void SimpleChains::offerCycle(Node last, const Hop& hop) {
  const ChainCost cost(kind_.cycleRating, visits_[last].links + 1, kind_.rank, order_);
  if (cost.links() < 4 || (!contest_.isForEach() && cost >= contest_.toBeat(0))) return;
  for (Node node = last; visits_[node].links > 1; node = visits_[node].from) {
    if (visits_[node].hop.rival == hop.rival) return;
  }
  ++order_;
  const Path& path =
      trace(last, {{{hop.rival, false}, hop.rivalry}, {{hop.partner.node, true}, hop.partner.group}}, true);
  forEachVictim(turnsOf(path), [&](Node victim) { contest_.offer(victim, cost); });
}

/// Enters the chain from the assumption to `last`, and on over `end`.
SimpleChains::Path& SimpleChains::trace(Node last, std::initializer_list<Turn> end, bool isCycle) {
  const std::size_t first = turns_.size();
  turns_.resize(first + visits_[last].links);
  std::size_t at = turns_.size();
  for (Node node = last; at > first; node = visits_[node].from) {
    const Hop& hop = visits_[node].hop;
    turns_[--at] = {{node, true}, hop.partner.group};
    if (at > first) turns_[--at] = {{hop.rival, false}, hop.rivalry};
  }
  turns_.insert(turns_.end(), end);
  return contest_.enter() = {first, turns_.size() - first, isCycle};
}

Step SimpleChains::makeStep(const Path& path, ChainCost cost) const {
  Step step{path.isCycle ? Technique::Cycle : Technique::ForcingChain, cost.rating()};
  Chain& chain = step.chains.emplace_back();
  chain.reserve(path.size);
  for (const Turn turn : turnsOf(path)) {
    Link& link = chain.emplace_back(Link{graph_.candidate(turn.claim.node()), turn.claim.holds()});
    if (chain.size() > 1) link.causes = {static_cast<int>(chain.size()) - 2};
  }
  if (path.isCycle) {
    forEachVictim(turnsOf(path), [&](Node victim) { conclude(step, {graph_.candidate(victim), false}); });
  } else {
    conclude(step, chain.back());
  }
  return step;
}

}  // namespace sudoku
