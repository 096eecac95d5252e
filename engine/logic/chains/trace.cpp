#include "engine/logic/chains/trace.hpp"

namespace sudoku {

std::optional<std::array<Trace::Index, 2>> Trace::contradiction() const {
  if (!hasClashed_) return std::nullopt;
  const auto last = static_cast<Index>(size_ - 1);
  const Claim claim = entries_[last].claim;
  return claim.holds() ? std::array{last, places_[claim.node()]} : std::array{places_[claim.node()], last};
}

inline void Tracer::add(Claim claim, Reason reason, std::size_t cause) {
  Trace& trace = *trace_;
  Index& place = trace.places_[claim.node()];
  if (place != Trace::kAbsent) {
    if (trace.entries_[place].claim == claim || trace.hasClashed_) return;
    trace.hasClashed_ = true;
  } else if (trace.hasClashed_) {
    return;
  } else {
    const std::size_t queue = claim.holds() ? 1 : 0;
    queues_[queue][queued_[queue]++] = place = static_cast<Index>(trace.size_);
  }
  trace.entries_[trace.size_++] = {claim, reason, static_cast<std::uint16_t>(cause), 1, 0};
}

void Tracer::follow(Claim assumption, const Reach& reach, Trace& trace) {
  trace_ = &trace;
  if (trace.entries_.size() <= graph_.size()) trace.entries_.resize(graph_.size() + std::size_t{1});
  trace.places_.assign(graph_.size(), Trace::kAbsent);
  trace.size_ = 0;
  trace.hasClashed_ = false;
  trace.lemmas_.clear();
  trace.lemmas_.wantsProofs = reach.wantsProofs;
  trace.lemmaCauses_.clear();
  trace.causeEnds_.assign(reach.usesPatterns ? 1 : 0, 0);
  left_ = graph_.state();
  patterns_.clear();
  queued_ = {};

  add(assumption, Reason::Assumed, 0);
  // True claims are followed up before any further false one.
  for (std::size_t nextFalse = 0, nextTrue = 0; !trace.hasClashed_;) {
    if (nextTrue < queued_[1]) {
      followTrue(queues_[1][nextTrue++], reach);
    } else if (nextFalse < queued_[0]) {
      followFalse(queues_[0][nextFalse++], reach);
    } else if (!reach.usesPatterns || !addLemmas(reach)) {
      break;
    }
  }
  measure();
}

inline void Tracer::followTrue(Index index, const Reach& reach) {
  forEachGroup(graph_.map(), graph_.candidate(trace_->entries_[index].claim.node()),
               [&](Group group, DigitSet own) {
                 if (group.isCell() && !reach.usesCells) return;
                 for (const Digit place : left_[group] - own)
                   add({graph_.member(group, place), false}, Reason::Rival, index);
               });
}

inline void Tracer::followFalse(Index index, const Reach& reach) {
  forEachGroup(graph_.map(), graph_.candidate(trace_->entries_[index].claim.node()),
               [&](Group group, DigitSet own) {
                 if (group.isCell() && !reach.usesCells) return;
                 const DigitSet rest = left_[group] - own;
                 if (reach.isDynamic) left_[group] = rest;
                 if (reach.usesPatterns) patterns_.notice(graph_.map(), group, rest.size());
                 if (rest.size() == 1)
                   add({graph_.member(group, rest.lowest()), true}, Reason::LastOfGroup, group.index());
               });
}

bool Tracer::addLemmas(const Reach& reach) {
  Trace& trace = *trace_;
  Lemmas& lemmas = trace.lemmas_;
  const std::size_t before = trace.size_;
  std::size_t lemma = lemmas.size();
  if (!patterns_.find(left_, lemmas) && reach.findChains) reach.findChains(left_, lemmas);
  for (; lemma < lemmas.size(); ++lemma) {
    for (const auto [group, places] : lemmas.premisesOf(lemma)) {
      for (const Digit place : (graph_.state()[group] - left_[group]) & places)
        trace.lemmaCauses_.push_back(trace.places_[graph_.member(group, place)]);
    }
    trace.causeEnds_.push_back(trace.lemmaCauses_.size());
    for (const Candidate candidate : lemmas.eliminationsOf(lemma))
      add({graph_.node(candidate), false}, Reason::Lemma, lemma);
  }
  return trace.size_ > before;
}

/// Counts what each proof needs. A false claim with a true rival needs one more than that, and so no set of
/// its own.
void Tracer::measure() {
  Trace& trace = *trace_;
  needs_.resize(trace.size_, trace.size_);
  for (Index index = 0, size = static_cast<Index>(trace.size_); index < size; ++index) {
    Trace::Entry& entry = trace.entries_[index];
    if (entry.reason == Reason::Rival) {
      entry.links = static_cast<std::uint16_t>(trace.entries_[entry.cause].links + 1);
      entry.innerLinks = trace.entries_[entry.cause].innerLinks;
      continue;
    }
    const BitRow needs = needs_[index];
    needs.fill(false);
    trace.forEachCause(graph_, index, [&](Index cause) {
      const Trace::Entry& earlier = trace.entries_[cause];
      needs.unite(needs_[earlier.reason == Reason::Rival ? earlier.cause : cause]);
      entry.innerLinks = std::max(entry.innerLinks, earlier.innerLinks);
    });
    trace.forEachCause(graph_, index, [&](Index cause) { needs.insert(cause); });
    needs.insert(index);
    entry.links = static_cast<std::uint16_t>(needs.size());
    if (entry.reason == Reason::Lemma) entry.innerLinks += trace.lemmas_[entry.cause].links;
  }
}

}  // namespace sudoku
