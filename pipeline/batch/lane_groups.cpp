#include "pipeline/batch/lane_groups.hpp"

#include <algorithm>

namespace sudoku {

LaneGroups::LaneGroups(const Batch& batch, std::span<const std::uint32_t> puzzles)
    : pencilMarks(batch.size()) {
  for (const std::uint32_t index : puzzles) {
    const RuleSet* rules = batch.rulesOf(index);
    if (rules == nullptr || rules->regions || !rules->cages.empty() || !rules->marks.empty()) {
      (rules == nullptr ? classic : others).push_back(index);
      continue;
    }
    pencilMarks[index] = pencilMarksOf(rules);
    auto group = std::ranges::find_if(
        ruled, [&](const Group& each) { return each.rules->rules().names == rules->names; });
    if (group == ruled.end()) {
      const RuleSet shared{rules->names};
      group = ruled.insert(group, {std::make_shared<CompiledRules>(shared), {}});
    }
    (group->rules->solver().laneRules() != nullptr ? group->puzzles : others).push_back(index);
  }
  std::erase_if(ruled, [](const Group& group) { return group.puzzles.empty(); });
}

}  // namespace sudoku
