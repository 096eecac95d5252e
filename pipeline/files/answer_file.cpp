#include "pipeline/files/answer_file.hpp"

#include <filesystem>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

std::optional<GivenAnswer> AnswerFile::next(const Records& puzzles,
                                            const std::function<void(std::string)>& warn) {
  constexpr std::size_t kChunkSize = std::size_t{128} << 10;
  if (!input_) {
    const Notation& notation = puzzles.notation();
    // Only its name tells a table of one column from lines.
    const std::string extensions = toLower(std::filesystem::path(path_).filename().string()) + '.';
    const std::optional<Format> named = contains(extensions, ".csv.")   ? std::optional(Format::Csv)
                                        : contains(extensions, ".tsv.") ? std::optional(Format::Tsv)
                                                                        : std::nullopt;
    const ReadOptions options{
        .format = named,
        .wish = {notation.shape(), std::string(notation.symbols())},
        .wantsStatedSolution = true,
        .judgesStatedSolution = true,
        .holdsAnswers = true,
        .answerOffset = puzzles.origin.input ? puzzles.origin.input->digitOffset : std::nullopt};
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
  if (stated) return GivenAnswer{stated.copy(), {}, std::string(details->noDigits)};
  if (isFailure(record.status) && details->damagedText == "")
    return GivenAnswer{.problem = std::string(kMissingAnswer)};
  const std::string_view problem = isFailure(record.status) ? details->problem : details->solutionProblem;
  return problem.empty() ? GivenAnswer{grid.copy(), {}, std::string(details->noDigits)}
                         : GivenAnswer{.problem = std::string(problem)};
}

}  // namespace sudoku
