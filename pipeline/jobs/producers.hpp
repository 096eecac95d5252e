#pragma once

#include <optional>

#include "engine/generator/drawn_rules.hpp"
#include "engine/generator/puzzle_generator.hpp"
#include "pipeline/run/index_source.hpp"
#include "sudoku/rules.hpp"

// What fills a chunk when there is no input. Record k depends only on the arguments here and on k.
namespace sudoku {

Producer templateGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit);

Producer randomGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules);

/// A record on which it gives up fails, and ends the source.
Producer puzzleProducer(PuzzleRequest request, const DrawnRules& rules);

// The same for other shapes than 9x9. They throw if there are fewer distinct records than `end`.
Producer shapedGridProducer(const Notation& notation, std::uint64_t seed, std::optional<Digit> firstDigit,
                            std::uint64_t end);
Producer shapedPuzzleProducer(const Notation& notation, const PuzzleRequest& request, std::uint64_t end);

}  // namespace sudoku
