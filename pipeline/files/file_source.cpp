#include "pipeline/files/file_source.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/support/error.hpp"

namespace sudoku {

FileSource::FileSource(std::vector<std::string> operands, ReadOptions options, std::optional<Shard> shard,
                       const std::stop_token& stop)
    : operands_(std::move(operands)), options_(std::move(options)), shard_(shard) {
  const std::stop_callback fromOutside(stop, [this] { interrupt(); });
  options_.inShard = shard_.has_value();
  if (operands_.empty()) operands_.emplace_back("-");
  for (const std::string& operand : operands_) {
    struct stat status {};
    const bool isPath = operand != "-" && !isTypedPuzzle(operand);
    if (isPath && (stat(operand.c_str(), &status) != 0 || access(operand.c_str(), R_OK) != 0))
      throwSystemError("read", operand);
    if (shard_ && !S_ISREG(status.st_mode)) {
      throw Error("{} cannot be sharded: --shard needs the path of a regular file",
                  operand == "-" ? "standard input" : operand);
    }
    if (operand == "-") fstat(STDIN_FILENO, &status);
    hasPipes_ |= status.st_mode != 0 && !S_ISREG(status.st_mode);
    starts_.push_back(starts_.back() + (S_ISREG(status.st_mode) ? status.st_size : 0));
  }
  begin_ = shard_.value_or(Shard()).begin(starts_.back());
  end_ = shard_.value_or(Shard()).end(starts_.back());

  constexpr std::size_t kMostOpenFiles = 256;
  while (opened_.size() < std::min(operands_.size(), kMostOpenFiles) && (!first_ || first_->layout().isEmpty))
    first_ = opened_.emplace_back(open(opened_.size()));
  for (std::size_t i = 0; !followsRecords_ && i < operands_.size() && starts_[i] < begin_; ++i)
    followsRecords_ = (i < opened_.size() ? opened_[i] : open(i))->skipsRecords();
}

std::shared_ptr<Input> FileSource::open(std::size_t index) const {
  auto input = std::make_shared<Input>(operands_[index], options_, stop_.get_token(), index);
  const auto within = [&](std::uint64_t offset) {
    return std::clamp(offset, starts_[index], starts_[index + 1]) - starts_[index];
  };
  if (shard_) input->restrictTo(within(begin_), within(end_));
  return input;
}

void FileSource::checkRequirements(const Input& input) const {
  const Layout& layout = input.layout();
  const Layout& first = first_->layout();
  if (layout.isEmpty) return;
  if (input.notation() != first_->notation()) {
    throw Error(
        "{} is {}, but the first input is {}; give them one at a time, or if they have the same size, name "
        "it with --shape",
        input.name(), input.notation().describe(), first_->notation().describe());
  }
  const auto headerOf = [](const Layout& of) { return toLower(trim(of.passThroughHeader.value_or("?"))); };
  if (requirements_.sameLayout && (layout.format != first.format || headerOf(layout) != headerOf(first) ||
                                   (!layout.hasOpenColumns && layout.columns != first.columns))) {
    throw Error(
        "{} is not laid out like the first input, so their records cannot be passed on as they are; choose "
        "the output with --fields",
        input.name());
  }
  for (const std::string& column : requirements_.columns) {
    if (std::ranges::count(layout.columns, column) == 0)
      throw Error("{} has no column {}; choose the output with --fields", input.name(), excerpt(column));
  }
}

double FileSource::resume(Bookmark& bookmark) {
  for (; index_ < bookmark.place.input; ++index_) {
    if (!opened_.empty()) opened_.pop_front();
  }
  if (opened_.empty()) opened_.push_back(open(index_));
  const auto before = static_cast<double>(bytesBefore(index_));
  const auto size = static_cast<double>(bytesBefore(index_ + 1)) - before;
  return shareClaimed_ = (before + size * opened_.front()->resumeAt(bookmark.place.offset)) /
                         static_cast<double>(std::max<std::uint64_t>(end_ - begin_, 1));
}

std::optional<Chunk> FileSource::claim(std::size_t records) {
  for (; index_ < operands_.size(); ++index_, opened_.pop_front()) {
    if (opened_.empty()) checkRequirements(*opened_.emplace_back(open(index_)));
    Input& input = *opened_.front();
    const std::size_t size = records * std::min(input.layout().bytesPerRecord, kChunkBytesEach);
    if (std::optional<Chunk> chunk = input.claim(size, buffers_)) {
      scaleShare(*chunk, input.layout());
      return chunk;
    }
  }
  return std::nullopt;
}

/// Turns the chunk's share of its own input into its share of all inputs, which count by their size.
void FileSource::scaleShare(Chunk& chunk, const Layout& layout) {
  const std::uint64_t size = bytesBefore(index_ + 1) - bytesBefore(index_);
  const auto total = static_cast<double>(end_ - begin_);
  chunk.share *= hasPipes_ || size == 0 ? 0 : static_cast<double>(size) / total;
  shareClaimed_ = std::min(1.0, shareClaimed_ + chunk.share);
  if (!hasPipes_)
    recordsLeft_ = static_cast<std::uint64_t>((1 - shareClaimed_) * total) / layout.bytesPerRecord;
}

}  // namespace sudoku
