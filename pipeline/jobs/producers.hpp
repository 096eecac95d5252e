#pragma once

#include <optional>

#include "engine/generator/drawn_rules.hpp"
#include "engine/generator/puzzle_generator.hpp"
#include "pipeline/run/index_source.hpp"
#include "sudoku/rules.hpp"

// What fills a chunk when there is no input. Record k depends only on the arguments here and on k.
namespace sudoku {

Producer templateGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit);

// Other shapes than 9x9 take no rules. For those, these two throw if there are fewer distinct records than
// `end`.

Producer randomGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules,
                            const Notation& notation, std::uint64_t end);
/// A record on which it gives up fails, and ends the source.
Producer puzzleProducer(PuzzleRequest request, const DrawnRules& rules, const Notation& notation = {},
                        std::uint64_t end = 0);

}  // namespace sudoku
