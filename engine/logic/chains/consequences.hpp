#pragma once

#include "engine/core/bit_rows.hpp"
#include "engine/logic/chains/link_graph.hpp"

namespace sudoku {

/// What assuming each candidate leads to at most, in whatever order. That is far cheaper to know than how,
/// and it spares tracing the many assumptions from which no step can come.
class Consequences {
 public:
  /// The rows are then undefined.
  void resize(const LinkGraph& graph) {
    size_ = graph.size();
    rows_.resize(size_ + std::size_t{1}, size_);
  }

  /// The nodes that are false if `node` is true. All of them, if it is refuted.
  BitRow excludedBy(LinkGraph::Node node) { return rows_[node]; }
  /// The nodes that lead to a contradiction.
  BitRow refuted() { return rows_[size_]; }
  BitRows& rows() { return rows_; }

  /// Sets `common` to what every member of the group excludes, and returns whether there is any.
  bool findCommon(const LinkGraph& graph, Group group, BitRow common) {
    common.fill(true);
    graph.forEachMember(group, [&](LinkGraph::Node node) { common.intersect(excludedBy(node)); });
    return !common.empty();
  }

  /// Adds what is refuted, and what every member of some group excludes.
  void listFalse(const LinkGraph& graph, std::vector<Candidate>& found);

 private:
  BitRows rows_;
  BitRows scratch_;
  LinkGraph::Node size_ = 0;
};

/// By singles, for all candidates at once on the lanes.
void tryAllCandidates(const LinkGraph& graph, Consequences& consequences);

}  // namespace sudoku
