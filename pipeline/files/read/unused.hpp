#pragma once

#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/files/read/value_scanner.hpp"

// What an input holds that is not read, though it may have been meant as a rule or a puzzle.
namespace sudoku {

/// Whether a key, or a column's name, speaks of one of our rules: "thermos", "killerCages", "ruleset".
bool namesRule(std::string_view name);

/// Says what suggests a rule in a title or a note, which is `where`: a rule's name, a cell's, or a map of the
/// cells. Empty if nothing does.
std::string describeRuleHint(std::string_view text, std::string_view where);

/// What the user should hear of a value that is neither the `puzzle` nor its solution, if anything.
std::optional<Remark> remarkOnUnused(std::string_view name, const Json& value, const ScannedText& puzzle,
                                     const ReadOptions& options);

/// What a comment holds, as a share of `kPartsOfGrid`: a grid, a row or nothing.
std::uint32_t countCommentedParts(std::string_view comment, const Notation& notation);

/// Notes the puzzles in the comments, and the rules in the titles, that stand before the records.
void readPreamble(std::string_view text, const Notation& notation, Layout& layout);

}  // namespace sudoku
