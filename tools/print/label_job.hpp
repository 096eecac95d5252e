#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// Solves each record, and rates those that have one solution and rules that the techniques cover.
class LabelJob final : public Job {
 public:
  explicit LabelJob(int ceiling)
      : Job({.results = {{&kSolutionField}}, .needs = {.count = true}}), ceiling_(ceiling) {}

  Rest run(Batch& batch, JobContext& /*context*/) override {
    requireSolution(batch, false);
    if (!batch.shape().isClassic()) return {};
    const Inquiry inquiry{.ceiling = std::min(ceiling_, batch.settings().maxRating),
                          .stop = batch.settings().limits.stop};
    std::vector<Assessment> found(batch.size(), {.isMissing = true});
    batch.forEachSlowly([&](std::size_t index) {
      if (!batch.isLive(index) || batch.searches[index].count != 1) return;
      const std::shared_ptr<CompiledRules> rules = batch.compiledRulesOf(index);
      if (rules->solver().constraints().beyondHouses().empty())
        found[index] = assess(rules->houseMap(), batch.puzzles()[index], inquiry);
    });
    batch.set<assessments>(std::move(found));
    return {};
  }

 private:
  int ceiling_;
};

}  // namespace sudoku
