#include "engine/logic/chains/chain_finder.hpp"

#include <utility>

namespace sudoku {
namespace {

/// What a chain of this kind tries, in this order, when singles and patterns go no further.
std::span<const ChainKind> innerKindsOf(ChainKind kind) {
  using enum ChainKind;
  static constexpr std::array kStatic = {Simple, Multiple};
  static constexpr std::array kDynamic = {Dynamic, WithSimple};
  switch (kind) {
    case WithSimple: return std::span(kStatic).first(1);
    case WithMultiple: return kStatic;
    case WithDynamic: return std::span(kDynamic).first(1);
    case WithNested: return kDynamic;
    default: return {};
  }
}

ChainKind kindBefore(ChainKind kind) { return static_cast<ChainKind>(static_cast<int>(kind) - 1); }
std::size_t indexOf(Candidate candidate) {
  return std::size_t{9} * candidate.cell.index() + candidate.digit - 1;
}

}  // namespace

void ChainFinder::look(const GroupState& state, const std::stop_token& stop) {
  if (stop.stop_requested()) throw SearchStopped();
  graph_.reset(state);
  if (stop_ != stop) stop_ = stop;
  hasImplications_ = false;
  for (KindCache& cache : caches_) cache.isCurrent = false;
}

void ChainFinder::forget() {
  for (KindCache& cache : caches_) cache.outcomes.clear();
}

std::optional<Step> ChainFinder::findEasiest(ChainKind kind, bool wantsProofs) {
  if (kind != ChainKind::Simple)
    return caseChains_.findEasiest(methodOf(kind, wantsProofs), consequencesOf(kind));
  implications();
  return simpleChains_.findEasiest();
}

bool ChainFinder::solvesBySimpleChains(GroupState state, int links) {
  for (propagator_.start(state); propagator_.followPatterns();) {
    look(state, stop_);
    if (graph_.size() == 0) return true;
    const BitRow refuted = implications_.findRefutedWithin(graph_, links);
    if (refuted.empty()) break;
    refuted.forEach([&](LinkGraph::Node node) { propagator_.eliminate(graph_.candidate(node)); });
  }
  return false;
}

void ChainFinder::findAll(ChainKind kind, Lemmas& lemmas) {
  if (kind != ChainKind::Simple)
    return caseChains_.findAll(methodOf(kind, false), consequencesOf(kind), lemmas);
  implications();
  simpleChains_.findAll(lemmas);
}

CaseChains::Method ChainFinder::methodOf(ChainKind kind, bool wantsProofs) {
  if (kind == ChainKind::Nishio)
    return {{.usesCells = false, .wantsProofs = wantsProofs}, 75, Technique::Nishio};
  if (kind == ChainKind::Multiple)
    return {{.isDynamic = false, .wantsProofs = wantsProofs}, 80, Technique::CellChain};
  const int level = static_cast<int>(kind) - static_cast<int>(ChainKind::Dynamic);
  CaseChains::Method method{{.usesPatterns = level > 0, .wantsProofs = wantsProofs},
                            85 + 5 * level,
                            level == 0   ? Technique::DynamicChain
                            : level == 1 ? Technique::DynamicChainPlus
                                         : Technique::NestedChain};
  if (level < 2) return method;
  method.reach.findChains = [this, kind](const GroupState& state, Lemmas& lemmas) {
    ChainFinder& inner = innerAt(state);
    const std::size_t before = lemmas.size();
    for (const ChainKind innerKind : innerKindsOf(kind)) {
      if (lemmas.size() == before) inner.findAll(innerKind, lemmas);
    }
  };
  return method;
}

ChainFinder& ChainFinder::innerAt(const GroupState& state) {
  if (!inner_) inner_ = std::make_unique<ChainFinder>(state);
  inner_->forget();
  inner_->look(state, stop_);
  return *inner_;
}

Implications& ChainFinder::implications() {
  if (!std::exchange(hasImplications_, true)) implications_.reset(graph_);
  return implications_;
}

Consequences& ChainFinder::consequencesOf(ChainKind kind) {
  if (kind == ChainKind::Multiple) return implications().consequences();
  // What a chain of one digit refutes, a dynamic chain does too.
  kind = std::max(kind, ChainKind::Dynamic);
  KindCache& cache = cacheOf(kind);
  if (!cache.isCurrent)
    kind == ChainKind::Dynamic ? tryAllCandidates(graph_, cache.consequences) : updateCache(kind);
  cache.isCurrent = true;
  return cache.consequences;
}

void ChainFinder::updateCache(ChainKind kind) {
  if (kind != ChainKind::WithPatterns) consequencesOf(kindBefore(kind));
  KindCache& cache = cacheOf(kind);
  cache.outcomes.resize(LinkGraph::kMostNodes);
  Consequences& consequences = cache.consequences;
  consequences.resize(graph_);
  consequences.refuted().fill(false);
  for (LinkGraph::Node node = 0; node < graph_.size(); ++node) {
    Outcome& outcome = cache.outcomes[indexOf(graph_.candidate(node))];
    if (!outcome.isRefuted) updateOutcome(kind, graph_.candidate(node), outcome);
    const BitRow excluded = consequences.excludedBy(node);
    excluded.fill(outcome.isRefuted);
    if (outcome.isRefuted) {
      consequences.refuted().insert(node);
    } else if (outcome.state) {
      graph_.state().forEachNotIn(*outcome.state,
                                  [&](Candidate gone) { excluded.insert(graph_.node(gone)); });
    }
  }
}

/// Every technique only gains from fewer candidates. So an outcome goes on from that of the last step, and
/// from that of the weaker kind.
void ChainFinder::updateOutcome(ChainKind kind, Candidate assumed, Outcome& outcome) {
  const Outcome* weaker =
      kind == ChainKind::WithPatterns ? nullptr : &cacheOf(kindBefore(kind)).outcomes[indexOf(assumed)];
  outcome.isRefuted = weaker != nullptr && weaker->isRefuted;
  if (outcome.isRefuted) return;
  const GroupState& base = weaker != nullptr && weaker->state ? *weaker->state : graph_.state();
  const bool isNew = !outcome.state;
  bool hasChanged = isNew;
  GroupState& state = outcome.state ? *outcome.state : outcome.state.emplace(base);
  propagator_.start(state);
  if (isNew) propagator_.place(assumed);
  state.forEachNotIn(base, [&](Candidate gone) {
    propagator_.eliminate(gone);
    hasChanged = true;
  });
  state.takeOpenFrom(base);
  outcome.isRefuted = hasChanged && !settle(kind, state, isNew);
}

/// Returns false at a contradiction.
bool ChainFinder::settle(ChainKind kind, const GroupState& state, bool isNew) {
  for (; propagator_.followPatterns(); isNew = false) {
    if (kind == ChainKind::WithPatterns ||
        (kind == ChainKind::WithSimple && !propagator_.takeNewPairs() && !isNew))
      return true;
    ChainFinder& inner = innerAt(state);
    eliminations_.clear();
    for (const ChainKind innerKind : innerKindsOf(kind)) {
      if (!eliminations_.empty()) break;
      if (innerKind == ChainKind::Simple) {
        inner.implications().refuted().forEach(
            [&](LinkGraph::Node node) { eliminations_.push_back(inner.graph_.candidate(node)); });
      } else {
        inner.consequencesOf(innerKind).listFalse(inner.graph_, eliminations_);
      }
    }
    if (eliminations_.empty()) return true;
    for (const Candidate candidate : eliminations_) propagator_.eliminate(candidate);
  }
  return false;
}

}  // namespace sudoku
