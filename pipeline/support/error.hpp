#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace sudoku {

/// The run cannot be done. The message is for the user.
class Error : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(fmt::format(format, std::forward<Arguments>(arguments)...)) {}

  /// Puts "place: " before the message.
  void addPlace(std::string_view place) {
    runtime_error::operator=(runtime_error(fmt::format("{}: {}", place, what())));
  }
};

class SystemError : public Error {
 public:
  SystemError(int number, std::string_view action, std::string_view path)
      : Error("cannot {} {}: {}", action, path, std::generic_category().message(number)), code(number) {}
  int code;
};

/// Reports `errno`: "cannot read a.txt: Is a directory".
[[noreturn]] inline void throwSystemError(std::string_view action, std::string_view path) {
  throw SystemError(errno, action, path);
}

/// Whoever read the output has stopped reading, which is no failure.
class ClosedPipe : public std::exception {};

}  // namespace sudoku
