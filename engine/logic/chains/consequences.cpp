#include "engine/logic/chains/consequences.hpp"

namespace sudoku {

Consequences::Consequences(const LinkGraph& graph, Reach reach)
    : graph_(graph),
      reach_(reach),
      claimCount_(std::size_t{2} * graph.size()),
      rows_(claimCount_),
      counts_(claimCount_),
      placeInProof_(claimCount_, -1) {
  const std::size_t rows = reach.isDynamic && reach.usesCells ? claimCount_
                           : reach.usesCells                  ? graph.size()
                                                              : 1;
  entries_.resize(rows * claimCount_);
  order_.resize(rows * claimCount_);
  // Chains of one digit are only looked at one by one, and without memory only true assumptions are followed.
  for (LinkGraph::Node node = 0; node < graph.size() && rows > 1; ++node) {
    rows_[Claim(node, true).index()] = node * claimCount_;
    rows_[Claim(node, false).index()] = (rows - graph.size() + node) * claimCount_;
  }
  for (LinkGraph::Group group = 0; group < graph.groupCount(); ++group) {
    Remainder& full = fullGroups_.emplace_back();
    for (const LinkGraph::Node member : graph.members(group)) {
      ++full.count;
      full.mix ^= member;
    }
  }
  groups_ = fullGroups_;
}

std::optional<LinkGraph::Node> Consequences::follow(Claim assumption) {
  Entry* const entries = &entries_[rowOf(assumption)];
  Claim* const order = &order_[rowOf(assumption)];
  if (!reach_.usesCells) std::fill_n(entries, claimCount_, Entry{});
  if (reach_.isDynamic) groups_ = fullGroups_;

  std::size_t count = 0;
  std::optional<LinkGraph::Node> clash;
  const auto add = [&](Claim claim, std::uint16_t cause, int depth) {
    if (entries[claim.index()].depth != 0) return;
    entries[claim.index()] = {cause, static_cast<std::uint16_t>(depth)};
    order[count++] = claim;
    if (entries[claim.opposite().index()].depth != 0) clash = claim.node();
  };

  add(assumption, 0, 1);
  // True claims are followed up before any further false one. On this scale the order matters, because it
  // decides which proof is found, and so how long that is.
  for (std::size_t nextTrue = 0, nextFalse = 0; nextFalse < count && !clash;) {
    const bool takesTrue = nextTrue < count;
    const Claim claim = order[takesTrue ? nextTrue++ : nextFalse++];
    if (claim.holds() != takesTrue) continue;
    const int depth = entries[claim.index()].depth;
    if (takesTrue) {
      for (const LinkGraph::Node rival : graph_.rivalsOf(claim.node(), reach_.usesCells)) {
        if (!clash) add({rival, false}, claim.node(), depth + 1);
      }
      continue;
    }
    for (const LinkGraph::Group group : graph_.groupsOf(claim.node(), reach_.usesCells)) {
      const Remainder before = groups_[group];
      const Remainder after{static_cast<std::uint16_t>(before.count - 1),
                            static_cast<std::uint16_t>(before.mix ^ claim.node()),
                            std::max(before.depth, static_cast<std::uint16_t>(depth))};
      if (reach_.isDynamic) groups_[group] = after;
      if (after.count == 1 && !clash) add({after.mix, true}, group, after.depth + 1);
    }
  }
  counts_[assumption.index()] = count;
  return clash;
}

template <class Use>
void Consequences::forEachCause(Claim assumption, Claim claim, Use use) const {
  if (claim == assumption) return;
  const std::uint16_t cause = entries_[rowOf(assumption) + claim.index()].cause;
  if (!claim.holds()) return use(Claim(cause, true));
  for (const LinkGraph::Node member : graph_.members(cause)) {
    if (member != claim.node()) use(Claim(member, false));
  }
}

/// Adds to `proof_` what `claim` needs, and then itself.
void Consequences::collect(Claim assumption, Claim claim) {
  if (placeInProof_[claim.index()] >= 0) return;
  forEachCause(assumption, claim, [&](Claim cause) { collect(assumption, cause); });
  placeInProof_[claim.index()] = static_cast<int>(proof_.size());
  proof_.push_back(claim);
}

int Consequences::countLinks(Claim assumption, Claim claim) {
  for (const Claim old : proof_) placeInProof_[old.index()] = -1;
  proof_.clear();
  collect(assumption, claim);
  return static_cast<int>(proof_.size());
}

Chain Consequences::chainTo(Claim assumption, Claim claim) {
  countLinks(assumption, claim);
  Chain chain;
  for (const Claim step : proof_) {
    Link& link = chain.emplace_back(Link{graph_.candidate(step.node()), step.holds()});
    forEachCause(assumption, step, [&](Claim cause) { link.causes.push_back(placeInProof_[cause.index()]); });
  }
  return chain;
}

}  // namespace sudoku
