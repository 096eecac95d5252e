#pragma once

#include <optional>

#include "engine/generator/puzzle_generator.hpp"
#include "pipeline/flow/feed.hpp"
#include "sudoku/rules.hpp"

// What fills a chunk when there is no input. Record k depends only on the arguments here and on k.
namespace sudoku {

IndexFeed::Produce templateGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit);

IndexFeed::Produce randomGridProducer(std::uint64_t seed, std::optional<Digit> firstDigit,
                                      const RuleSet& rules, const SearchLimits& limits);

IndexFeed::Produce puzzleProducer(PuzzleRequest request, const RuleSet& rules, const SearchLimits& limits,
                                  std::optional<DifficultyGoal> goal = {});

/// Killers without givens, under `rules` besides.
IndexFeed::Produce killerProducer(std::uint64_t seed, std::optional<Digit> firstDigit, const RuleSet& rules,
                                  const SearchLimits& limits);

}  // namespace sudoku
