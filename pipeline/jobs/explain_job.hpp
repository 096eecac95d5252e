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

  Rest run(Batch& batch, JobContext& /*context*/) override {
    std::vector<std::string>& texts = batch.get<explanations>();
    std::size_t bytes = 0;
    const auto explain = [&](const HouseMap& map, std::size_t index, const Inquiry& inquiry) {
      const GridView puzzle = batch.puzzle(index);
      Explanation explanation = asJson_ ? explainAsJson(map, puzzle, style_, inquiry)
                                        : explainInWords(map, puzzle, pencilMarksOf(batch.rulesOf(index)),
                                                         batch.solutions[index], style_, inquiry);
      texts[index] = std::move(explanation.text);
      bytes += texts[index].size();
      if (isHeavy(0, bytes)) batch.handBack(index + 1);
      return explanation.assessment;
    };
    batch.set<assessments>(assessEach(
        batch, {.extent = Inquiry::Extent::AllSteps, .ceiling = batch.settings().maxRating}, explain));
    return {};
  }

 private:
  static std::vector<std::string> explanations(Batch& batch) {
    return std::vector<std::string>(batch.size());
  }
  static Value showJson(const std::string& text) { return {Value::Kind::Json, text}; }

  static std::vector<Field> resultsOf(bool asJson) {
    static constexpr FieldKind kWords = fieldOf<explanations>("steps", FieldKind::Type::Text);
    static constexpr FieldKind kJson = fieldOf<explanations, showJson>("steps", FieldKind::Type::Text);
    if (asJson) return {{&kSolutionField}, {findField("rating")}, {&kJson}};
    return {{&kWords}};
  }

  bool asJson_;
  ExplanationStyle style_;
};

}  // namespace sudoku
