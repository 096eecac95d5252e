#include "pipeline/files/kept_work.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdlib>
#include <utility>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// So many runs may keep work beside one output.
constexpr int kMostKept = 9;

std::string keptPathOf(const std::string& output, int number) {
  return output + ".partial" + (number > 1 ? std::to_string(number) : "");
}

/// What a signal handler may read.
std::array<char, 4096> keptMessage;
std::atomic<std::size_t> keptMessageSize = 0;

void announce(const std::string& path) {
  const std::string message = fmt::format(
      "sudoku: the finished records are kept in {}; the same command goes on from there\n", printable(path));
  keptMessageSize = message.copy(keptMessage.data(), keptMessage.size());
}

double secondsBeforeKeeping() {
  const char* variable = std::getenv("SUDOKU_KEEP_AFTER");
  // A little less than the five that are promised.
  return std::max(parseNumber<double>(variable != nullptr ? variable : "").value_or(4.8), 0.001);
}

/// False if another run holds it. On a file system without locks, nobody does.
bool tryToLock(int descriptor) { return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK; }

}  // namespace

KeptWork::KeptWork(const std::string& output, std::string command, bool restarts)
    : output_(output), latest_{std::move(command)} {
  for (int number = 1; number <= kMostKept; ++number) {
    const std::string path = keptPathOf(output, number);
    if (access(statePathOf(path).c_str(), F_OK) == 0 && !tryToTakeOver(path, restarts))
      others_.push_back(path);
  }
}

KeptWork::~KeptWork() {
  stop();
  if (descriptor_ >= 0) close(descriptor_);
}

/// Returns false if it has to be left alone.
bool KeptWork::tryToTakeOver(const std::string& path, bool drops) {
  const int descriptor = open(path.c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW);
  // The results have become the output, or were deleted.
  if (descriptor < 0) return errno == ENOENT && unlink(statePathOf(path).c_str()) == 0;
  struct stat status {};
  const bool isFree = tryToLock(descriptor) && fstat(descriptor, &status) == 0;
  std::optional<Checkpoint> found = isFree && !drops && !isTakenOver_ ? loadCheckpoint(path) : std::nullopt;
  const bool isOurs = found && found->command == latest_.command && status.st_uid == geteuid();
  if (isOurs && std::cmp_greater_equal(status.st_size, found->bytes)) {
    latest_ = std::move(*found);
    path_ = path;
    statePath_ = statePathOf(path);
    descriptor_ = descriptor;
    isSaved_ = isTakenOver_ = true;
    announce(path);
    return true;
  }
  // A shorter file than its state says has lost results.
  const bool isDropped =
      (isOurs || (isFree && drops)) && unlink(path.c_str()) == 0 && unlink(statePathOf(path).c_str()) == 0;
  close(descriptor);
  return isDropped;
}

void KeptWork::start(OutputFile& file, std::function<std::string(std::uint64_t)> header) {
  file_ = &file;
  header_ = std::move(header);
  if (isTakenOver_) file.continueIn(path_, descriptor_, latest_.bytes);
  const auto saveOften = [this](const std::stop_token& stop) {
    const double first = secondsBeforeKeeping();
    std::condition_variable_any never;
    std::mutex own;
    std::unique_lock lock(own);
    std::chrono::duration<double> wait(isTakenOver_ ? std::min(first, 1.0) : first);
    while (!never.wait_for(lock, stop, wait, [&] { return stop.stop_requested(); })) {
      save();
      wait = std::chrono::duration<double>(std::min(first, 1.0));
    }
  };
  try {
    saver_ = std::jthread(saveOften);
  } catch (const std::system_error&) {
    // The run goes on without, as it does without further workers.
    file_ = nullptr;
  }
}

void KeptWork::mark(const Bookmark& bookmark, std::uint64_t bytes) {
  const std::scoped_lock lock(mutex_);
  latest_.bookmark = bookmark;
  latest_.bytes = bytes;
  isSaved_ = false;
}

void KeptWork::save() noexcept try {
  std::unique_lock lock(mutex_);
  if (std::exchange(isSaved_, true)) return;
  const Checkpoint checkpoint = latest_;
  lock.unlock();
  if (path_.empty()) {
    claimPath(checkpoint);
  } else {
    saveCheckpoint(path_, checkpoint);
  }
  if (header_) file_->rewriteStart(header_(checkpoint.bookmark.tally.written));
} catch (const std::exception&) {
  // The last state still holds. If the disk is full, the writer will say so.
  const std::scoped_lock lock(mutex_);
  isSaved_ = false;
}

void KeptWork::claimPath(const Checkpoint& first) {
  if (descriptor_ < 0) descriptor_ = file_->duplicate();
  tryToLock(descriptor_);
  for (int number = 1; number <= kMostKept; ++number) {
    std::string path = keptPathOf(output_, number);
    std::string statePath = statePathOf(path);
    // An empty file reserves the name, and its lock holds until the results are there.
    const int reserved = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (reserved < 0) continue;
    tryToLock(reserved);
    try {
      saveCheckpoint(path, first);
      file_->keepAs(path);
    } catch (...) {
      unlink(statePath.c_str());
      unlink(path.c_str());
      close(reserved);
      throw;
    }
    close(reserved);
    path_ = std::move(path);
    statePath_ = std::move(statePath);
    return announce(path_);
  }
  throw Error("no name is free");
}

void KeptWork::stop() noexcept {
  saver_ = {};
  if (file_ != nullptr && !path_.empty()) save();
  file_ = nullptr;
}

void KeptWork::forget() noexcept {
  keptMessageSize = 0;
  if (!path_.empty()) unlink(statePath_.c_str());
  path_.clear();
}

void KeptWork::drop() noexcept {
  if (!path_.empty()) unlink(path_.c_str());
  forget();
}

void mentionKeptWork() {
  [[maybe_unused]] const ssize_t written =
      write(STDERR_FILENO, keptMessage.data(), keptMessageSize.exchange(0));
}

}  // namespace sudoku
