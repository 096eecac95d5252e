#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// Solves each record, and rates those that have one solution and rules that the techniques cover.
class LabelJob final : public Job {
 public:
  explicit LabelJob(int ceiling)
      : Job({.results = {{&kSolutionField}}, .needs = {.count = true}}), ceiling_(ceiling) {}

  void run(Batch& batch, Shift& /*shift*/) override {
    requireSolution(batch, false);
    if (!batch.shape().isClassic()) return;
    const Inquiry inquiry{.ceiling = std::min(ceiling_, batch.brief().maxRating),
                          .stop = batch.brief().limits.stop};
    batch.facts.assessments.assign(batch.size(), {.isMissing = true});
    batch.forEachSlowly([&](std::size_t index) {
      if (!batch.isLive(index) || batch.facts.searches[index].count != 1) return;
      const std::shared_ptr<CompiledRules> rules = batch.compiledRulesOf(index);
      if (rules->solver().constraints().beyondHouses().empty())
        batch.facts.assessments[index] = assess(rules->houseMap(), batch.puzzles()[index], inquiry);
    });
  }

 private:
  int ceiling_;
};

}  // namespace sudoku
