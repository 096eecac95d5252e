#include "pipeline/files/bytes/byte_stream.hpp"

namespace sudoku {
namespace {

class PrependedStream final : public ByteStream {
 public:
  PrependedStream(std::string bytes, std::unique_ptr<ByteStream> rest)
      : bytes_(std::move(bytes)), rest_(std::move(rest)) {}

  std::optional<std::size_t> read(std::span<char> into, Wait wait) override {
    if (next_ == bytes_.size()) return rest_ ? rest_->read(into, wait) : 0;
    const std::size_t size = bytes_.copy(into.data(), into.size(), next_);
    next_ += size;
    return size;
  }

 private:
  std::string bytes_;
  std::size_t next_ = 0;
  std::unique_ptr<ByteStream> rest_;
};

}  // namespace

std::unique_ptr<ByteStream> prepend(std::string bytes, std::unique_ptr<ByteStream> rest) {
  return std::make_unique<PrependedStream>(std::move(bytes), std::move(rest));
}

}  // namespace sudoku
