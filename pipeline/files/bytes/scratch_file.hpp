#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <span>
#include <string>

namespace sudoku {

/// A file without a name in $TMPDIR, which is made when it is first written and vanishes with this object.
class ScratchFile {
 public:
  /// `content` completes "cannot keep ... in /tmp".
  explicit ScratchFile(std::string content) : content_(std::move(content)) {}

  std::uint64_t size() const { return size_; }
  void append(std::string_view bytes);
  /// Fills `into`, or as much of it as the file has from `offset`. Returns how much that is.
  std::size_t read(std::uint64_t offset, std::span<char> into) const;
  void clear();

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::string content_;
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_{nullptr, std::fclose};
  std::uint64_t size_ = 0;
};

}  // namespace sudoku
