#pragma once

#include "pipeline/batch/answers.hpp"
#include "pipeline/files/input.hpp"

namespace sudoku {

/// A file in any format, whose grids are answers. Of a record with a puzzle and a solution, it is the
/// solution.
class AnswerFile final : public AnswerList {
 public:
  explicit AnswerFile(std::string path) : path_(std::move(path)) {}

  const std::string& name() const override { return input_->name(); }
  std::optional<GivenAnswer> next(const Records& puzzles,
                                  const std::function<void(std::string)>& warn) override;

 private:
  std::string path_;
  /// It is opened for the first answer, since wrong ones may not show their shape.
  std::shared_ptr<Input> input_;
  std::optional<InputReader> reader_;
  Records records_;
  std::size_t index_ = 0;
};

}  // namespace sudoku
