
#include "engine/logic/textbook_search.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/jobs.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// The job fills it in.
std::vector<std::string> explanations(Batch& batch) { return std::vector<std::string>(batch.size()); }
Value showJson(const std::string& text) { return {Value::Kind::Json, text}; }

constexpr FieldKind kStepsInWords = fieldOf<explanations>("steps", FieldKind::Type::Text);
constexpr FieldKind kStepsAsJson = fieldOf<explanations, showJson>("steps", FieldKind::Type::Text);

Rest explainBatch(bool asJson, ExplanationStyle style, Batch& batch, JobContext& /*context*/) {
  std::vector<std::string>& texts = batch.get<explanations>();
  std::size_t bytes = 0;
  const auto explain = [&](const HouseMap& map, std::size_t index, const Inquiry& inquiry) {
    const GridView puzzle = batch.puzzle(index);
    const StepSource source = [&](const auto& observe) {
      if (!style.searches) return assess(map, puzzle, inquiry.withObserver(observe));
      const ValidationEngine* rules =
          map.deductions() != nullptr ? &batch.compiledRulesOf(index)->engine() : nullptr;
      return Assessment{.rating = {.isLowerBound = !searchByTextbook(map, puzzle, rules, observe)}};
    };
    Explanation explanation = asJson ? explainAsJson(source, style)
                                     : explainInWords(source, puzzle, pencilMarksOf(batch.rulesOf(index)),
                                                      batch.solutions[index], style);
    if (style.searches && explanation.assessment.rating.isLowerBound) {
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
  if (!style.searches) batch.set<assessments>(std::move(found));
  return {};
}

}  // namespace

Job explainJob(bool asJson, ExplanationStyle style) {
  std::vector<Field> results = {{asJson ? &kSolutionField : &kStepsInWords}};
  if (asJson && !style.searches) results.push_back({findField("rating")});
  if (asJson) results.push_back({&kStepsAsJson});
  return {{.results = results, .needs = {.solution = true, .uniqueness = true}},
          std::bind_front(explainBatch, asJson, style)};
}

}  // namespace sudoku
