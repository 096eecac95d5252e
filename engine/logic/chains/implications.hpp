#pragma once

#include "engine/logic/chains/consequences.hpp"

namespace sudoku {

/// What follows link by link, each from the one before alone: a true candidate makes its rivals false, and a
/// false one in a group of two makes its partner true.
class Implications {
 public:
  using Node = LinkGraph::Node;

  struct Partner {
    Node node;
    Group group;
  };

  /// Two links at once: a rival is false, so its partner is true.
  struct Hop {
    Node rival;
    Group rivalry;
    Partner partner;
  };

  /// The graph must last.
  void reset(const LinkGraph& graph);
  /// In place of `reset`, if no more is wanted: the nodes that a chain of at most `links` refutes.
  BitRow findRefutedWithin(const LinkGraph& graph, int links);

  std::span<const Partner> partnersOf(Node node) const {
    return {partners_[node].data(), partnerCounts_[node]};
  }
  /// In the order of the rivals. They last until the next `reset`.
  std::span<const Hop> hopsFrom(Node node) {
    if (hopSpans_[node].data() == nullptr) listHops(node);
    return hopSpans_[node];
  }

  /// The nodes that lead to their own opposite.
  BitRow refuted() { return consequences_.refuted(); }
  /// For a node that has a partner.
  BitRow excludedBy(Node node) { return consequences_.excludedBy(node); }
  /// For all nodes.
  Consequences& consequences();

 private:
  static constexpr std::size_t kMostPartners = 8;

  void link(const LinkGraph& graph);
  void addPartner(Node node, Partner partner);
  void listHops(Node node);
  void excludeRivals(Node node);

  const LinkGraph* graph_ = nullptr;
  std::array<std::array<Partner, kMostPartners>, LinkGraph::kMostNodes> partners_;
  std::array<std::uint8_t, LinkGraph::kMostNodes> partnerCounts_;
  /// For each group, the places of its members that have a partner.
  std::array<DigitSet, Group::kMost> paired_;
  std::vector<Node> pairedNodes_;
  std::array<std::span<const Hop>, LinkGraph::kMostNodes> hopSpans_;
  std::vector<Hop> hops_;
  std::size_t hopCount_ = 0;
  BitRows members_;
  BitRows nearer_;
  Consequences consequences_;
  bool isComplete_ = false;
};

}  // namespace sudoku
