
#include <cmath>

#include "engine/constraints/classic.hpp"
#include "engine/constraints/faults.hpp"
#include "pipeline/batch/facts.hpp"
#include "pipeline/jobs/jobs.hpp"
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

/// `noun` is what the user calls the grid. `noDigits` are its cells that hold a number which is no digit.
void judge(Batch& batch, std::size_t index, GridView solution, std::string_view problem,
           std::string_view noun, std::string_view noDigits) {
  if (!problem.empty())
    return batch.fail(index, Status::Malformed, fmt::format("the {} cannot be checked: {}", noun, problem));
  const std::string faults = findFaults(batch, index, solution);
  if (faults.empty()) return;
  std::string message = "conflict: " + faults;
  // The verdict calls such cells blank, as released versions do.
  if (!noDigits.empty()) message += "; it has a number that is no digit in";
  for (const char cell : noDigits)
    message += ' ' + nameOfCell(batch.shape(), static_cast<unsigned char>(cell));
  batch.fail(index, Status::Conflict, message);
  batch.get<conflicts>().resize(index);
  batch.get<conflicts>().push_back("conflict " + faults);
}

/// The answers of `--answers FILE`, which the batches take in the order of their records.
struct AnswerQueue {
  std::unique_ptr<AnswerList> list;
  std::uint64_t taken = 0;

  std::vector<GivenAnswer> takeFor(Batch& batch, JobContext& context) {
    std::vector<GivenAnswer> answers;
    context.inOrder([&] {
      while (answers.size() < batch.size()) {
        std::optional<GivenAnswer> answer = list->next(
            batch.records(), [&](std::string warning) { batch.warnAt(answers.size(), std::move(warning)); });
        if (!answer)
          return batch.refuse(answers.size(),
                              fmt::format("{} has no answer for this record; it holds only {}", list->name(),
                                          withCommas(taken)));
        answers.push_back(std::move(*answer));
        ++taken;
      }
    });
    return answers;
  }

  void requireEnd() const {
    const Records none;
    // Empty lines may end a file.
    while (const auto answer = list->next(none, [](const std::string& /*warning*/) {})) {
      if (answer->problem != kMissingAnswer)
        throw Error(
            "{} holds more answers than the {} records; --answers needs one for each record, in the same "
            "order",
            list->name(), withCommas(taken));
    }
  }
};

void scoreAnswer(Batch& batch, std::size_t index, GridView answer, std::string_view noDigits) {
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

/// Without a `queue`, it judges the solutions that the records state.
Rest checkBatch(bool isScoring, const std::shared_ptr<AnswerQueue>& queue, Batch& batch,
                JobContext& context) {
  const std::vector<GivenAnswer> answers =
      queue ? queue->takeFor(batch, context) : std::vector<GivenAnswer>();
  if (isScoring) {
    // No record may be scored twice.
    batch.mayHandBack = false;
    search(batch);
  }
  const Details none;
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (!batch.isLive(index)) continue;
    const Details& details = batch.detailsOf(index) != nullptr ? *batch.detailsOf(index) : none;
    const GridView grid = !queue                ? batch.statedSolutionOf(index)
                          : answers[index].grid ? *answers[index].grid
                                                : GridView();
    const std::string_view noDigits = queue ? answers[index].noDigits : details.noDigits;
    judge(batch, index, grid, queue ? answers[index].problem : details.solutionProblem,
          isScoring ? "answer" : "solution", noDigits);
    if (isScoring) scoreAnswer(batch, index, grid, noDigits);
  }
  return {};
}

void countScores(const Batch& batch, JobCounts& counts) {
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

JobSummary summariseScores(const JobCounts& total) {
  const auto [answers, rightAnswers, blanks, rightCells] = total;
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

}  // namespace

Job checkJob(bool isScoring, std::unique_ptr<AnswerList> answers) {
  const auto queue = answers ? std::make_shared<AnswerQueue>(AnswerQueue{std::move(answers)}) : nullptr;
  Job job{{.results = {{&kVerdictField}},
           .needs = {.solution = isScoring},
           .needsStatedSolution = !queue,
           .isQuick = true},
          std::bind_front(checkBatch, isScoring, queue)};
  if (isScoring) {
    job.traits.extras = {{&kCorrectField}, {&kWrongField}, {&kUnfilledField}};
    job.count = countScores;
    job.summary = summariseScores;
  }
  if (queue) {
    job.replay = std::bind_front(&AnswerQueue::takeFor, queue);
    job.finish = std::bind_front(&AnswerQueue::requireEnd, queue);
  }
  return job;
}

}  // namespace sudoku
