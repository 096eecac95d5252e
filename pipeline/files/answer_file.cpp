#include "pipeline/files/answer_file.hpp"

#include "pipeline/support/error.hpp"

namespace sudoku {

AnswerFile::AnswerFile(const std::string& path)
    : input_(std::make_shared<Input>(
          path, ReadOptions{.wantsStatedSolution = true, .judgesStatedSolution = true}, std::stop_token())) {}

std::optional<GivenAnswer> AnswerFile::next(std::vector<std::string>& warnings) {
  constexpr std::size_t kChunkSize = std::size_t{128} << 10;
  for (TurnTime turns; index_ == records_.size(); index_ = 0) {
    if (!chunk_) chunk_ = input_->claim(kChunkSize, buffers_);
    if (!chunk_) return std::nullopt;
    records_.clear();
    try {
      chunk_ = chunk_->load(records_, {}, turns);
    } catch (const RecordError& error) {
      throw Error("{}: {}", name(), error.what());
    }
    for (const std::string& note : records_.origin.input->notes)
      addWarning(warnings, fmt::format("{}: {}", name(), note));
    for (const std::string& warning : records_.warnings) addWarning(warnings, warning);
  }
  const Record& record = records_.records()[index_];
  const Grid& grid = records_.puzzles()[index_++];
  const Details* details = records_.detailsOf(record);
  if (details == nullptr) return GivenAnswer{grid};
  if (details->statedSolution && !isFailure(record.status) && grid.isComplete() &&
      grid != details->statedSolution)
    throw Error(
        "{} holds two complete grids in a record; keep only the answers, or check that file with --answers "
        "COLUMN",
        name());
  if (details->statedSolution) return GivenAnswer{details->statedSolution};
  const std::string_view problem = isFailure(record.status) ? details->problem : details->solutionProblem;
  return problem.empty() ? GivenAnswer{grid} : GivenAnswer{.problem = std::string(problem)};
}

}  // namespace sudoku
