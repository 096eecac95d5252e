#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace sudoku {

/// In a message, this stands before the name of each option. Whoever shows the message spells the options as
/// its users know them.
inline constexpr char kOptionMark = '\x10';

/// Marks the options, such as "--seed", in a text of our own. Never pass it a user's text.
std::string markOptions(std::string_view ours);

enum class Spelling : bool { Flags, Keywords };
/// With "--max-guesses" for a command line, or "max_guesses=" for Python.
std::string spellOptions(std::string_view message, Spelling spelling);

/// The options in `format` are marked.
template <class... Arguments>
std::string formatMessage(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
#if FMT_VERSION >= 100000
  const fmt::string_view ours = format.get();
#else  // There is no get() yet. Version 12 deprecates the conversion.
  const fmt::string_view ours = format;
#endif
  return fmt::vformat(markOptions({ours.data(), ours.size()}), fmt::make_format_args(arguments...));
}

/// The run cannot be done. The message is for the user.
class Error : public std::runtime_error {
 public:
  template <class... Arguments>
  explicit Error(fmt::format_string<Arguments...> format, Arguments&&... arguments)
      : std::runtime_error(formatMessage(format, std::forward<Arguments>(arguments)...)) {}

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
