#pragma once

#include <cstdio>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "pipeline/files/bytes/temporary_name.hpp"

namespace sudoku {

/// Where results go. A regular file is written under a temporary name and appears, whole, on `commit`;
/// without that, whatever was there stays. Devices and pipes are written in place.
class OutputFile {
 public:
  /// "-" is standard output. A wait for a pipe's reader ends with an error once `stop` is requested.
  explicit OutputFile(const std::string& path, std::stop_token stop = {});
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  /// Throws `ClosedPipe` if nobody reads any more.
  void write(std::string_view bytes);

  bool canRewrite() const { return start_.has_value(); }
  /// Writes over the first bytes. Another thread may be writing further ones.
  void rewriteStart(std::string_view bytes);

  bool isTerminal() const;
  bool replacesFile() const { return replacesFile_; }

  /// What the old file has that the new one cannot be given, if anything.
  const std::string& warning() const { return warning_; }

  /// Whether it is written under another name, so that the next three can be used.
  static bool isReplaceable(const std::string& path);
  /// Renames what has been written so far to `path`, where it stays unless it is committed. Another thread
  /// may be writing.
  void keepAs(const std::string& path);
  /// Goes on after the first `size` bytes of such a file, which is open as `descriptor`.
  void continueIn(const std::string& path, int descriptor, std::uint64_t size);
  /// A further descriptor of what is being written, which the caller closes.
  int duplicate() const;

  void commit();

 private:
  void openTemporary(const std::string& target);
  void openInPlace(const std::string& path);
  /// Waits for a moment, or until `descriptor` takes more bytes.
  void wait(int descriptor) const;
  [[noreturn]] void fail() const;

  std::string name_;
  std::stop_token stop_;
  std::FILE* file_ = nullptr;
  std::optional<off_t> start_;
  std::string target_;
  std::string keptAs_;
  std::string warning_;
  bool replacesFile_ = false;
  std::optional<TemporaryName> temporary_;
};

/// Writes a whole small file in the same safe way.
void writeFile(const std::string& path, std::string_view bytes);

}  // namespace sudoku
