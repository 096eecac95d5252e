#pragma once

#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/explanation.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

class ExplainJob final : public Job {
 public:
  ExplainJob(bool asJson, ExplanationStyle style)
      : Job({.results = resultsOf(asJson), .needs = {.solution = true, .uniqueness = true}}),
        asJson_(asJson),
        style_(style) {}

  void run(Batch& batch, Shift& /*shift*/) override {
    batch.facts.reports.resize(batch.size());
    batch.facts.assessments =
        assessEach(batch, {.extent = Inquiry::Extent::AllSteps, .ceiling = batch.brief().maxRating},
                   [&](const HouseMap& map, std::size_t index, const Inquiry& inquiry) {
                     const Grid& puzzle = batch.puzzles()[index];
                     Explanation explanation =
                         asJson_ ? explainAsJson(map, puzzle, style_, inquiry)
                                 : explainInWords(map, puzzle, pencilMarksOf(batch.rulesOf(index)),
                                                  batch.facts.solutions[index].classic(), style_, inquiry);
                     batch.facts.reports[index] = batch.keep(std::move(explanation.text));
                     return explanation.assessment;
                   });
  }

 private:
  static std::vector<Field> resultsOf(bool asJson) {
    if (asJson) return {{&kSolutionField}, {&kRatingField}, {&kJsonReportField, "steps"}};
    return {{&kReportField, "steps"}};
  }

  bool asJson_;
  ExplanationStyle style_;
};

}  // namespace sudoku
