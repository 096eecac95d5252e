#pragma once

#include <functional>

#include "engine/core/bit_rows.hpp"
#include "engine/logic/chains/inner_patterns.hpp"
#include "engine/logic/chains/link_graph.hpp"

namespace sudoku {

/// All that follows from one assumption, up to the first contradiction, and why.
class Trace {
 public:
  using Index = std::uint16_t;
  static constexpr Index kAbsent = 0xffff;

  struct Entry {
    enum class Reason : std::uint8_t { Assumed, Rival, LastOfGroup, Lemma };

    Claim claim;
    Reason reason;
    /// The entry of the true rival, the group, or the lemma.
    std::uint16_t cause;
    /// The claims that its proof needs, itself included.
    std::uint16_t links;
    /// At least this many are in the chains of the lemmas that it needs.
    std::uint32_t innerLinks;
  };

  /// The assumption first. A contradiction is the last.
  std::span<const Entry> entries() const { return {entries_.data(), size_}; }
  /// The second of the two claims of a contradiction does not count as following.
  Index find(Claim claim) const {
    const Index index = places_[claim.node()];
    return index != kAbsent && entries_[index].claim == claim ? index : kAbsent;
  }
  /// The true claim and the false one.
  std::optional<std::array<Index, 2>> contradiction() const;
  const Lemmas& lemmas() const { return lemmas_; }

  template <class Use>
  void forEachCause(const LinkGraph& graph, Index index, Use use) const {
    const Entry& entry = entries_[index];
    if (entry.reason == Entry::Reason::Rival) use(entry.cause);
    if (entry.reason == Entry::Reason::LastOfGroup) {
      graph.forEachMember(Group(entry.cause), [&](LinkGraph::Node member) {
        if (member != entry.claim.node()) use(places_[member]);
      });
    }
    if (entry.reason != Entry::Reason::Lemma) return;
    for (std::size_t i = causeEnds_[entry.cause]; i < causeEnds_[entry.cause + 1]; ++i) use(lemmaCauses_[i]);
  }

 private:
  friend class Tracer;

  std::vector<Entry> entries_;
  std::size_t size_ = 0;
  /// For each node, its entry.
  std::vector<Index> places_;
  bool hasClashed_ = false;
  Lemmas lemmas_;
  std::vector<Index> lemmaCauses_;
  std::vector<std::size_t> causeEnds_;
};

/// Follows assumptions in the order of Sudoku Explainer, which decides which proof is found, and so how long
/// it is.
class Tracer {
 public:
  struct Reach {
    /// Without it, only the digit of the assumption is looked at.
    bool usesCells = true;
    /// A group also decides its last member when several others became false on the way.
    bool isDynamic = true;
    bool usesPatterns = false;
    /// If set, adds lemmas once nothing else goes further.
    std::function<void(const GroupState&, Lemmas&)> findChains = {};
    bool wantsProofs = false;
  };

  explicit Tracer(const LinkGraph& graph) : graph_(graph), left_(graph.state()) {}

  void follow(Claim assumption, const Reach& reach, Trace& trace);

 private:
  using Index = Trace::Index;
  using Reason = Trace::Entry::Reason;

  void add(Claim claim, Reason reason, std::size_t cause);
  void followTrue(Index index, const Reach& reach);
  void followFalse(Index index, const Reach& reach);
  bool addLemmas(const Reach& reach);
  void measure();

  const LinkGraph& graph_;
  GroupState left_;
  InnerPatterns patterns_;
  Trace* trace_ = nullptr;
  /// The entries of false claims, and of true ones.
  std::array<std::array<Index, LinkGraph::kMostNodes + 1>, 2> queues_;
  std::array<std::size_t, 2> queued_{};
  BitRows needs_;
};

}  // namespace sudoku
