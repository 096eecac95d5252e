#include "pipeline/files/bytes/scratch_file.hpp"

#include <unistd.h>

#include <cstdlib>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

std::string scratchFolder() {
  const char* variable = std::getenv("TMPDIR");
  return variable != nullptr && variable[0] != '\0' ? variable : "/tmp";
}

}  // namespace

void ScratchFile::append(std::string_view bytes) {
  if (!file_) {
    std::string path = scratchFolder() + "/sudoku-XXXXXX";
    const int descriptor = mkstemp(path.data());
    if (descriptor < 0) fail("keep");
    unlink(path.c_str());
    file_.reset(fdopen(descriptor, "w+b"));
  }
  if (!file_ || std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size() ||
      std::fflush(file_.get()) != 0)
    fail("keep");
  size_ += bytes.size();
}

std::size_t ScratchFile::read(std::uint64_t offset, std::span<char> into) const {
  into = into.first(std::min<std::uint64_t>(into.size(), size_ - offset));
  for (std::size_t done = 0; done < into.size();) {
    const ssize_t size =
        pread(fileno(file_.get()), into.data() + done, into.size() - done, static_cast<off_t>(offset + done));
    if (size <= 0) fail("read");
    done += size;
  }
  return into.size();
}

void ScratchFile::clear() {
  file_.reset();
  size_ = 0;
}

void ScratchFile::fail(std::string_view action) const {
  const int reason = errno;
  throw SystemError(reason, fmt::format("{} {} in", action, content_),
                    scratchFolder() + " (the folder for temporary files, which TMPDIR sets)");
}

}  // namespace sudoku
