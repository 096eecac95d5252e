#pragma once

#include <functional>
#include <mutex>
#include <thread>
#include <vector>

#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/checkpoint.hpp"

namespace sudoku {

/// What a run has finished, kept beside its output so that the same command can go on from there. The results
/// are in OUTPUT.partial, or in OUTPUT.partial2 and so on if other runs have that name. A run holds a lock on
/// its own, so two never share one.
class KeptWork {
 public:
  /// Takes over the work of a stopped run of `command`. With `restarts` it deletes instead all kept work that
  /// no run holds.
  KeptWork(const std::string& output, std::string command, bool restarts);
  ~KeptWork();
  KeptWork(const KeptWork&) = delete;
  KeptWork& operator=(const KeptWork&) = delete;

  /// Null if nothing was taken over.
  const Checkpoint* takenOver() const { return isTakenOver_ ? &latest_ : nullptr; }
  /// Where the results are kept; empty while the run is too young for that.
  const std::string& path() const { return path_; }
  /// What other runs have kept.
  const std::vector<std::string>& others() const { return others_; }

  void setSeed(std::optional<std::uint64_t> seed) { latest_.seed = seed; }

  /// Starts to keep what is written to `file`. `header` gives its first bytes for a number of results, if
  /// they depend on that.
  void start(OutputFile& file, std::function<std::string(std::uint64_t)> header);
  /// The results up to `bookmark` fill that many bytes.
  void mark(const Bookmark& bookmark, std::uint64_t bytes);
  /// Saves what has been marked, if the run is old enough, and lets go of the file.
  void stop() noexcept;
  /// Deletes the state, once the results have become the output.
  void forget() noexcept;
  /// Deletes the results too.
  void drop() noexcept;

 private:
  bool tryToTakeOver(const std::string& path, bool drops);
  void save() noexcept;
  void claimPath(const Checkpoint& first);

  std::string output_;
  std::string path_;
  std::string statePath_;
  std::vector<std::string> others_;
  /// Holds the lock.
  int descriptor_ = -1;
  bool isTakenOver_ = false;
  OutputFile* file_ = nullptr;
  std::function<std::string(std::uint64_t)> header_;

  /// Guards the next two.
  std::mutex mutex_;
  Checkpoint latest_;
  bool isSaved_ = false;
  /// A thread of its own saves in time even while the writer waits for a slow record.
  std::jthread saver_;
};

/// For a process that is about to end: says on standard error where its work is kept, if it is. A signal
/// handler may call it.
void mentionKeptWork();

}  // namespace sudoku
