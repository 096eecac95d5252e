#pragma once

#include <memory>
#include <stop_token>

#include "engine/logic/chains/case_chains.hpp"
#include "engine/logic/chains/propagator.hpp"
#include "engine/logic/chains/simple_chains.hpp"

namespace sudoku {

/// In the order of the ladder. Those after `Dynamic` are dynamic chains with more inside them.
enum class ChainKind : std::uint8_t {
  Simple,
  Nishio,
  Multiple,
  Dynamic,
  WithPatterns,
  WithSimple,
  WithMultiple,
  WithDynamic,
  WithNested,
};

/// Thrown through a search whose stop has been requested.
struct SearchStopped {};

/// Finds chains of every kind in one position, and through another finder the chains inside them. It
/// keeps what still holds from one step to the next, and its memory from one puzzle to the next.
class ChainFinder {
 public:
  explicit ChainFinder(const GroupState& state) : graph_(state) {}

  /// No easier technique may have a step in `state`.
  void look(const GroupState& state, const std::stop_token& stop);
  /// Must precede a state that does not follow from the last one.
  void forget();

  /// The kinds before `kind` must have none.
  std::optional<Step> findEasiest(ChainKind kind, bool wantsProofs);

  /// Whether forcing chains of at most `links`, all applied at once, solve the position. Afterwards `look`
  /// must be called again.
  bool solvesBySimpleChains(GroupState state, int links);

 private:
  /// Where one assumption ends up, if it may use all that its kind of chain may.
  struct Outcome {
    std::optional<GroupState> state;
    bool isRefuted = false;
  };

  /// For one kind of chain.
  struct KindCache {
    std::vector<Outcome> outcomes;
    Consequences consequences;
    bool isCurrent = false;
  };

  void findAll(ChainKind kind, Lemmas& lemmas);
  CaseChains::Method methodOf(ChainKind kind, bool wantsProofs);
  ChainFinder& innerAt(const GroupState& state);

  Implications& implications();
  Consequences& consequencesOf(ChainKind kind);
  KindCache& cacheOf(ChainKind kind) {
    return caches_[static_cast<std::size_t>(kind) - static_cast<std::size_t>(ChainKind::Dynamic)];
  }
  void updateCache(ChainKind kind);
  void updateOutcome(ChainKind kind, Candidate assumed, Outcome& outcome);
  bool settle(ChainKind kind, const GroupState& state, bool isNew);

  LinkGraph graph_;
  std::stop_token stop_;
  Implications implications_;
  bool hasImplications_ = false;
  SimpleChains simpleChains_{graph_, implications_};
  CaseChains caseChains_{graph_};
  /// From `Dynamic` on.
  std::array<KindCache, 6> caches_;
  Propagator propagator_;
  std::vector<Candidate> eliminations_;
  std::unique_ptr<ChainFinder> inner_;
};

}  // namespace sudoku
