#pragma once

#include <deque>

#include "engine/logic/chains/consequences.hpp"
#include "engine/logic/chains/easiest_chains.hpp"
#include "engine/logic/chains/trace.hpp"

namespace sudoku {

/// Chains that argue by cases. An assumption that leads to a contradiction is wrong; and what follows in
/// every case, of a cell's digits, a digit's places, or a candidate being true or false, is right.
class CaseChains {
 public:
  struct Method {
    Tracer::Reach reach;
    int baseRating;
    Technique technique;
  };

  explicit CaseChains(const LinkGraph& graph) : graph_(graph), tracer_(graph) {}

  /// Its chains are left out unless the method wants proofs.
  std::optional<Step> findEasiest(Method method, Consequences& consequences);
  /// The easiest for each candidate that one eliminates.
  void findAll(Method method, Consequences& consequences, Lemmas& lemmas);

 private:
  using Node = LinkGraph::Node;
  using Reason = Trace::Entry::Reason;

  /// In the order in which equally long ones are preferred.
  enum class Form { BothWays, Digits, Places, Contradiction };

  struct Argument {
    Form form;
    /// Of digits and places.
    Group group;
    /// For each chain, its assumption and its last entry.
    std::array<std::pair<Claim, Trace::Index>, 9> chains;
    std::size_t size;
    Claim conclusion;
  };

  /// A claim that follows in all the cases looked at so far.
  struct Survivor {
    Claim claim;
    int links;
    std::uint32_t innerLinks;
  };

  void search(EasiestChains<Argument>::Keep keep, Consequences& consequences);
  void tryContradictions(Consequences& consequences);
  void tryContradiction(Claim assumption);
  void tryGroupsOf(Node node, Consequences& consequences);
  void tryCases(Argument argument, BitRow common, Consequences& consequences, std::uint32_t order);
  void offer(const Argument& argument, int links, std::uint32_t order);
  const Trace& traceOf(Claim assumption);
  bool isTraced(Claim assumption) const { return traceIndexes_[assumption.index()] != Trace::kAbsent; }
  const Trace& collectProof(std::pair<Claim, Trace::Index> chain);
  void collect(const Trace& trace, Trace::Index index);
  Step makeStep(const Argument& argument, ChainCost cost, bool withChains);

  const LinkGraph& graph_;
  Tracer tracer_;
  Method method_{};
  EasiestChains<Argument> easiest_;
  std::deque<Trace> traces_;
  std::size_t traceCount_ = 0;
  /// For each claim.
  std::vector<Trace::Index> traceIndexes_;
  /// For each group, what all its members may exclude.
  BitRows common_;
  std::vector<Survivor> survivors_;
  /// The entries that one claim needs, each after its causes, and where each entry stands among them.
  std::vector<Trace::Index> proof_;
  std::vector<int> placesInProof_ = std::vector<int>(LinkGraph::kMostNodes + 1, -1);
  std::vector<std::uint64_t> identities_;
};

}  // namespace sudoku
