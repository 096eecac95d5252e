#pragma once

#include "pipeline/files/read/json/record.hpp"

namespace sudoku {

/// Most files repeat the same few keys in every record, and what those mean need not be found out again.
class JsonRepeats {
 public:
  explicit JsonRepeats(const ReadOptions& options) : options_(options) {}

  /// Keeps the first record whose keys leave no doubt.
  void remember(const JsonRecord& record);
  /// Adds `value` if it is just like that one.
  bool addLikeBefore(Records& records, Place place, const Json& value) const;

 private:
  struct Slot {
    enum class Use { Puzzle, Solution, Other };
    std::string key;
    Use use;
  };

  const ReadOptions& options_;
  std::vector<Slot> slots_;
};

}  // namespace sudoku
