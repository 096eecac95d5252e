#pragma once

#include "engine/logic/textbook_search.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/explanation.hpp"
#include "pipeline/run/job.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

class ExplainJob final : public Job {
 public:
  ExplainJob(bool asJson, ExplanationStyle style)
      : Job({.results = resultsOf(asJson, style.searches), .needs = {.solution = true, .uniqueness = true}}),
        asJson_(asJson),
        style_(style) {}

  Rest run(Batch& batch, JobContext& /*context*/) override {
    std::vector<std::string>& texts = batch.get<explanations>();
    std::size_t bytes = 0;
    const auto explain = [&](const HouseMap& map, std::size_t index, const Inquiry& inquiry) {
      const GridView puzzle = batch.puzzle(index);
      const StepSource source = [&](const auto& observe) {
        if (!style_.searches) return assess(map, puzzle, inquiry.withObserver(observe));
        const ValidationEngine* rules =
            map.deductions() != nullptr ? &batch.compiledRulesOf(index)->engine() : nullptr;
        return Assessment{.rating = {.isLowerBound = !searchByTextbook(map, puzzle, rules, observe)}};
      };
      Explanation explanation = asJson_ ? explainAsJson(source, style_)
                                        : explainInWords(source, puzzle, pencilMarksOf(batch.rulesOf(index)),
                                                         batch.solutions[index], style_);
      if (style_.searches && explanation.assessment.rating.isLowerBound) {
        batch.fail(index, Status::GaveUp,
                   fmt::format("gave up: its search takes more than the limit of {} steps",
                               withCommas(kMostSearchSteps)));
        return explanation.assessment;
      }
      texts[index] = std::move(explanation.text);
      bytes += texts[index].size();
      if (isHeavy(0, bytes)) batch.handBack(index + 1);
      return explanation.assessment;
    };
    std::vector<Assessment> found = assessEach(
        batch, {.extent = Inquiry::Extent::AllSteps, .ceiling = batch.settings().maxRating}, explain);
    if (!style_.searches) batch.set<assessments>(std::move(found));
    return {};
  }

 private:
  static std::vector<std::string> explanations(Batch& batch) {
    return std::vector<std::string>(batch.size());
  }
  static Value showJson(const std::string& text) { return {Value::Kind::Json, text}; }

  static std::vector<Field> resultsOf(bool asJson, bool searches) {
    static constexpr FieldKind kWords = fieldOf<explanations>("steps", FieldKind::Type::Text);
    static constexpr FieldKind kJson = fieldOf<explanations, showJson>("steps", FieldKind::Type::Text);
    if (asJson && searches) return {{&kSolutionField}, {&kJson}};
    if (asJson) return {{&kSolutionField}, {findField("rating")}, {&kJson}};
    return {{&kWords}};
  }

  bool asJson_;
  ExplanationStyle style_;
};

}  // namespace sudoku
