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

// The job fills these in.
std::vector<bool> areScored(Batch& batch) { return std::vector<bool>(batch.size()); }
std::vector<bool> areRight(Batch& batch) { return std::vector<bool>(batch.size()); }
std::vector<int> correctCells(Batch& batch) { return std::vector<int>(batch.size()); }

/// For each record that has a conflict, and perhaps for some others.
std::vector<std::string> conflicts(Batch& /*batch*/) { return {}; }

Value verdictValue(const Field& /*field*/, const Batch& batch, std::size_t index) {
  if (!batch.hasFailed(index)) return toValue("ok");
  const auto* found = batch.find<conflicts>();
  return found != nullptr && index < found->size() && !(*found)[index].empty() ? toValue((*found)[index])
                                                                               : missingValue(batch, index);
}

constexpr FieldKind kVerdictField{"verdict", FieldKind::Type::Text, verdictValue};
constexpr FieldKind kCorrectField = fieldOf<correctCells>("correct", FieldKind::Type::Integer);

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

JobTraits checkTraits(bool scores, bool readsSolutions) {
  JobTraits traits{.results = {{&kVerdictField}},
                   .needs = {.solution = scores},
                   .replays = !readsSolutions,
                   .needsStatedSolution = readsSolutions,
                   .isQuick = true};
  if (scores) traits.extras = {{&kCorrectField}};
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
    if (scoring_ == Scoring::On) score(batch, index, grid);
  }
  return {};
}

std::vector<GivenAnswer> CheckJob::takeAnswers(Batch& batch, JobContext& context) {
  std::vector<GivenAnswer> answers;
  context.inOrder([&] {
    while (answers.size() < batch.size()) {
      std::optional<GivenAnswer> answer = answers_->next(
          batch.notation(), [&](std::string warning) { batch.warnAt(answers.size(), std::move(warning)); });
      if (!answer)
        return batch.refuse(answers.size(), fmt::format("{} has no answer for this record; it holds only {}",
                                                        answers_->name(), withCommas(answersTaken_)));
      answers.push_back(std::move(*answer));
      ++answersTaken_;
    }
  });
  return answers;
}

void CheckJob::score(Batch& batch, std::size_t index, GridView answer) {
  const GridView puzzle = batch.puzzle(index);
  const int blanks = puzzle.size() - puzzle.clueCount();
  const bool isRight = answer && batch.isLive(index);
  int correct = isRight ? blanks : 0;
  if (!isRight && answer && batch.outcomes[index].hasSolution) {
    const GridView solution = batch.solutions[index];
    for (int cell = 0; cell < puzzle.size(); ++cell)
      correct += puzzle[cell] == kBlank && answer[cell] == solution[cell] ? 1 : 0;
  }
  batch.get<correctCells>()[index] = correct;
  batch.get<areScored>()[index] = true;
  batch.get<areRight>()[index] = isRight;
}

void CheckJob::count(const Batch& batch, JobCounts& counts) const {
  const std::vector<bool>* scored = batch.find<areScored>();
  auto& [answers, rightAnswers, blanks, rightCells] = counts;
  for (std::size_t index = 0; scored != nullptr && index < batch.size(); ++index) {
    if (!(*scored)[index]) continue;
    ++answers;
    rightAnswers += (*batch.find<areRight>())[index] ? 1 : 0;
    blanks += batch.puzzle(index).size() - batch.puzzle(index).clueCount();
    rightCells += (*batch.find<correctCells>())[index];
  }
}

void CheckJob::finish() {
  if (answers_ && answers_->next(Notation::classic(), [](const std::string& /*warning*/) {}))
    throw Error("{} holds more answers than the {} records, so they may not be in step", answers_->name(),
                withCommas(answersTaken_));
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
