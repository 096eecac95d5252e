#include "engine/logic/chains/case_chains.hpp"

#include <utility>

namespace sudoku {

std::optional<Step> CaseChains::findEasiest(Method method, Consequences& consequences) {
  method_ = std::move(method);
  const bool wantsProofs = std::exchange(method_.reach.wantsProofs, false);
  search(EasiestChains<Argument>::Keep::One, consequences);
  std::optional<Step> step;
  easiest_.forEachKept([&](const Argument& argument, ChainCost cost, auto /*kept*/) {
    // Only the easiest chain's lemmas are worth spelling out, so its assumptions are followed again.
    method_.reach.wantsProofs = wantsProofs;
    if (wantsProofs && method_.reach.usesPatterns) std::ranges::fill(traceIndexes_, Trace::kAbsent);
    step = makeStep(argument, cost, wantsProofs);
  });
  return step;
}

void CaseChains::findAll(Method method, Consequences& consequences, Lemmas& lemmas) {
  method_ = std::move(method);
  method_.reach.wantsProofs = lemmas.wantsProofs;
  search(EasiestChains<Argument>::Keep::ForEachNode, consequences);
  easiest_.forEachKept([&](const Argument& argument, ChainCost cost, auto kept) {
    std::uint64_t identity = 0;
    if (argument.form == Form::Digits || argument.form == Form::Places)
      lemmas.premises.push_back({argument.group});
    for (std::size_t i = 0; i < argument.size; ++i) {
      const Trace& trace = collectProof(argument.chains[i]);
      for (const Trace::Index index : proof_) {
        const Trace::Entry& entry = trace.entries()[index];
        identity += identityOf(graph_.candidate(entry.claim.node()), entry.claim.holds(), i);
        if (entry.reason == Reason::LastOfGroup) lemmas.premises.push_back({Group(entry.cause)});
        if (entry.reason == Reason::Lemma)
          std::ranges::copy(trace.lemmas().premisesOf(entry.cause), std::back_inserter(lemmas.premises));
      }
    }
    for (const auto& each : kept) lemmas.eliminations.push_back(graph_.candidate(each.node));
    lemmas.close(cost.links(), identity,
                 lemmas.wantsProofs ? std::make_shared<const Step>(makeStep(argument, cost, true)) : nullptr);
  });
}

void CaseChains::search(EasiestChains<Argument>::Keep keep, Consequences& consequences) {
  easiest_.reset(graph_, keep);
  traceIndexes_.assign(std::size_t{2} * graph_.size(), Trace::kAbsent);
  traceCount_ = 0;
  if (method_.reach.isDynamic) tryContradictions(consequences);
  if (!method_.reach.usesCells) return;

  common_.resize(graph_.state().groupCount() + 1, graph_.size());
  bool isAnyCommon = false;
  for (int size = 2; size <= 9; ++size) {
    for (const Group group : graph_.groupsOfSize(size))
      isAnyCommon |= consequences.findCommon(graph_, group, common_[group.index()]);
  }
  for (Node node = 0; node < graph_.size() && isAnyCommon; ++node) tryGroupsOf(node, consequences);
}

void CaseChains::tryContradictions(Consequences& consequences) {
  const BitRow refuted = consequences.refuted();
  for (Node node = 0; node < graph_.size() && !refuted.empty(); ++node) {
    if (refuted.contains(node)) tryContradiction({node, true});
    // Each of its rivals makes it false, and so fails too if that does.
    bool mayHold = true;
    graph_.forEachCellMate(node, [&](Node mate) { mayHold &= refuted.contains(mate); });
    if (mayHold) tryContradiction({node, false});
  }
}

void CaseChains::tryContradiction(Claim assumption) {
  const Trace& trace = traceOf(assumption);
  const std::optional<std::array<Trace::Index, 2>> ends = trace.contradiction();
  if (!ends) return;
  const auto [one, other] = *ends;
  offer({Form::Contradiction, {}, {{{assumption, one}, {assumption, other}}}, 2, assumption.opposite()},
        trace.entries()[one].links + trace.entries()[other].links,
        static_cast<std::uint32_t>(assumption.opposite().index()));
}

void CaseChains::tryGroupsOf(Node node, Consequences& consequences) {
  const Candidate candidate = graph_.candidate(node);
  const bool hasManyDigits = graph_.state()[candidate.cell].size() > 2;
  // On this scale, static cases never start from a cell with two candidates.
  if (!method_.reach.isDynamic && !hasManyDigits) return;
  const BitRow inAll = common_[graph_.state().groupCount()];
  inAll.fill(true);
  std::uint32_t order = node * 256U;
  forEachGroup(graph_.map(), candidate, [&](Group group, DigitSet place) {
    const BitRow common = common_[group.index()];
    inAll.intersect(common);
    ++order;
    if (place.lowest() != graph_.state()[group].lowest() || common.empty()) return;
    Argument argument{group.isCell() ? Form::Digits : Form::Places, group, {}, 0, {}};
    graph_.forEachMember(group, [&](Node member) {
      argument.chains[argument.size++].first = {member, true};
    });
    tryCases(argument, common, consequences, order);
  });
  if (method_.reach.isDynamic && hasManyDigits && !inAll.empty())
    tryCases({Form::BothWays, {}, {{{{node, true}, 0}, {{node, false}, 0}}}, 2, {}}, inAll, consequences,
             order);
}

void CaseChains::tryCases(Argument argument, BitRow common, Consequences& consequences, std::uint32_t order) {
  // What has been traced costs nothing, and a refuted case is the one of which `common` says least.
  std::array<Claim, 9> cases;
  std::size_t count = 0;
  const auto urgency = [&](Claim claim) {
    return isTraced(claim) ? 0 : !claim.holds() || consequences.refuted().contains(claim.node()) ? 1 : 2;
  };
  for (int turn = 0; turn < 3; ++turn) {
    for (std::size_t i = 0; i < argument.size; ++i) {
      if (urgency(argument.chains[i].first) == turn) cases[count++] = argument.chains[i].first;
    }
  }
  const auto mayWin = [&](const Survivor& survivor, std::size_t casesLeft) {
    const int links = survivor.links + static_cast<int>(survivor.innerLinks + casesLeft);
    return ChainCost(method_.baseRating, links, static_cast<int>(argument.form)) <
           easiest_.toBeat(survivor.claim);
  };

  survivors_.clear();
  const Trace& first = traceOf(cases[0]);
  for (const Trace::Entry& entry :
       first.entries().first(first.entries().size() - (first.contradiction() ? 1 : 0))) {
    bool isCommon = entry.claim.holds() || common.contains(entry.claim.node());
    if (entry.claim.holds())
      graph_.forEachCellMate(entry.claim.node(), [&](Node mate) { isCommon &= common.contains(mate); });
    if (const Survivor survivor{entry.claim, entry.links, entry.innerLinks};
        isCommon && mayWin(survivor, count - 1))
      survivors_.push_back(survivor);
  }
  for (std::size_t i = 1; i < count && !survivors_.empty(); ++i) {
    const Trace& trace = traceOf(cases[i]);
    std::size_t kept = 0;
    for (Survivor survivor : survivors_) {
      const Trace::Index index = trace.find(survivor.claim);
      if (index == Trace::kAbsent) continue;
      survivor.links += trace.entries()[index].links;
      survivor.innerLinks = std::max(survivor.innerLinks, trace.entries()[index].innerLinks);
      if (mayWin(survivor, count - 1 - i)) survivors_[kept++] = survivor;
    }
    survivors_.resize(kept);
  }

  for (const Survivor& survivor : survivors_) {
    if (!mayWin(survivor, 0)) continue;
    argument.conclusion = survivor.claim;
    for (std::size_t i = 0; i < count; ++i)
      argument.chains[i].second = traceOf(argument.chains[i].first).find(survivor.claim);
    // True conclusions come first, each kind in the order in which the first case found them.
    offer(argument, survivor.links,
          order << 11 | (survivor.claim.holds() ? 0U : 1024U) | argument.chains[0].second);
  }
}

/// `links` does not yet count those inside the lemmas.
void CaseChains::offer(const Argument& argument, int links, std::uint32_t order) {
  const auto costOf = [&](int all) {
    return ChainCost(method_.baseRating, all, static_cast<int>(argument.form), order);
  };
  if (costOf(links) >= easiest_.toBeat(argument.conclusion)) return;
  identities_.clear();
  for (std::size_t i = 0; i < argument.size && method_.reach.findChains; ++i) {
    const Trace& trace = collectProof(argument.chains[i]);
    for (const Trace::Index index : proof_) {
      if (trace.entries()[index].reason != Reason::Lemma) continue;
      const Lemmas::Lemma& lemma = trace.lemmas()[trace.entries()[index].cause];
      if (std::ranges::count(identities_, lemma.identity) != 0) continue;
      identities_.push_back(lemma.identity);
      links += lemma.links;
    }
  }
  if (costOf(links) >= easiest_.toBeat(argument.conclusion)) return;
  easiest_.add() = argument;
  easiest_.offer(argument.conclusion, costOf(links));
}

const Trace& CaseChains::traceOf(Claim assumption) {
  Trace::Index& index = traceIndexes_[assumption.index()];
  if (index == Trace::kAbsent) {
    if (traceCount_ == traces_.size()) traces_.emplace_back();
    index = static_cast<Trace::Index>(traceCount_++);
    tracer_.follow(assumption, method_.reach, traces_[index]);
  }
  return traces_[index];
}

const Trace& CaseChains::collectProof(std::pair<Claim, Trace::Index> chain) {
  const Trace& trace = traceOf(chain.first);
  for (const Trace::Index old : proof_) placesInProof_[old] = -1;
  proof_.clear();
  collect(trace, chain.second);
  return trace;
}

void CaseChains::collect(const Trace& trace, Trace::Index index) {
  trace.forEachCause(graph_, index, [&](Trace::Index cause) {
    if (placesInProof_[cause] < 0) collect(trace, cause);
  });
  placesInProof_[index] = static_cast<int>(proof_.size());
  proof_.push_back(index);
}

Step CaseChains::makeStep(const Argument& argument, ChainCost cost, bool withChains) {
  const bool isOfRegion = method_.technique == Technique::CellChain && argument.form == Form::Places;
  Step step{isOfRegion ? Technique::RegionChain : method_.technique, cost.rating()};
  conclude(step, {graph_.candidate(argument.conclusion.node()), argument.conclusion.holds()});
  if (argument.form == Form::Places) step.pattern.houses = {argument.group.house()};
  for (std::size_t i = 0; i < argument.size && withChains; ++i) {
    if (const Candidate assumed = graph_.candidate(argument.chains[i].first.node());
        argument.form != Form::Contradiction) {
      step.pattern.cells.insert(assumed.cell);
      step.pattern.digits |= DigitSet::of(assumed.digit);
    }
    const Trace& trace = collectProof(argument.chains[i]);
    Chain& chain = step.chains.emplace_back();
    for (const Trace::Index index : proof_) {
      const Trace::Entry& entry = trace.entries()[index];
      Link& link = chain.emplace_back(Link{graph_.candidate(entry.claim.node()), entry.claim.holds()});
      trace.forEachCause(graph_, index, [&](Trace::Index cause) {
        if (std::ranges::count(link.causes, placesInProof_[cause]) == 0)
          link.causes.push_back(placesInProof_[cause]);
      });
      if (entry.reason == Reason::Lemma) link.step = trace.lemmas()[entry.cause].step;
    }
  }
  return step;
}

}  // namespace sudoku
