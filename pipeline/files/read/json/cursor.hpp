#pragma once

#include <optional>
#include <string>

#include "pipeline/files/bytes/spool.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {

/// The brackets of a document do not add up, or it passes a limit.
class BrokenJson : public Error {
 public:
  using Error::Error;
};

/// Steps through a document that is too large to parse at once. It follows only the brackets, commas and
/// keys; the values are for the parser.
class JsonCursor {
 public:
  JsonCursor(Spool& spool, std::uint64_t offset, std::uint64_t line)
      : spool_(&spool), windowStart_(offset), line_(line), lineStart_(offset) {}

  /// Another cursor at the same place.
  JsonCursor fork() const;

  std::uint64_t offset() const { return windowStart_ + at_; }
  std::uint64_t line() const { return line_; }
  /// Whether more than space has arrived, or the end.
  bool isReady();

  /// Moves to the next character that is no space. None at the end.
  std::optional<char> peek();
  /// The value that starts here, if it ends within `limit` bytes. Valid until the cursor moves.
  std::optional<std::string_view> look(std::size_t limit);
  /// A hash of the brackets and keys of the last value looked at. Values of one form are of one kind.
  std::uint64_t form() const { return form_; }
  void advance(std::size_t size);

  /// Steps into the list or object that starts here.
  void enter();
  /// Moves to its next value, and returns the key with its quotes; empty in a list. After the last, steps
  /// out.
  std::optional<std::string> nextEntry();
  void skipValue();
  void skipLine();

  [[noreturn]] void fail(std::string_view problem) const;
  /// For a value whose end `look` did not find.
  [[noreturn]] void failUnfinished();

 private:
  std::string_view rest() const { return std::string_view(window_).substr(at_); }
  bool readMore();
  char expectMore();
  [[noreturn]] void failCutShort(std::uint64_t line, std::uint64_t column) const;

  Spool* spool_;
  std::string window_;
  std::uint64_t windowStart_;
  std::size_t at_ = 0;
  std::uint64_t line_;
  std::uint64_t lineStart_;
  /// The closing bracket of each container that was entered.
  std::string closers_;
  bool isAtFirstEntry_ = false;
  std::uint64_t form_ = 0;
};

}  // namespace sudoku
