#pragma once

#include "pipeline/files/input.hpp"
#include "pipeline/jobs/check_job.hpp"

namespace sudoku {

/// A file in any format, whose grids are answers. Of a record with a puzzle and a solution, it is the
/// solution.
class AnswerFile final : public AnswerList {
 public:
  explicit AnswerFile(const std::string& path);

  const std::string& name() const override { return input_->name(); }
  std::optional<GivenAnswer> next(std::vector<std::string>& warnings) override;

 private:
  Recycler<Buffer> buffers_{2};
  std::shared_ptr<Input> input_;
  std::unique_ptr<Chunk> chunk_;
  Records records_;
  std::size_t index_ = 0;
};

}  // namespace sudoku
