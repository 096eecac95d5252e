#include "pipeline/io/decoder.hpp"

#include <algorithm>

#include "pipeline/io/error.hpp"

namespace sudoku {

Decoder::Decoder(std::unique_ptr<Source> upstream, std::string name, std::string_view kind)
    : upstream_(std::move(upstream)),
      name_(std::move(name)),
      kind_(kind),
      buffer_(std::size_t{128} << 10),
      input_(buffer_.data(), 0) {}

std::optional<std::size_t> Decoder::read(std::span<char> into, Wait wait) {
  while (true) {
    const std::size_t inputBefore = input_.size();
    std::span<char> output = into;
    decode(input_, output);
    if (output.size() < into.size()) return into.size() - output.size();
    if (input_.size() < inputBefore) continue;

    // What is left is the start of something that needs more bytes.
    const std::size_t kept = input_.size();
    if (input_.data() != buffer_.data()) std::ranges::copy(input_, buffer_.begin());
    input_ = {buffer_.data(), kept};
    const std::optional<std::size_t> size = upstream_->read(std::span(buffer_).subspan(kept), wait);
    if (size == 0U && (kept != 0 || !isWhole())) {
      throw Error("{}: the {} data is cut short after {} bytes", name_, kind_, bytesRead_);
    }
    if (size.value_or(0) == 0) return size;
    input_ = {buffer_.data(), kept + size.value_or(0)};
    bytesRead_ += size.value_or(0);
  }
}

void Decoder::reportDamage(std::string_view cause) const {
  throw Error("{}: the {} data is damaged near byte {}: {}", name_, kind_, bytesRead_ - input_.size(), cause);
}

}  // namespace sudoku
