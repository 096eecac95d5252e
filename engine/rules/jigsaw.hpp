#pragma once

#include "engine/rules/distinct.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// Nine regions of any shape, J1 to J9, in place of the boxes.
class JigsawValidator final : public DistinctValidator {
 public:
  explicit JigsawValidator(const Regions& regions) : DistinctValidator(regions, 'J') {}

  std::string_view name() const override { return "region"; }
};

}  // namespace sudoku
