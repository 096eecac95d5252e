#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "pipeline/files/input.hpp"
#include "pipeline/run/source.hpp"

namespace sudoku {

/// What every input must have in common with the first, for one output to hold them all.
struct InputRequirements {
  /// The same format and header, because their records are passed on as they are.
  bool sameLayout = false;
  std::vector<std::string> columns = {};
};

/// Reads the operands one after the other. For a shard, they count as one long file.
class FileSource final : public Source {
 public:
  /// Opens the operands up to the first that is not empty, and makes sure that the others exist. `stop` ends
  /// a wait for a pipe.
  FileSource(std::vector<std::string> operands, ReadOptions options, std::optional<Shard> shard = {},
             const std::stop_token& stop = {});

  /// The one that the output is planned by.
  const Input& firstInput() const { return *first_; }
  /// Whether an earlier shard has records.
  bool followsRecords() const { return followsRecords_; }

  /// A later input that does not meet them ends the run.
  void require(InputRequirements requirements) { requirements_ = std::move(requirements); }

  std::optional<Chunk> claim(std::size_t records) override;
  std::optional<std::uint64_t> recordsLeft() const override { return recordsLeft_; }
  double resume(Bookmark& bookmark) override;
  void interrupt() override { stop_.request_stop(); }

 private:
  std::shared_ptr<Input> open(std::size_t index) const;
  void checkRequirements(const Input& input) const;
  /// How many bytes of the part to read lie before that operand.
  std::uint64_t bytesBefore(std::size_t index) const {
    return std::clamp(starts_[index], begin_, end_) - begin_;
  }
  void scaleShare(Chunk& chunk, const Layout& layout);

  std::vector<std::string> operands_;
  ReadOptions options_;
  std::optional<Shard> shard_;
  std::stop_source stop_;
  /// Where each operand starts in the long file, and where the last one ends.
  std::vector<std::uint64_t> starts_{0};
  /// The part of the long file to read.
  std::uint64_t begin_ = 0;
  std::uint64_t end_ = 0;
  bool hasPipes_ = false;
  double shareClaimed_ = 0;
  std::optional<std::uint64_t> recordsLeft_;
  InputRequirements requirements_;
  Recycler<Buffer> buffers_{8};
  std::shared_ptr<Input> first_;
  /// The current one, and any that were opened ahead of it.
  std::deque<std::shared_ptr<Input>> opened_;
  std::size_t index_ = 0;
  bool followsRecords_ = false;
};

}  // namespace sudoku
