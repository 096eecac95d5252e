#pragma once

#include <span>
#include <vector>

#include "engine/constraints/constraints.hpp"

namespace sudoku {

/// The stated sums, and the short ones that follow because each house adds up to 45: those of the cells that
/// cages leave over in a stretch of houses (innies), and of those that stick out of it (outies).
std::vector<Sum> deriveSums(std::span<const Sum> stated, std::span<const House> houses);

}  // namespace sudoku
