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

/// Why the file cannot be renamed over although it may be written, or null.
const char* findObstacle(const fs::path& target, const struct stat& old) {
  struct statx more {};
  statx(AT_FDCWD, target.c_str(), 0, 0, &more);
  if ((more.stx_attributes & (STATX_ATTR_IMMUTABLE | STATX_ATTR_APPEND)) != 0)
    return "it is immutable or append-only";
  if ((more.stx_attributes & STATX_ATTR_MOUNT_ROOT) != 0) return "it is a mount point";
  struct stat folder {};
  const bool isSticky =
      stat(fs::absolute(target).parent_path().c_str(), &folder) == 0 && (folder.st_mode & S_ISVTX) != 0;
  const uid_t user = geteuid();
  return isSticky && user != 0 && user != old.st_uid && user != folder.st_uid
             ? "it belongs to another user, in a sticky folder"
             : nullptr;
}

/// Gives nobody a right that the old file did not. Returns what could not be kept, or nothing.
std::string copyAccess(const std::string& from, const struct stat& old, int descriptor) {
  constexpr const char* kAcl = "system.posix_acl_access";
  // Only root may give a file away, so for others this may fail; then the group's rights are not passed on.
  const bool sameOwner = fchown(descriptor, old.st_uid, old.st_gid) == 0 || old.st_uid == geteuid();
  const bool sameGroup = fchown(descriptor, static_cast<uid_t>(-1), old.st_gid) == 0;
  std::string acl(std::max<ssize_t>(getxattr(from.c_str(), kAcl, nullptr, 0), 0), '\0');
  // The new file may have inherited the folder's ACL.
  fremovexattr(descriptor, kAcl);
  // With an ACL, the group's bits are its mask.
  fchmod(descriptor, old.st_mode & (sameGroup && acl.empty() ? 0777 : 0707));
  const bool sameAcl =
      acl.empty() || (sameGroup && getxattr(from.c_str(), kAcl, acl.data(), acl.size()) > 0 &&
                      fsetxattr(descriptor, kAcl, acl.data(), acl.size(), 0) == 0);
  std::string lost;
  for (const auto& [isSame, what] : {std::pair(sameOwner, "owner"), {sameGroup, "group"}, {sameAcl, "ACL"}}) {
    if (!isSame) lost.append(lost.empty() ? "" : " and ").append(what);
  }
  return lost;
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

  if (const char* obstacle = exists ? findObstacle(target, old) : nullptr)
    throw Error("cannot replace {}: {}; write to another file", name_, obstacle);
  target_ = target;
  const int descriptor = open(temporary_.emplace(target).path().c_str(),
                              O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? old.st_mode & 0600 : 0666);
  if (descriptor < 0) fail();
  file_ = fdopen(descriptor, "wb");
  if (const std::string lost = exists ? copyAccess(target, old, descriptor) : ""; !lost.empty())
    warning_ = fmt::format("{} will be replaced, and the new file cannot keep its {}", name_, lost);
  replacesFile_ = exists;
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
  if (pwrite(fileno(file_), bytes.data(), bytes.size(), start_.value_or(-1)) != std::ssize(bytes)) fail();
}

bool OutputFile::isReplaceable(const std::string& path) { return path != "-" && replaceableTarget(path); }

void OutputFile::keepAs(const std::string& path) {
  std::string kept = path;
  if (!temporary_ || std::rename(temporary_->path().c_str(), path.c_str()) != 0) fail();
  keptAs_ = std::move(kept);
}

void OutputFile::continueIn(const std::string& path, int descriptor, std::uint64_t size) {
  if (ftruncate(descriptor, static_cast<off_t>(size)) != 0 || dup2(descriptor, fileno(file_)) < 0 ||
      fseeko(file_, 0, SEEK_END) != 0)
    fail();
  keptAs_ = path;
  temporary_.reset();
  // The old file's rights may have changed meanwhile.
  if (struct stat old{}; stat(target_.c_str(), &old) == 0) copyAccess(target_, old, descriptor);
}

int OutputFile::duplicate() const { return fcntl(fileno(file_), F_DUPFD_CLOEXEC, 0); }

bool OutputFile::isTerminal() const { return isatty(fileno(file_)) != 0; }

void OutputFile::commit() {
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  const std::string& written = keptAs_.empty() && temporary_ ? temporary_->path() : keptAs_;
  if (!written.empty() && std::rename(written.c_str(), target_.c_str()) != 0) fail();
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
