#include "tools/options/arguments.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "pipeline/support/error.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

std::optional<std::uint64_t> readCount(std::string_view text) {
  if (text.starts_with('_') || text.ends_with('_') || text.starts_with('.')) return std::nullopt;
  std::string digits = toLower(text);
  std::erase(digits, '_');
  const std::size_t mark = digits.find('e');
  if (mark == std::string::npos) return parseNumber<std::uint64_t>(digits);

  // Exact, which a detour through floating point would not be.
  const std::optional<std::uint8_t> exponent =
      parseNumber<std::uint8_t>(std::string_view(digits).substr(mark + 1));
  digits.resize(mark);
  const std::size_t point = std::min(digits.find('.'), mark);
  digits.erase(point, 1);
  const std::size_t decimals = digits.size() - point;
  if (!exponent || digits.empty() || decimals > *exponent) return std::nullopt;
  return parseNumber<std::uint64_t>(digits + std::string(*exponent - decimals, '0'));
}

}  // namespace

std::uint64_t parseCount(std::string_view what, std::string_view text, std::uint64_t least,
                         std::uint64_t most) {
  const std::optional<std::uint64_t> count = readCount(text);
  if (count && *count >= least && *count <= most) return *count;
  throw Error("{} must be a whole number from {} to {}, not {}", markOptions(what), least, withCommas(most),
              excerpt(text));
}

bool wantsColour() {
  const char* noColour = std::getenv("NO_COLOR");
  return noColour == nullptr || *noColour == '\0';
}

std::optional<std::string> Arguments::text(std::string_view option) const {
  const auto found = options.find(option);
  return found == options.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Arguments::all(std::string_view option) const {
  const std::optional<std::string> joined = text(option);
  if (!joined) return {};
  const std::vector<std::string_view> values = split(*joined, '\0');
  return {values.begin(), values.end()};
}

std::vector<std::string> Arguments::list(std::string_view option) const {
  const std::optional<std::string> all = text(option);
  if (!all) return {};
  std::vector<std::string> items;
  for (const std::string_view item : split(*all, ',')) {
    if (trim(item).empty()) throw Error("{} has an empty item: {}", markOptions(option), excerpt(*all));
    items.emplace_back(trim(item));
  }
  return items;
}

std::optional<std::uint64_t> Arguments::count(std::string_view option, std::uint64_t least,
                                              std::uint64_t most) const {
  const std::optional<std::string> given = text(option);
  return given ? std::optional(
                     parseCount(option == "--threads" && !isFromPython ? "-j" : option, *given, least, most))
               : std::nullopt;
}

std::optional<Range> Arguments::range(std::string_view option, int least, int most) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  const std::vector<std::string_view> ends = split(*given, '-');
  const Range range{parseNumber<int>(ends.front()).value_or(-1), parseNumber<int>(ends.back()).value_or(-1)};
  if (ends.size() <= 2 && least <= range.least && range.least <= range.most && range.most <= most)
    return range;
  throw Error("{} must be a number or a rising range A-B, from {} to {}, not {}", markOptions(option), least,
              most, excerpt(*given));
}

std::optional<std::size_t> Arguments::choice(std::string_view option,
                                             std::span<const std::string_view> choices) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  const auto found = std::ranges::find(choices, *given);
  if (found != choices.end()) return found - choices.begin();
  throw Error("{} must be one of {}, not {}", markOptions(option), fmt::join(choices, ", "), excerpt(*given));
}

void Arguments::refuseTogether(std::string_view option,
                               std::initializer_list<std::string_view> others) const {
  for (const std::string_view other : others) {
    if (has(option) && has(other))
      throw Error("{} cannot be combined with {}", markOptions(option), markOptions(other));
  }
}

}  // namespace sudoku
