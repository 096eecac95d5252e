#pragma once

#include <string>
#include <vector>

#include "sudoku/cell.hpp"

namespace sudoku {

/// The patterns of givens in `--pattern`: that text itself if it is one, and otherwise those in the file that
/// it names. Throws `Error`, with the line, for anything that is no pattern, and for one that no classic
/// puzzle has unless `hasRules`.
std::vector<CellSet> readPatterns(const std::string& cellsOrPath, bool hasRules);

}  // namespace sudoku
