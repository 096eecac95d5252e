#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// Solves each record, and rates those that have one solution and a size that the techniques cover.
class LabelJob final : public Job {
 public:
  explicit LabelJob(int ceiling)
      : Job({.results = {{&kSolutionField}}, .needs = {.count = true}}), ceiling_(ceiling) {}

  Rest run(Batch& batch, JobContext& /*context*/) override {
    requireSolution(batch, false);
    if (!HouseMap::covers(batch.shape())) return {};
    std::vector<Assessment> found(batch.size(), {.isMissing = true});
    batch.forEachSlowly([&](std::size_t index) {
      if (!batch.isLive(index) || batch.searches[index].count != 1) return;
      const std::shared_ptr<const HouseMap> map = batch.houseMapOf(index);
      // Only under marks can the techniques fail, which the book is to warn of.
      const int ceiling = map->deductions() != nullptr ? kHighestRating : ceiling_;
      found[index] = assess(
          *map, batch.puzzle(index),
          {.ceiling = std::min(ceiling, batch.settings().maxRating), .stop = batch.settings().limits.stop});
    });
    batch.set<assessments>(std::move(found));
    return {};
  }

 private:
  int ceiling_;
};

}  // namespace sudoku
