#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include "engine/rules/rule.hpp"
#include "pipeline/support/json.hpp"

// Rules in this program's own record format: the keys "rules", "regions" and "cages".
namespace sudoku {

/// A record's rules are nonsense, or not supported.
class BadRules : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline constexpr std::array<std::string_view, 3> kRulesKeys = {"rules", "regions", "cages"};
inline bool isRulesKey(std::string_view key) { return std::ranges::count(kRulesKeys, key) != 0; }
/// Whether it has such a key, in any case, and is no prose under "rules".
bool statesRules(const Json& member);

/// Throws `BadRules`.
RuleSet readRules(const Json& record);

/// The members that `readRules` reads, each followed by a comma. Pencil marks are part of the puzzle.
void appendRules(Buffer& out, const RuleSet& rules);

// Parts that other notations share. Each throws `BadRules`.

/// From a name such as "r1c3".
Cell readCell(const Json& value);
std::vector<Cell> readCells(std::span<const Json> names);
/// Refuses a list that the parser has cut short at its limit.
std::span<const Json> itemsOf(const Json& list);
/// The items of the member `key`, which must be a list if it is there.
std::span<const Json> listAt(const Json& object, std::string_view key);
std::vector<int> readNumbers(std::span<const Json> items);
void requireKnownKeys(const Json& object, std::initializer_list<std::string_view> known,
                      std::string_view what);
/// Refuses a mark that does not fit its rule, or is one too many.
void addMark(RuleSet& rules, const Rule& rule, Mark mark);
void checkCage(const Cage& cage);
/// From one label for each cell.
Regions regionsFromLabels(std::string_view labels);

}  // namespace sudoku
