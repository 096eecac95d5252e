#pragma once

#include "pipeline/files/read/json/record.hpp"

namespace sudoku {

/// Most files repeat the same few keys in every record, and what those mean need not be found out again.
class JsonRepeats {
 public:
  explicit JsonRepeats(const ReadOptions& options) : options_(options) {}

  /// Keeps the first record whose keys leave no doubt.
  void remember(const JsonRecord& record, std::string_view text);
  /// Adds `text` if only its grids differ from that one's, and so it needs no parsing.
  bool addSameText(Records& records, Place place, std::string_view text) const;
  /// Adds `value` if it is just like that one.
  bool addLikeBefore(Records& records, Place place, const Json& value) const;

 private:
  struct Slot {
    enum class Use { Puzzle, Solution, Other };
    std::string key;
    Use use;
  };

  bool finish(Records& records, bool fits, const std::optional<Grid>& solution) const;

  const ReadOptions& options_;
  std::vector<Slot> slots_;
  std::string text_;
  /// Where its grids start in that.
  std::vector<std::pair<std::size_t, Slot::Use>> grids_;
};

}  // namespace sudoku
