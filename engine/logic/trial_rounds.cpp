#include "engine/logic/trial_rounds.hpp"

#include <algorithm>

namespace sudoku {

TrialRounds& TrialRounds::ofThisThread(const Position& position) {
  thread_local const auto kRounds = std::make_unique<TrialRounds>(position);
  return *kRounds;
}

int TrialRounds::dropRefuted(Position& position) {
  graph_.reset(GroupState(position));
  tryAllCandidates(graph_, consequences_);
  int dropped = 0;
  consequences_.refuted().forEach([&](LinkGraph::Node node) {
    position.eliminate({graph_.candidate(node).cell}, graph_.candidate(node).digit);
    ++dropped;
  });
  return dropped;
}

TrialRounds::End TrialRounds::run(Position& position) {
  while (position.fillSingles()) {
    if (position.open().empty()) return End::Solved;
    if (dropRefuted(position) == 0) return End::Stuck;
  }
  return End::Contradiction;
}

float TrialRounds::shareExcluded() {
  int excluded = 0;
  for (LinkGraph::Node node = 0; node < graph_.size(); ++node)
    excluded += consequences_.excludedBy(node).size();
  return static_cast<float>(excluded) / static_cast<float>(candidateCount() * candidateCount());
}

std::vector<Candidate> TrialRounds::listWrong(const Grid& solution) {
  std::vector<std::pair<int, LinkGraph::Node>> ranked;
  for (LinkGraph::Node node = 0; node < graph_.size(); ++node) {
    const auto [cell, digit] = graph_.candidate(node);
    if (solution[cell] != digit) ranked.emplace_back(-consequences_.excludedBy(node).size(), node);
  }
  std::ranges::sort(ranked);
  std::vector<Candidate> wrong;
  wrong.reserve(ranked.size());
  for (const auto& [rank, node] : ranked) wrong.push_back(graph_.candidate(node));
  return wrong;
}

}  // namespace sudoku
