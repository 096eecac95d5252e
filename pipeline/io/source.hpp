#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stop_token>
#include <string>

namespace sudoku {

/// Whether a read may block until a slow pipe has more.
enum class Wait : bool { Briefly, Forever };

/// A stream of bytes.
class Source {
 public:
  virtual ~Source() = default;

  /// The number of bytes read: 0 at the end, and none if `Wait::Briefly` was too short. `into` has room for
  /// at least `kSmallestRead`.
  virtual std::optional<std::size_t> read(std::span<char> into, Wait wait) = 0;

  static constexpr std::size_t kSmallestRead = 16;
};

/// An open file, pipe or device.
class InputFile {
 public:
  /// "-" is standard input.
  explicit InputFile(const std::string& path);
  ~InputFile();
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;

  /// The size on opening, if it can be read at any offset. What is appended later is not read.
  std::optional<std::uint64_t> size() const { return size_; }

  /// Needs a `size`. Threads may call it at once.
  void readAt(std::uint64_t offset, std::span<char> into) const;

  /// The bytes from `begin` to `end` of a file with a `size`.
  std::unique_ptr<Source> range(std::uint64_t begin, std::uint64_t end) const;

  /// All the bytes. A wait for more ends, as if at the end, once `stop` is requested.
  std::unique_ptr<Source> stream(std::stop_token stop) const;

 private:
  std::string name_;
  int descriptor_;
  std::optional<std::uint64_t> size_;
};

/// `bytes`, and then all of `rest` if there is one.
std::unique_ptr<Source> prepend(std::string bytes, std::unique_ptr<Source> rest = nullptr);

}  // namespace sudoku
