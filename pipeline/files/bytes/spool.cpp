#include "pipeline/files/bytes/spool.hpp"

#include <array>

namespace sudoku {
namespace {

constexpr std::size_t kMostSpooledInMemory = std::size_t{4} << 20;

}  // namespace

std::size_t Spool::readSome(std::uint64_t offset, std::span<char> into) {
  if (file_ != nullptr) {
    offset = std::min(offset, size());
    into = into.first(std::min<std::uint64_t>(into.size(), size() - offset));
    file_->readAt(offset, into);
    return into.size();
  }
  while (stream_ && offset >= end()) pull(Wait::Forever);
  if (offset >= end()) return 0;
  if (offset >= memoryStart_) return memory_.copy(into.data(), into.size(), offset - memoryStart_);
  return spilled_.read(offset - (memoryStart_ - spilled_.size()), into);
}

std::size_t Spool::read(std::uint64_t offset, std::span<char> into) {
  std::size_t done = 0;
  for (std::size_t size = 1; size != 0 && done < into.size(); done += size)
    size = readSome(offset + done, into.subspan(done));
  return done;
}

bool Spool::isReadyAt(std::uint64_t offset) { return !stream_ || offset < end() || pull(Wait::Briefly); }

std::uint64_t Spool::size() {
  while (stream_) pull(Wait::Forever);
  return file_ != nullptr ? file_->size().value_or(0) : end();
}

void Spool::forgetBefore(std::uint64_t offset) {
  if (file_ != nullptr || offset > end() || offset < memoryStart_ + memory_.size() / 2) return;
  spilled_.clear();
  memory_.erase(0, offset - memoryStart_);
  memoryStart_ = offset;
}

bool Spool::pull(Wait wait) {
  if (memory_.size() >= kMostSpooledInMemory) {
    spilled_.append(memory_);
    memoryStart_ = end();
    memory_.clear();
  }
  std::array<char, std::size_t{32} << 10> bytes;
  const std::optional<std::size_t> size = stream_->read(bytes, wait);
  if (size == 0U) stream_.reset();
  memory_.append(bytes.data(), size.value_or(0));
  return size.has_value();
}

}  // namespace sudoku
