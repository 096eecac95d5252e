#include "pipeline/files/answer_file.hpp"

#include "pipeline/support/error.hpp"

namespace sudoku {

std::optional<GivenAnswer> AnswerFile::next(const Notation& notation,
                                            const std::function<void(std::string)>& warn) {
  constexpr std::size_t kChunkSize = std::size_t{128} << 10;
  if (!input_) {
    const ReadOptions options{.wish = {notation.shape(), std::string(notation.symbols())},
                              .wantsStatedSolution = true,
                              .judgesStatedSolution = true,
                              .hasNoTitles = true};
    input_ = std::make_shared<Input>(path_, options, std::stop_token());
    reader_.emplace(input_, kChunkSize);
  }
  for (; index_ == records_.size(); index_ = 0) {
    try {
      if (!reader_->read(records_)) return std::nullopt;
    } catch (const RecordError& error) {
      throw Error("{}: {}", name(), error.what());
    }
    for (const std::string& note : records_.origin.input->notes) warn(fmt::format("{}: {}", name(), note));
    for (const Remark& remark : records_.known.remarks) {
      if (remark.kind != Diagnostic::Kind::Unused) warn(remark.message);
    }
  }
  const Record& record = records_.records()[index_];
  const GridView grid = records_.puzzles()[index_++];
  const GridView stated = records_.statedSolutionOf(record);
  const Details* details = records_.detailsOf(record);
  if (details == nullptr) return GivenAnswer{grid.copy()};
  if (stated && !isFailure(record.status) && grid.isComplete() && grid != stated)
    throw Error(
        "{} holds two complete grids in a record; keep only the answers, or check that file with --answers "
        "COLUMN",
        name());
  if (stated) return GivenAnswer{stated.copy()};
  const std::string_view problem = isFailure(record.status) ? details->problem : details->solutionProblem;
  return problem.empty() ? GivenAnswer{grid.copy()} : GivenAnswer{.problem = std::string(problem)};
}

}  // namespace sudoku
