#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace sudoku {

/// How the streams of one input speak of it.
struct InputLabel {
  std::string name;
  /// What one of them has to say once the input has ended.
  struct Ending {
    std::string warning;
    bool mayBeCutShort = false;
  };
  std::shared_ptr<Ending> ending = std::make_shared<Ending>();
};

/// Whether a read may block until a slow pipe has more.
enum class Wait : bool { Briefly, Forever };

class ByteStream {
 public:
  virtual ~ByteStream() = default;

  /// The number of bytes read: 0 at the end, and none if `Wait::Briefly` was too short. `into` has room for
  /// at least `kSmallestRead`.
  virtual std::optional<std::size_t> read(std::span<char> into, Wait wait) = 0;

  static constexpr std::size_t kSmallestRead = 16;
};

/// `bytes`, and then all of `rest` if there is one.
std::unique_ptr<ByteStream> prepend(std::string bytes, std::unique_ptr<ByteStream> rest = nullptr);

/// Appends to `bytes` until it has `size`, the stream ends, or a slow pipe has delivered something. Returns
/// false at the end. What was read before an exception stays.
template <class Bytes>
bool readUpTo(ByteStream& stream, Bytes& bytes, std::size_t size) {
  for (Wait wait = Wait::Forever; bytes.size() < size; wait = Wait::Briefly) {
    const std::size_t before = bytes.size();
    std::optional<std::size_t> added;
    bytes.resize(std::max(size, before + ByteStream::kSmallestRead));
    try {
      added = stream.read(std::span(bytes.data(), bytes.size()).subspan(before), wait);
    } catch (...) {
      bytes.resize(before);
      throw;
    }
    bytes.resize(before + added.value_or(0));
    if (added.value_or(0) == 0) return !added;
  }
  return true;
}

}  // namespace sudoku
