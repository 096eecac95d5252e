#include "pipeline/files/bytes/decoder.hpp"

#include <algorithm>

#include "pipeline/support/error.hpp"

namespace sudoku {

Decoder::Decoder(std::unique_ptr<ByteStream> upstream, std::string name, std::string_view kind,
                 std::uint64_t offset)
    : upstream_(std::move(upstream)), name_(std::move(name)), kind_(kind), bytesRead_(offset) {
  buffer_.resize(std::size_t{120} << 10);
  input_ = {buffer_.data(), 0};
}

std::optional<std::size_t> Decoder::read(std::span<char> into, Wait wait) {
  while (true) {
    if (damage_) std::rethrow_exception(damage_);
    const std::size_t inputBefore = input_.size();
    std::span<char> output = into;
    try {
      decode(input_, output);
    } catch (const Error&) {
      damage_ = std::current_exception();
    }
    if (output.size() < into.size()) return into.size() - output.size();
    if (input_.size() < inputBefore || damage_) continue;

    // What is left is the start of something that needs more bytes.
    const std::size_t kept = input_.size();
    if (input_.data() != buffer_.data()) std::ranges::copy(input_, buffer_.begin());
    input_ = {buffer_.data(), kept};
    const std::optional<std::size_t> size =
        upstream_->read({buffer_.data() + kept, buffer_.size() - kept}, wait);
    if (!size) return std::nullopt;
    if (*size == 0) {
      if (kept != 0 || !isWhole())
        throw Error("{}: the {} data is cut short after {} bytes", name_, kind_, bytesRead_);
      finish();
      return 0;
    }
    input_ = {buffer_.data(), kept + *size};
    bytesRead_ += *size;
  }
}

void Decoder::reportDamage(std::string_view cause) const {
  throw Error("{}: the {} data is damaged near byte {}: {}", name_, kind_, offset(), cause);
}

void MemberDecoder::decode(std::span<char>& input, std::span<char>& output) {
  if (!isInMember_) {
    // Tapes and some archivers pad with zeros, and editors add a line end.
    while (trailer_.empty() && !input.empty() && (input.front() == 0 || isSpace(input.front())))
      input = input.subspan(1);
    if (input.empty()) return;
    if (!trailer_.empty() || !startMember(input.front())) return skipTrailer(input);
  }
  isInMember_ = !decodeMember(input, output);
}

void MemberDecoder::finish() {
  if (lacksEndMark())
    *label_.ending = {
        fmt::format("{} lacks the empty block with which BGZF ends, so it may be cut short", label_.name),
        true};
}

void MemberDecoder::skipTrailer(std::span<char>& input) {
  constexpr std::size_t kLongestTrailer = std::size_t{64} << 10;
  if (trailer_.empty()) {
    label_.ending->warning = fmt::format(
        "{}: the compressed data ends after {} bytes, and what follows was left out", label_.name, offset());
  }
  trailer_.append(input.data(), input.size());
  // A further member in the trailer, or a long trailer, shows that it starts with a damaged header.
  if (trailer_.size() > kLongestTrailer || contains(trailer_, magic_))
    reportDamage("a member has no valid header");
  input = input.last(0);
}

}  // namespace sudoku
