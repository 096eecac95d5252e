#include "pipeline/flow/input_feed.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/io/error.hpp"

namespace sudoku {

InputFeed::InputFeed(std::vector<std::string> operands, ReadOptions options, std::optional<Shard> shard,
                     std::stop_token stop)
    : operands_(std::move(operands)), options_(std::move(options)), shard_(shard), stop_(std::move(stop)) {
  options_.inShard = shard_.has_value();
  if (operands_.empty()) operands_.emplace_back("-");
  for (const std::string& operand : operands_) {
    struct stat status {};
    const bool isPath = operand != "-" && !isTypedPuzzle(operand);
    if (isPath && (stat(operand.c_str(), &status) != 0 || access(operand.c_str(), R_OK) != 0))
      throwSystemError("read", operand);
    if (shard_ && !S_ISREG(status.st_mode)) {
      throw Error("{} cannot be sharded: a shard has to seek, which needs a regular file",
                  operand == "-" ? "standard input" : operand);
    }
    starts_.push_back(starts_.back() + status.st_size);
  }

  constexpr std::size_t kMostOpenFiles = 256;
  while (opened_.size() < std::min(operands_.size(), kMostOpenFiles) && (!first_ || first_->layout().isEmpty))
    first_ = opened_.emplace_back(open(opened_.size()));
  for (std::size_t i = 0;
       shard_ && !followsRecords_ && i < operands_.size() && starts_[i] < shard_->begin(starts_.back());
       ++i) {
    followsRecords_ = (i < opened_.size() ? opened_[i] : open(i))->skipsRecords();
  }
}

std::shared_ptr<Input> InputFeed::open(std::size_t index) const {
  auto input = std::make_shared<Input>(operands_[index], options_, stop_);
  if (shard_) {
    const auto within = [&](std::uint64_t offset) {
      return std::clamp(offset, starts_[index], starts_[index + 1]) - starts_[index];
    };
    input->restrictTo(within(shard_->begin(starts_.back())), within(shard_->end(starts_.back())));
  }
  return input;
}

bool InputFeed::next(Chunk& chunk, ChunkSizer& sizer) {
  if (index_ == operands_.size()) return false;
  if (opened_.empty()) {
    chunk.input = nullptr;
    opened_.push_back(open(index_));
    if (check_) check_(*opened_.front());
  }
  Input& input = *opened_.front();

  constexpr std::size_t kLargestChunk = std::size_t{768} << 10;
  const std::size_t recordSize = sizer.isStrict() ? kCellCount : input.layout().bytesPerRecord;
  const std::optional<std::uint64_t> bytesLeft = input.bytesLeft();
  const std::size_t records =
      sizer.next(chunk, bytesLeft ? std::optional(*bytesLeft / recordSize) : std::nullopt);
  chunk.input = opened_.front();
  input.cut(chunk, std::min(records * recordSize, kLargestChunk));

  chunk.progress = input.progress();
  if (chunk.progress)
    chunk.progress = (static_cast<double>(index_) + *chunk.progress) / static_cast<double>(operands_.size());
  if (chunk.endsInput) {
    opened_.pop_front();
    ++index_;
  }
  return true;
}

}  // namespace sudoku
