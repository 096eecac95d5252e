#pragma once

#include "tools/play/game.hpp"
#include "tools/play/terminal.hpp"

namespace sudoku {

/// Lets the player play until they quit. `notice` is shown at first.
void playGame(const Terminal& terminal, Game& game, const std::string& notice);

}  // namespace sudoku
