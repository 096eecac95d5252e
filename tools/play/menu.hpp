#pragma once

#include <optional>

#include "tools/play/game.hpp"
#include "tools/play/terminal.hpp"

namespace sudoku {

/// Offers `saved`, if there is one, and new puzzles from `seed`. None if the player quits.
std::optional<Game> chooseGame(const Terminal& terminal, const std::optional<Game>& saved,
                               const std::string& notice, std::uint64_t seed);

}  // namespace sudoku
