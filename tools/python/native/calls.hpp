#pragma once

#include <map>

#include "pipeline/memory/array_source.hpp"
#include "pipeline/run/run.hpp"
#include "pipeline/support/text.hpp"
#include "tools/options/arguments.hpp"

// What the module's functions do, without Python.
namespace sudoku::python {

struct Call {
  /// As the command line would have them.
  Arguments arguments;
  std::optional<GridArray> puzzles = {};
  std::optional<GridArray> solutions = {};
  /// A JSON list of records' rules: one for all puzzles, or one for each.
  std::string rules = {};

  /// Whether it is sure to end before a person could interrupt it.
  bool isQuick() const;
};

struct Reply {
  std::map<std::string, std::shared_ptr<Buffer>> arrays;
  Shape shape = {};
  std::uint64_t seed = 0;
};

/// Throws if it cannot be done.
Reply answer(const Call& call, Observer& observer, const std::stop_token& stop);

}  // namespace sudoku::python
