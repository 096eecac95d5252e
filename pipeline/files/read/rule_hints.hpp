#pragma once

#include <string>
#include <string_view>

// Text that was probably meant as a rule, in a place where it is not read as one.
namespace sudoku {

/// For a key, or a column's name: "thermos", "killerCages", "variant".
bool resemblesRule(std::string_view name);
/// Whether a value under such a name switches nothing on.
bool meansNoRule(std::string_view value);

/// What suggests a rule in a value, a note or a title, or nothing: a rule's name, a cell's, or a map of
/// regions.
std::string_view findRuleHint(std::string_view text);

/// `where` is such as "a title" or "the column 'kind'".
std::string describeUnreadRule(std::string_view hint, std::string_view where);

}  // namespace sudoku
