#pragma once

#include "pipeline/formats/write/explanation.hpp"
#include "pipeline/jobs/job.hpp"

namespace sudoku {

class ExplainJob final : public Job {
 public:
  ExplainJob(bool asJson, ExplanationStyle style)
      : Job({.results = asJson ? std::vector{computedField(Field::Kind::Solution),
                                             computedField(Field::Kind::Rating),
                                             Field{Field::Kind::JsonReport, "steps"}}
                               : std::vector{Field{Field::Kind::Report, "steps"}},
             .needsSolutions = true,
             // An explanation takes a hundred times the room of its puzzle.
             .chunks = {.least = 1, .first = 8, .most = 64}}),
        asJson_(asJson),
        style_(style) {}

  void run(Batch& batch, const Analysis& analysis) const override {
    batch.reports.resize(batch.size());
    analysis.assessWith(batch, [&](const HouseMap& map, std::size_t index) {
      Explanation explanation =
          asJson_ ? explainAsJson(map, batch.puzzles[index], style_)
                  : explainInWords(map, batch.puzzles[index], batch.solutions[index], style_);
      batch.reports[index] = batch.keep(std::move(explanation.text));
      return explanation.assessment;
    });
  }

 private:
  bool asJson_;
  ExplanationStyle style_;
};

}  // namespace sudoku
