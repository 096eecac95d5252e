#pragma once

#include "pipeline/files/read/json/record.hpp"

namespace sudoku {

/// In most files every record is the same text with other values in it. Once one has been parsed, the rest
/// need only be laid over it.
class JsonRepeats {
 public:
  explicit JsonRepeats(const ReadOptions& options) : options_(options) {}

  /// Keeps the first record whose keys leave no doubt what they hold. It is all of `text`.
  void remember(const JsonRecord& record, std::string_view text);
  /// Adds `text` if it differs from that one only in its grids, and in plain numbers and words.
  bool add(Records& records, Place place, std::string_view text) const;

 private:
  struct Gap {
    enum class Holds { Puzzle, Solution, Number, Word };
    std::string before;
    Holds holds;
    /// What the first record has there.
    std::string first;
  };

  const ReadOptions& options_;
  std::vector<Gap> gaps_;
  std::string end_;
  std::shared_ptr<const RuleSet> rules_;
};

}  // namespace sudoku
