#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>

namespace sudoku {

/// The name of an input in messages, shared by its streams.
struct InputLabel {
  std::string name;
  /// A warning that a stream leaves here, to be shown once the input has ended.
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

/// The stream whose `read` calls `function`.
template <class Function>
std::unique_ptr<ByteStream> makeStream(Function function) {
  struct Stream final : ByteStream {
    explicit Stream(Function&& own) : function(std::move(own)) {}
    std::optional<std::size_t> read(std::span<char> into, Wait wait) override { return function(into, wait); }
    Function function;
  };
  return std::make_unique<Stream>(std::move(function));
}

/// `bytes`, and then all of `rest` if there is one.
inline std::unique_ptr<ByteStream> prepend(std::string bytes, std::unique_ptr<ByteStream> rest = nullptr) {
  return makeStream([bytes = std::move(bytes), rest = std::move(rest), next = std::size_t{0}](
                        std::span<char> into, Wait wait) mutable -> std::optional<std::size_t> {
    if (next == bytes.size()) return rest ? rest->read(into, wait) : 0;
    const std::size_t size = bytes.copy(into.data(), into.size(), next);
    next += size;
    return size;
  });
}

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
