#pragma once

#include "pipeline/batch/answers.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// Finds the rules that the givens break, and verifies the solution that the input states, if any.
class CheckJob final : public Job {
 public:
  enum class Scoring : bool { Off, On };

  /// Without `answers`, the stated solutions are scored.
  explicit CheckJob(Scoring scoring = Scoring::Off, std::unique_ptr<AnswerList> answers = nullptr);

  Rest run(Batch& batch, JobContext& context) override;
  void finish() override;
  void replay(Batch& batch, JobContext& context) override { takeAnswers(batch, context); }
  void count(const Batch& batch, JobCounts& counts) const override;
  JobSummary summary(const Tally& total) const override;

 private:
  std::vector<GivenAnswer> takeAnswers(Batch& batch, JobContext& context);
  static void score(Batch& batch, std::size_t index, GridView answer, std::string_view noDigits);

  Scoring scoring_;
  std::unique_ptr<AnswerList> answers_;
  std::uint64_t answersTaken_ = 0;
};

}  // namespace sudoku
