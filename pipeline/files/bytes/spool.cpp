#include "pipeline/files/bytes/spool.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kMostSpooledInMemory = std::size_t{4} << 20;

}  // namespace

std::size_t Spool::readSome(std::uint64_t offset, std::span<char> into) {
  if (file_ != nullptr) {
    *position_ = std::min(offset, size());
    into = into.first(std::min<std::uint64_t>(into.size(), size() - *position_));
    file_->readAt(offset, into);
    return into.size();
  }
  while (stream_ && offset >= end()) pull(Wait::Forever);
  if (offset >= end()) return 0;
  if (offset >= memoryStart_) return memory_.copy(into.data(), into.size(), offset - memoryStart_);
  const ssize_t size =
      pread(fileno(spilled_.get()), into.data(), into.size(), static_cast<off_t>(offset - spillStart_));
  if (size <= 0) throwSystemError("read the temporary copy of", name_);
  return size;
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
  spilled_.reset();
  memory_.erase(0, offset - memoryStart_);
  memoryStart_ = offset;
}

bool Spool::pull(Wait wait) {
  if (memory_.size() >= kMostSpooledInMemory) spill();
  std::array<char, std::size_t{32} << 10> bytes;
  const std::optional<std::size_t> size = stream_->read(bytes, wait);
  if (size == 0U) stream_.reset();
  memory_.append(bytes.data(), size.value_or(0));
  return size.has_value();
}

void Spool::spill() {
  const char* variable = std::getenv("TMPDIR");
  const std::string folder = variable != nullptr && variable[0] != '\0' ? variable : "/tmp";
  if (!spilled_) {
    std::string path = folder + "/sudoku-XXXXXX";
    if (const int descriptor = mkstemp(path.data()); descriptor >= 0) {
      unlink(path.c_str());
      spilled_.reset(fdopen(descriptor, "w+b"));
    }
    spillStart_ = memoryStart_;
  }
  if (!spilled_ || std::fwrite(memory_.data(), 1, memory_.size(), spilled_.get()) != memory_.size() ||
      std::fflush(spilled_.get()) != 0) {
    throwSystemError(fmt::format("keep a temporary copy of {} in", name_), folder);
  }
  memoryStart_ = end();
  memory_.clear();
}

}  // namespace sudoku
