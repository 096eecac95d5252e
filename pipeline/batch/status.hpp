#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace sudoku {

enum class Status : std::uint8_t { Ok, Solved, Unsolvable, Conflict, Multiple, Malformed, GaveUp };

inline constexpr std::array<std::string_view, 7> kStatusNames = {
    "ok", "solved", "unsolvable", "conflict", "multiple", "malformed", "gave-up"};

constexpr std::string_view nameOf(Status status) { return kStatusNames[static_cast<std::size_t>(status)]; }
constexpr bool isFailure(Status status) { return status > Status::Solved; }

/// The failure that this program writes as `word`.
constexpr std::optional<Status> failureNamed(std::string_view word) {
  for (std::size_t i = 0; i < kStatusNames.size(); ++i) {
    const auto status = static_cast<Status>(i);
    if (isFailure(status) && kStatusNames[i] == word) return status;
  }
  return std::nullopt;
}

}  // namespace sudoku
