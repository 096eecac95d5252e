#pragma once

#include <string_view>

#include "pipeline/files/bytes/byte_stream.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// A stream that transforms another: it unpacks, or changes the encoding.
class Decoder : public ByteStream {
 public:
  std::optional<std::size_t> read(std::span<char> into, Wait wait) final;

 protected:
  /// `kind` names the encoding in messages, which count bytes from `offset`.
  Decoder(std::unique_ptr<ByteStream> upstream, std::string name, std::string_view kind,
          std::uint64_t offset = 0);

  /// Moves both on by what it has consumed and produced.
  virtual void decode(std::span<char>& input, std::span<char>& output) = 0;
  /// Whether the input may end here.
  virtual bool isWhole() const { return true; }
  /// Called when the input has ended in such a place.
  virtual void finish() {}

  [[noreturn]] void reportDamage(std::string_view cause) const;
  /// The offset of the next byte of input.
  std::uint64_t offset() const { return bytesRead_ - input_.size(); }

 private:
  std::unique_ptr<ByteStream> upstream_;
  std::string name_;
  std::string_view kind_;
  Buffer buffer_;
  std::span<char> input_;
  std::uint64_t bytesRead_;
  /// Held back until the bytes before the damage have been taken.
  std::exception_ptr damage_;
};

/// Unpacks one member after the other. Padding, or a few other bytes, may follow the last.
class MemberDecoder : public Decoder {
 protected:
  /// `magic` starts a member that holds data. Messages count bytes from `offset`.
  MemberDecoder(std::unique_ptr<ByteStream> packed, const InputLabel& label, std::string_view kind,
                std::string_view magic, std::uint64_t offset)
      : Decoder(std::move(packed), label.name, kind, offset), label_(label), magic_(magic) {}

  /// Starts a member, if one can begin with this byte.
  virtual bool startMember(char first) = 0;
  /// As `decode`. Returns whether the member has ended.
  virtual bool decodeMember(std::span<char>& input, std::span<char>& output) = 0;
  /// Whether the format has a mark for its end, and the last member is not that.
  virtual bool lacksEndMark() const { return false; }

 private:
  void decode(std::span<char>& input, std::span<char>& output) final;
  void finish() final;
  bool isWhole() const final { return !isInMember_; }
  void skipTrailer(std::span<char>& input);

  InputLabel label_;
  std::string_view magic_;
  bool isInMember_ = false;
  std::string trailer_;
};

}  // namespace sudoku
