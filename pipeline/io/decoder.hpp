#pragma once

#include <string_view>
#include <vector>

#include "pipeline/io/source.hpp"

namespace sudoku {

/// A source that transforms another: it unpacks, or changes the encoding.
class Decoder : public Source {
 public:
  std::optional<std::size_t> read(std::span<char> into, Wait wait) final;

 protected:
  /// `kind` names the encoding in messages.
  Decoder(std::unique_ptr<Source> upstream, std::string name, std::string_view kind);

  /// Moves both on by what it has consumed and produced.
  virtual void decode(std::span<char>& input, std::span<char>& output) = 0;
  /// Whether the input may end here.
  virtual bool isWhole() const { return true; }

  [[noreturn]] void reportDamage(std::string_view cause) const;

 private:
  std::unique_ptr<Source> upstream_;
  std::string name_;
  std::string_view kind_;
  std::vector<char> buffer_;
  std::span<char> input_;
  std::uint64_t bytesRead_ = 0;
};

}  // namespace sudoku
