#include "pipeline/support/phrases.hpp"

#include <array>
#include <cmath>

#include "pipeline/support/text.hpp"

namespace sudoku {

std::string counted(std::uint64_t count, std::string_view noun, std::string_view pluralEnding) {
  return fmt::format("{} {}{}", withCommas(count), noun, count == 1 ? "" : pluralEnding);
}

std::string describeRate(double rate) {
  return rate < 10 ? fmt::format("{:.2g}", rate) : withCommas(static_cast<std::uint64_t>(rate));
}

std::string abbreviated(double number) {
  // What rounds to 1000 gets the next unit, since three figures would show it as "1e+03".
  if (number < 999.5) return fmt::format("{:.3g}", number);
  if (number < 999.5e3) return fmt::format("{:.3g} k", number / 1e3);
  if (number < 999.5e6) return fmt::format("{:.3g} M", number / 1e6);
  return fmt::format("{:.3g} G", number / 1e9);
}

std::string describeDuration(double seconds) {
  constexpr auto kUnits = std::to_array<std::pair<double, std::string_view>>(
      {{31'557'600, "years"}, {86'400, "days"}, {3600, "hours"}, {60, "minutes"}});
  for (const auto& [length, name] : kUnits) {
    if (seconds >= 2 * length) return fmt::format("{:.3g} {}", std::round(seconds / length), name);
  }
  return describeRate(seconds) + " s";
}

std::string formatClock(std::uint64_t seconds) {
  return seconds < 3600 ? fmt::format("{}:{:02}", seconds / 60, seconds % 60)
                        : fmt::format("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

std::vector<std::string_view> wrapLines(std::string_view text, std::size_t width) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::size_t end = text.size() <= width ? text.size() : std::min(text.rfind(' ', width), width);
    lines.push_back(text.substr(0, end));
    text = trim(text.substr(end));
  }
  return lines;
}

}  // namespace sudoku
