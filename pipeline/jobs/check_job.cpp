#include "pipeline/jobs/check_job.hpp"

#include <fmt/format.h>

#include <cmath>

#include "engine/constraints/classic.hpp"
#include "engine/constraints/faults.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

struct Score {
  bool isScored = false;
  bool isRight = false;
  /// Of the puzzle's blanks.
  int correct = 0;
  int wrong = 0;
  int unfilled = 0;
};

// The job fills these two in.
std::vector<Score> scores(Batch& batch) { return std::vector<Score>(batch.size()); }
/// For each record that has a conflict, and perhaps for some others.
std::vector<std::string> conflicts(Batch& /*batch*/) { return {}; }

Value verdictValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  if (!batch.hasFailed(index)) return toValue("ok");
  const auto* found = batch.find<conflicts>();
  return found != nullptr && index < found->size() && !(*found)[index].empty() ? toValue((*found)[index])
                                                                               : missingValue(batch, index);
}

constexpr FieldKind kVerdictField{"verdict", FieldKind::Type::Text, verdictValue};
template <int Score::*kCells>
Value showCells(const Score& score) {
  return toValue(score.*kCells);
}
constexpr FieldKind kCorrectField =
    fieldOf<scores, showCells<&Score::correct>>("correct", FieldKind::Type::Integer);
constexpr FieldKind kWrongField =
    fieldOf<scores, showCells<&Score::wrong>>("wrong", FieldKind::Type::Integer);
constexpr FieldKind kUnfilledField =
    fieldOf<scores, showCells<&Score::unfilled>>("unfilled", FieldKind::Type::Integer);

/// Empty if the solution is right.
std::string findFaults(const Batch& batch, std::size_t index, GridView stated) {
  if (!batch.shape().isClassic()) return describeFaults(batch.puzzle(index), stated);
  // A right solution that keeps the givens vouches for them too.
  const Grid& puzzle = batch.puzzles()[index];
  const Grid* solution = stated ? &stated.classic() : nullptr;
  const bool isPlainlyRight =
      batch.rulesOf(index) == nullptr && obeysClassicRules(solution != nullptr ? *solution : puzzle) &&
      (solution == nullptr || (solution->isComplete() && keepsGivens(*solution, puzzle)));
  return isPlainlyRight ? "" : describeFaults(puzzle, solution, batch.compiledRulesOf(index)->engine());
}

/// `noun` is what the user calls the grid.
void judge(Batch& batch, std::size_t index, GridView solution, std::string_view problem,
           std::string_view noun) {
  if (!problem.empty())
    return batch.fail(index, Status::Malformed, fmt::format("the {} cannot be checked: {}", noun, problem));
  const std::string faults = findFaults(batch, index, solution);
  if (faults.empty()) return;
  batch.fail(index, Status::Conflict, "conflict: " + faults);
  batch.get<conflicts>().resize(index);
  batch.get<conflicts>().push_back("conflict " + faults);
}

JobTraits checkTraits(bool isScoring, bool readsSolutions) {
  JobTraits traits{.results = {{&kVerdictField}},
                   .needs = {.solution = isScoring},
                   .replays = !readsSolutions,
                   .needsStatedSolution = readsSolutions,
                   .isQuick = true};
  if (isScoring) traits.extras = {{&kCorrectField}, {&kWrongField}, {&kUnfilledField}};
  return traits;
}

}  // namespace

CheckJob::CheckJob(Scoring scoring, std::unique_ptr<AnswerList> answers)
    : Job(checkTraits(scoring == Scoring::On, !answers)), scoring_(scoring), answers_(std::move(answers)) {}

Rest CheckJob::run(Batch& batch, JobContext& context) {
  const std::vector<GivenAnswer> answers =
      answers_ ? takeAnswers(batch, context) : std::vector<GivenAnswer>();
  if (scoring_ == Scoring::On) {
    // No record may be scored twice.
    batch.mayHandBack = false;
    search(batch);
  }
  const Details none;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const Details& details = batch.detailsOf(index) != nullptr ? *batch.detailsOf(index) : none;
    const GridView grid = !answers_             ? batch.statedSolutionOf(index)
                          : answers[index].grid ? *answers[index].grid
                                                : GridView();
    judge(batch, index, grid, answers_ ? answers[index].problem : details.solutionProblem,
          scoring_ == Scoring::On ? "answer" : "solution");
    if (scoring_ == Scoring::On)
      score(batch, index, grid, answers_ ? answers[index].noDigits : details.noDigits);
  }
  return {};
}

std::vector<GivenAnswer> CheckJob::takeAnswers(Batch& batch, JobContext& context) {
  std::vector<GivenAnswer> answers;
  context.inOrder([&] {
    while (answers.size() < batch.size()) {
      std::optional<GivenAnswer> answer = answers_->next(
          batch.records(), [&](std::string warning) { batch.warnAt(answers.size(), std::move(warning)); });
      if (!answer)
        return batch.refuse(answers.size(), fmt::format("{} has no answer for this record; it holds only {}",
                                                        answers_->name(), withCommas(answersTaken_)));
      answers.push_back(std::move(*answer));
      ++answersTaken_;
    }
  });
  return answers;
}

void CheckJob::score(Batch& batch, std::size_t index, GridView answer, std::string_view noDigits) {
  const GridView puzzle = batch.puzzle(index);
  const GridView solution = batch.solutionOf(index);
  Score& score = batch.get<scores>()[index] = {true, answer && batch.isLive(index)};
  for (int cell = 0; cell < puzzle.size(); ++cell) {
    if (puzzle[cell] != kBlank) continue;
    if (!answer || answer[cell] == kBlank) {
      ++(answer && contains(noDigits, static_cast<char>(cell)) ? score.wrong : score.unfilled);
    } else {
      ++(score.isRight || (solution && answer[cell] == solution[cell]) ? score.correct : score.wrong);
    }
  }
}

void CheckJob::count(const Batch& batch, JobCounts& counts) const {
  const std::vector<Score>* found = batch.find<scores>();
  auto& [answers, rightAnswers, blanks, rightCells] = counts;
  for (std::size_t index = 0; found != nullptr && index < batch.size(); ++index) {
    const Score& score = (*found)[index];
    answers += score.isScored ? 1 : 0;
    rightAnswers += score.isRight ? 1 : 0;
    blanks += score.correct + score.wrong + score.unfilled;
    rightCells += score.correct;
  }
}

void CheckJob::finish() {
  const Records none;
  // Empty lines may end a file.
  while (const auto answer =
             answers_ ? answers_->next(none, [](const std::string& /*warning*/) {}) : std::nullopt) {
    if (answer->problem != kMissingAnswer)
      throw Error(
          "{} holds more answers than the {} records; --answers needs one for each record, in the same order",
          answers_->name(), withCommas(answersTaken_));
  }
}

JobSummary CheckJob::summary(const Tally& total) const {
  if (scoring_ == Scoring::Off) return {};
  const auto [answers, rightAnswers, blanks, rightCells] = total.counts;
  // Rounded down, so that 100% means all.
  const auto percent = [](std::uint64_t part, std::uint64_t all) {
    return all == 0 ? 0 : std::floor(1e4 * static_cast<double>(part) / static_cast<double>(all)) / 100;
  };
  return {fmt::format("{}% of the answers and {}% of the cells right", percent(rightAnswers, answers),
                      percent(rightCells, blanks)),
          {{"answers", answers},
           {"right_answers", rightAnswers},
           {"blanks", blanks},
           {"right_cells", rightCells}}};
}

}  // namespace sudoku
