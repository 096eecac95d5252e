#pragma once

#include "pipeline/batch/notation.hpp"
#include "pipeline/run/index_source.hpp"
#include "pipeline/run/job.hpp"
#include "tools/options/arguments.hpp"

// What `generate` and `grids` make of their options.
namespace sudoku {

struct Generation {
  Producer produce;
  JobTraits traits;
  Notation notation;
};

/// The longest series that the options allow before anything is known of its shape.
std::uint64_t longestSeries(const Arguments& arguments);

// For the records before `end`.
Generation puzzlesFrom(const Arguments& arguments, const RuleSet& rules, std::uint64_t seed,
                       std::uint64_t end);
Generation gridsFrom(const Arguments& arguments, const RuleSet& rules, std::uint64_t seed, std::uint64_t end);

}  // namespace sudoku
