#include "pipeline/files/bytes/input_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "pipeline/support/error.hpp"

namespace sudoku {

/// Without `O_NONBLOCK`, opening a named pipe would wait for its writer, and nothing could stop that.
InputFile::InputFile(const std::string& path)
    : name_(path == "-" ? "standard input" : path),
      descriptor_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (descriptor_ < 0) throwSystemError("read", name_);
  // Files under /proc claim to be empty, and a shell may have read the start of standard input.
  struct stat status {};
  if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) && status.st_size > 0 &&
      lseek(descriptor_, 0, SEEK_CUR) == 0) {
    size_ = status.st_size;
    // Leaves standard input at its end, as a plain reader would.
    lseek(descriptor_, 0, SEEK_END);
  }
}

InputFile::~InputFile() { close(descriptor_); }

void InputFile::readAt(std::uint64_t offset, std::span<char> into) const {
  while (!into.empty()) {
    const ssize_t size = pread(descriptor_, into.data(), into.size(), static_cast<off_t>(offset));
    if (size == 0) throw Error("{} shrank while it was being read", name_);
    if (size < 0 && errno == EINTR) continue;
    if (size < 0) throwSystemError("read", name_);
    into = into.subspan(size);
    offset += size;
  }
  position_.store(offset, std::memory_order_relaxed);
}

std::unique_ptr<ByteStream> InputFile::between(std::uint64_t begin, std::uint64_t end) const {
  return makeStream([this, next = begin, end](std::span<char> into, Wait /*wait*/) mutable {
    into = into.first(std::min<std::uint64_t>(into.size(), end - next));
    readAt(next, into);
    next += into.size();
    return into.size();
  });
}

std::unique_ptr<ByteStream> InputFile::whole(std::stop_token stop) const {
  if (size_) return between(0, *size_);
  constexpr int kBriefMilliseconds = 1;
  constexpr int kStopCheckMilliseconds = 100;
#ifdef F_SETPIPE_SZ
  // A larger pipe means fewer stalls. Where this fails, the pipe works as it is.
  fcntl(descriptor_, F_SETPIPE_SZ, 1 << 20);
#endif
  return makeStream(
      [this, stop = std::move(stop)](std::span<char> into, Wait wait) -> std::optional<std::size_t> {
        while (!stop.stop_requested()) {
          pollfd watched{descriptor_, POLLIN, 0};
          const int ready =
              poll(&watched, 1, wait == Wait::Briefly ? kBriefMilliseconds : kStopCheckMilliseconds);
          if (ready == 0 && wait == Wait::Briefly) return std::nullopt;
          if (ready == 0) continue;
          const ssize_t size = ready < 0 ? -1 : read(descriptor_, into.data(), into.size());
          if (size >= 0) return size;
          if (errno != EINTR && errno != EAGAIN) throwSystemError("read", name_);
        }
        return 0;
      });
}

}  // namespace sudoku
