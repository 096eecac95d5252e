// Chains without branches. A true candidate makes its rivals false, and a false one in a group of two makes
// the other true. A chain that refutes its own assumption is a forcing chain. One that comes back to it is a
// cycle, in which either all its true links hold or all its false ones do.

#include <algorithm>
#include <utility>

#include "engine/logic/chains/link_graph.hpp"
#include "engine/logic/finders.hpp"

namespace sudoku {
namespace {

/// Which groups a chain may use, and what it then rates at least.
struct ChainKind {
  bool usesCells;
  /// For making a candidate true; a digit's rivals in a house are always made false.
  bool usesHouses;
  int cycleRating;
  std::optional<int> forcingRating;
};

constexpr std::array<ChainKind, 3> kChainKinds = {
    {{false, true, 65, 66}, {true, false, 65, {}}, {true, true, 70, 70}}};

class SimpleChainSearch {
 public:
  using Node = LinkGraph::Node;

  explicit SimpleChainSearch(const Position& position)
      : position_(position), graph_(position), visits_(graph_.size()) {
    queue_.reserve(graph_.size());
  }

  std::optional<Step> run() {
    for (const ChainKind& kind : kChainKinds) {
      if (!canWin(kind.cycleRating, 4)) continue;
      kind_ = kind;
      link();
      for (Node source = 0; source < graph_.size(); ++source) {
        explore(source, true);
        if (kind.forcingRating && !partners_[source].empty()) explore(source, false);
      }
    }
    return std::move(best_);
  }

 private:
  /// Two links at once: a rival is false, so its partner is true.
  struct Hop {
    Node rival;
    Node partner;
  };

  /// How the search first came to a true node.
  struct Visit {
    int search = 0;
    Node from = 0;
    Node rival = 0;
    /// The length of the chain up to and including it.
    int links = 0;
  };

  void link() {
    partners_ = {};
    hops_ = {};
    partners_.reserve(graph_.size(), graph_.size());
    hops_.reserve(graph_.size(), std::size_t{8} * graph_.size());
    for (Node node = 0; node < graph_.size(); ++node) {
      Node last = node;
      const std::span<const LinkGraph::Group> groups = graph_.groupsOf(node, kind_.usesCells);
      for (const LinkGraph::Group group : kind_.usesHouses ? groups : groups.first(1)) {
        const std::span<const Node> members = graph_.members(group);
        if (members.size() != 2) continue;
        const Node partner = members[0] == node ? members[1] : members[0];
        if (std::exchange(last, partner) != partner) partners_.add(partner);
      }
      partners_.close();
    }
    for (Node node = 0; node < graph_.size(); ++node) {
      for (const Node rival : graph_.rivalsOf(node, kind_.usesCells)) {
        for (const Node partner : partners_[rival]) {
          if (partner != node) hops_.add({rival, partner});
        }
      }
      hops_.close();
    }
  }

  bool canWin(int baseRating, int links) const { return ChainCost::of(baseRating, links) < bestCost_; }

  /// The most links with which a chain could still be the best.
  int longestUseful(int baseRating) const {
    if (!best_) return 2 * graph_.size() + 2;
    int links = 2;
    while (canWin(baseRating, links + 2)) links += 2;
    return links;
  }

  /// Breadth first, so each chain is the shortest to its end.
  void explore(Node source, bool holds) {
    if (!kind_.forcingRating && partners_[source].empty()) return;
    ++search_;

    holds_ = holds;
    queue_.clear();
    if (holds) visit(source, {search_, source, source, 1});
    for (const Node partner : holds ? std::span<const Node>() : partners_[source])
      visit(partner, {search_, source, source, 2});

    // A true source ends a cycle one link after a true node, and a false one ends a chain two links after.
    const int longest = longestUseful(holds ? kind_.cycleRating : kind_.forcingRating.value_or(0));
    // NOLINTNEXTLINE(modernize-loop-convert): the queue grows meanwhile
    for (std::size_t next = 0; next < queue_.size(); ++next) {
      const Node node = queue_[next];
      const int links = visits_[node].links;
      if (links + (holds ? 1 : 2) > longest) return;
      if (holds && kind_.forcingRating && areRivals(node, source)) offerForcingChain(node, {source, source});
      for (const Hop hop : hops_[node]) {
        if (hop.partner == source) holds ? offerCycle(node, hop) : offerForcingChain(node, hop);
        if (visits_[hop.partner].search != search_) visit(hop.partner, {search_, node, hop.rival, links + 2});
      }
    }
  }

