#include "pipeline/files/bytes/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <filesystem>
#include <utility>

#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

namespace fs = std::filesystem;

/// The file that `path` leads to, or will once it exists, if it may be replaced.
std::optional<fs::path> replaceableTarget(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code error;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, error); ++links) {
    // /dev/stdout and its like name a file that someone holds open, and who would not see a new one.
    if (fs::canonical(fs::absolute(path).parent_path(), error).string().starts_with("/proc/"))
      return std::nullopt;
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  const fs::file_type type = fs::symlink_status(path, error).type();
  const bool replaceable =
      (type == fs::file_type::regular || type == fs::file_type::not_found) && path.has_filename();
  return replaceable ? std::optional(path) : std::nullopt;
}

/// Gives nobody a right that the old file did not.
void copyAccess(const std::string& from, const struct stat& old, int descriptor) {
  constexpr const char* kAcl = "system.posix_acl_access";
  // Only root may give a file away, so for others this may fail; then the group's rights are not passed on.
  const bool sameGroup = fchown(descriptor, old.st_uid, old.st_gid) == 0 ||
                         fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  std::string acl(std::max<ssize_t>(getxattr(from.c_str(), kAcl, nullptr, 0), 0), '\0');
  // The folder may have passed one on.
  fremovexattr(descriptor, kAcl);
  // With an ACL, the group's bits are its mask.
  fchmod(descriptor, old.st_mode & (sameGroup && acl.empty() ? 0777 : 0707));
  if (sameGroup && !acl.empty() && getxattr(from.c_str(), kAcl, acl.data(), acl.size()) > 0)
    fsetxattr(descriptor, kAcl, acl.data(), acl.size(), 0);
}

}  // namespace

OutputFile::OutputFile(const std::string& path, std::stop_token stop)
    : name_(path == "-" ? "standard output" : path), stop_(std::move(stop)) {
  if (path == "-") {
    file_ = fdopen(dup(STDOUT_FILENO), "wb");
  } else if (const auto target = replaceableTarget(path)) {
    openTemporary(*target);
  } else {
    openInPlace(path);
  }
  if (file_ == nullptr) fail();
  // Writes are large, so a buffer would only add a copy and keep a slow pipe waiting.
  std::setvbuf(file_, nullptr, _IONBF, 0);

  struct stat status {};
  const int descriptor = fileno(file_);
  if (fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
      (fcntl(descriptor, F_GETFL) & O_APPEND) == 0) {
    start_ = ftello(file_);
  }
}

void OutputFile::openInPlace(const std::string& path) {
  int descriptor = -1;
  // A named pipe that has no reader yet refuses to be opened in this way.
  while ((descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666)) <
         0) {
    if (const int reason = errno; reason != ENXIO || !fs::is_fifo(path))
      throw SystemError(reason, "write", name_);
    wait(-1);
  }
  file_ = fdopen(descriptor, "ab");
}

void OutputFile::wait(int descriptor) const {
  constexpr int kMilliseconds = 20;
  if (stop_.stop_requested()) throw SystemError(ECANCELED, "write", name_);
  pollfd watched{descriptor, POLLOUT, 0};
  poll(&watched, 1, kMilliseconds);
}

void OutputFile::openTemporary(const std::string& target) {
  struct stat old {};
  const bool exists = stat(target.c_str(), &old) == 0;
  if (exists && access(target.c_str(), W_OK) != 0) fail();

  target_ = target;
  const int descriptor = open(temporary_.emplace(target).path().c_str(),
                              O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0600 : 0666);
  if (descriptor < 0) fail();
  if (exists) copyAccess(target, old, descriptor);
  replacesFile_ = exists;
  file_ = fdopen(descriptor, "wb");
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) std::fclose(file_);
}

void OutputFile::write(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(std::fwrite(bytes.data(), 1, bytes.size(), file_));
    if (bytes.empty()) return;
    if (errno != EAGAIN && errno != EINTR) fail();
    wait(fileno(file_));
  }
}

void OutputFile::rewriteStart(std::string_view bytes) {
  const off_t end = ftello(file_);
  if (fseeko(file_, start_.value_or(-1), SEEK_SET) != 0) fail();
  write(bytes);
  if (fseeko(file_, end, SEEK_SET) != 0) fail();
}

bool OutputFile::isTerminal() const { return isatty(fileno(file_)) != 0; }

void OutputFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (temporary_ && std::rename(temporary_->path().c_str(), target_.c_str()) != 0) fail();
  temporary_.reset();
}

void OutputFile::fail() const {
  if (errno == EPIPE) throw ClosedPipe();
  throwSystemError("write", name_);
}

void writeFile(const std::string& path, std::string_view bytes) {
  OutputFile file(path);
  file.write(bytes);
  file.commit();
}

}  // namespace sudoku
