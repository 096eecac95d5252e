#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sudoku/generate.hpp"

namespace sudoku {

struct Option {
  /// "--seed", or "-o,--output".
  std::string names;
  /// Empty for a flag.
  std::string value;
  std::string help;
  bool isRepeatable = false;

  std::string longName() const { return names.substr(names.rfind(',') + 1); }
};

using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// A count such as 1000000, 1_000_000 or 1e6. Throws `Error`, naming `what` and the range, for anything else.
std::uint64_t parseCount(std::string_view what, std::string_view text, std::uint64_t least,
                         std::uint64_t most);

/// True unless NO_COLOR is set.
bool wantsColour();

/// What the user typed after the command's name. An option is known by its long name, such as "--seed".
class Arguments {
 public:
  std::string command;
  std::vector<std::string> operands;
  std::map<std::string, std::string, std::less<>> options;
  bool isFromPython = false;
  /// The words of the command line, where there is one.
  std::vector<std::string> typed = {};

  bool has(std::string_view option) const { return options.contains(option); }
  std::optional<std::string> text(std::string_view option) const;
  /// Each value of an option that may be repeated. They are stored with a NUL between them.
  std::vector<std::string> all(std::string_view option) const;
  /// Split at commas; empty if the option is not given.
  std::vector<std::string> list(std::string_view option) const;
  std::optional<std::uint64_t> count(std::string_view option, std::uint64_t least, std::uint64_t most) const;
  /// "A-B", or one number.
  std::optional<Range> range(std::string_view option, int least, int most) const;
  /// The position of its value among `choices`. Throws `Error`, listing them, for any other value.
  std::optional<std::size_t> choice(std::string_view option, std::span<const std::string_view> choices) const;

  /// Throws `Error` if `option` is given with any of `others`.
  void refuseTogether(std::string_view option, std::initializer_list<std::string_view> others) const;
};

}  // namespace sudoku
