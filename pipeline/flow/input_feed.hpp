#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "pipeline/flow/feed.hpp"
#include "pipeline/flow/input.hpp"

namespace sudoku {

/// Reads the operands one after the other. For a shard, they count as one long file.
class InputFeed final : public Feed {
 public:
  /// Opens the operands up to the first that is not empty, and makes sure that the others exist.
  InputFeed(std::vector<std::string> operands, ReadOptions options, std::optional<Shard> shard,
            std::stop_token stop);

  /// The one that the output is planned by.
  const Input& firstInput() const { return *first_; }

  /// `check` sees every later input before it is read, and may throw.
  void onOpen(std::function<void(const Input&)> check) { check_ = std::move(check); }

  bool next(Chunk& chunk, ChunkSizer& sizer) override;
  void load(Chunk& chunk) const override { chunk.input->load(chunk); }
  bool followsRecords() const override { return followsRecords_; }

 private:
  std::shared_ptr<Input> open(std::size_t index) const;

  std::vector<std::string> operands_;
  ReadOptions options_;
  std::optional<Shard> shard_;
  std::stop_token stop_;
  /// Where each operand starts in the long file, and where the last one ends.
  std::vector<std::uint64_t> starts_{0};
  std::function<void(const Input&)> check_;
  std::shared_ptr<Input> first_;
  /// The current one, and any that were opened ahead of it.
  std::deque<std::shared_ptr<Input>> opened_;
  std::size_t index_ = 0;
  bool followsRecords_ = false;
};

}  // namespace sudoku
