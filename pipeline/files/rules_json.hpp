#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "pipeline/support/json.hpp"
#include "sudoku/rules.hpp"

// Rules in this program's own record format: the keys "rules", "regions" and "cages".
namespace sudoku {

/// A record's rules are nonsense, or not supported.
class BadRules : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::array<std::string_view, 3> kRulesKeys = {"rules", "regions", "cages"};
inline bool isRulesKey(std::string_view key) { return std::ranges::count(kRulesKeys, key) != 0; }

/// Throws `BadRules`.
RuleSet readRules(const Json& record);

/// The members that `readRules` reads, each followed by a comma.
void appendRules(Buffer& out, const RuleSet& rules);

// Parts that other notations share. Each throws `BadRules`.

/// From the member "cells", which holds names such as "r1c3", and the member `sumKey`.
Cage readCage(const Json& cage, std::string_view sumKey);
void checkCage(const Cage& cage);
/// From one label for each cell.
Regions regionsFromLabels(std::string_view labels);

}  // namespace sudoku
