#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "tools/play/game.hpp"

namespace sudoku {

/// One line of JSON: a record that `solve` reads too, with a "version" and the state of play.
std::string serialise(const Game& game);
/// Throws if `text` is damaged, or of a later version.
Game deserialise(std::string_view text);

/// The one saved game.
class SaveSlot {
 public:
  /// sudoku/game.json in the XDG state folder.
  SaveSlot();

  const std::filesystem::path& path() const { return path_; }

  struct Loaded {
    std::optional<Game> game;
    /// Why a file could not be read, and where it was put.
    std::string problem;
  };

  /// A file that cannot be read is moved aside, so that saving does not overwrite it.
  Loaded load() const;
  void save(const Game& game) const;
  void remove() const;

 private:
  std::filesystem::path path_;
};

}  // namespace sudoku
