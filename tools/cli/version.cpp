#include "tools/cli/version.hpp"

namespace sudoku {

std::string_view programVersion() { return SUDOKU_VERSION; }
std::string_view buildDescription() { return SUDOKU_BUILD; }
std::string_view sourceCommit() { return SUDOKU_COMMIT; }

}  // namespace sudoku
