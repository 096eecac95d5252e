#include "pipeline/files/read/scanned_text.hpp"

#include "pipeline/batch/answers.hpp"
#include "pipeline/batch/rules_json.hpp"

namespace sudoku {

ScannedText scanVariant(const std::function<VariantPuzzle()>& read) {
  try {
    VariantPuzzle variant = read();
    return {.kind = ScannedText::Kind::Puzzle,
            .puzzle = GridView(variant.puzzle).copy(),
            .rules = variant.rules.isClassic() ? nullptr
                                               : std::make_shared<const RuleSet>(std::move(variant.rules)),
            .remarks = std::move(variant.remarks)};
  } catch (const BadRules& error) {
    return ScannedText::damaged(error.what());
  }
}

void addScanned(Records& records, Place place, const ScannedText& scanned, std::string_view text) {
  if (scanned.isPuzzle() && scanned.puzzle.shape != records.notation().shape())
    return addScanned(
        records, place,
        {.problem = "a 9x9 puzzle, but this input is read as " + records.notation().shape().name()}, text);
  if (scanned.isPuzzle()) {
    for (const Remark& remark : scanned.remarks) records.warn(remark.message, remark.kind);
    records.add(place, scanned.puzzle);
    records.setRules(scanned.rules);
    if (!scanned.noDigits.empty()) records.editDetails().noDigits = records.keep(scanned.noDigits);
    return;
  }
  records.addFailure(place, scanned.problem, scanned.status);
  records.editDetails().damagedText = trim(text);
}

void addStatedSolution(Records& records, const ScannedText& scanned) {
  if (!scanned.noDigits.empty()) records.editDetails().noDigits = records.keep(scanned.noDigits);
  if (scanned.isPuzzle()) return records.setStatedSolution(scanned.puzzle);
  records.editDetails().solutionProblem =
      records.keep(scanned.isMissing ? std::string(kMissingAnswer) : scanned.problem);
}

}  // namespace sudoku
