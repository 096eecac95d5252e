#include "sudoku/validation_engine.hpp"

#include <algorithm>

#include "engine/core/preconditions.hpp"

namespace sudoku {

void ValidationEngine::add(std::unique_ptr<Validator> validator) {
  validators_.push_back(std::move(validator));
}

Conflicts ValidationEngine::runAll(const Grid& grid) const {
  requireDigits(grid);
  Conflicts conflicts;
  for (const auto& validator : validators_) {
    const CellSet cells = validator->findConflicts(grid);
    if (cells.empty()) continue;
    conflicts.cells |= cells;
    conflicts.rules.push_back({std::string(validator->name()), cells});
  }
  return conflicts;
}

bool ValidationEngine::canPlace(const Grid& grid, Cell cell, Digit digit) const {
  Grid without = grid;
  without[cell] = kBlank;
  Grid with = grid;
  with[cell] = digit;
  requireDigits(with);
  // A conflict elsewhere that was there before is not this digit's fault.
  return std::ranges::all_of(validators_, [&](const auto& validator) {
    const CellSet after = validator->findConflicts(with);
    return after.empty() || validator->findConflicts(without).contains(after);
  });
}

}  // namespace sudoku