  void visit(Node node, Visit how) {
    visits_[node] = how;
    queue_.push_back(node);
  }

  bool areRivals(Node a, Node b) const {
    const Candidate first = graph_.candidate(a);
    const Candidate second = graph_.candidate(b);
    return first.digit == second.digit ? position_.map().peers(first.cell).contains(second.cell)
                                       : kind_.usesCells && first.cell == second.cell;
  }

  /// Calls `use(node, holds)` for the links from `last` back to the assumption.
  template <class Use>
  void walkBack(Node last, Use use) const {
    for (Node node = last;; node = visits_[node].from) {
      use(node, true);
      if (visits_[node].links > 1) use(visits_[node].rival, false);
      if (visits_[node].links <= 2) return;
    }
  }

  /// The chain to `last`, and on over `hop` as far as the source.
  Chain chainThrough(Node last, Hop hop) const {
    Chain chain;
    if (hop.rival != hop.partner) chain.push_back({graph_.candidate(hop.partner), true});
    chain.push_back({graph_.candidate(hop.rival), false});
    walkBack(last, [&](Node node, bool holds) { chain.push_back({graph_.candidate(node), holds}); });
    std::ranges::reverse(chain);
    for (std::size_t i = 1; i < chain.size(); ++i) chain[i].causes = {static_cast<int>(i) - 1};
    return chain;
  }

  void offerForcingChain(Node last, Hop hop) {
    const ChainCost cost =
        ChainCost::of(kind_.forcingRating.value_or(0), visits_[last].links + (holds_ ? 1 : 2));
    if (!(cost < bestCost_)) return;
    bestCost_ = cost;
    best_ = {
        .technique = Technique::ForcingChain, .rating = cost.rating, .chains = {chainThrough(last, hop)}};
    conclude(*best_, best_->chains[0].back());
  }

  void offerCycle(Node last, Hop hop) {
    const ChainCost cost = ChainCost::of(kind_.cycleRating, visits_[last].links + 1);
    if (cost.links < 4 || !(cost < bestCost_)) return;

    // What sees a digit both in a true link and in a false one sees it either way.
    std::array<PerDigit<CellSet>, 2> seeing{};
    CellSet cells;
    const auto note = [&](Node node, bool holds) {
      const auto [cell, digit] = graph_.candidate(node);
      cells.insert(cell);
      seeing[holds ? 1 : 0][digit] |= position_.map().peers(cell);
    };
    note(hop.rival, false);
    walkBack(last, note);
    Step step{Technique::Cycle, cost.rating};
    for (const Digit digit : kDigits)
      step.eliminations[digit] = (seeing[0][digit] & seeing[1][digit] & position_.places(digit)) - cells;
    if (!step.eliminates()) return;
    step.chains = {chainThrough(last, hop)};
    bestCost_ = cost;
    best_ = std::move(step);
  }

  const Position& position_;
  LinkGraph graph_;
  ChainKind kind_{};
  Lists<Node> partners_;
  Lists<Hop> hops_;

  int search_ = 0;

  bool holds_ = true;
  std::vector<Visit> visits_;
  std::vector<Node> queue_;

  std::optional<Step> best_;
  ChainCost bestCost_;
};

}  // namespace

bool findSimpleChain(const Position& position, const StepSink& sink) {
  std::optional<Step> step = SimpleChainSearch(position).run();
  return step && sink(*step);
}

}  // namespace sudoku
