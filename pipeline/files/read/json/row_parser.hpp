#pragma once

#include <mutex>

#include "pipeline/files/read/row.hpp"

namespace sudoku {

bool startsJsonObject(std::string_view line);

/// What the threads that read one input share.
struct JsonPlan {
  const ReadOptions& options;
  RowPlan rows = {};
  /// Parsing takes many times the size of its text, so long rows take turns.
  mutable std::mutex longRow = {};
  mutable JsonParser longRowParser{JsonParser::Large::Cut};
};

/// Turns texts of one JSON row each into records, on one thread. In most files every row is the same text
/// with other values in it. Once one has been parsed, the rest need only be compared with it.
class JsonRowParser {
 public:
  explicit JsonRowParser(const JsonPlan& plan) : plan_(plan) {}

  void add(Records& records, Place place, std::string_view text, std::string_view key = {});

 private:
  /// A value of the first row, with the text between it and the value before.
  struct Slot {
    enum class Holds { Puzzle, Solution, Number, Word };
    std::string before;
    Holds holds;
    std::string first;
  };

  void remember(const Row& row, std::string_view text);
  /// Adds `text` if it differs from the first row only in its grids, and in plain numbers and words.
  bool addRepeat(Records& records, Place place, std::string_view text) const;

  const JsonPlan& plan_;
  JsonParser parser_{JsonParser::Large::Cut};
  JoinedCells joined_;
  std::vector<Slot> slots_;
  std::string end_;
  int triesLeft_ = 8;
  std::shared_ptr<const RuleSet> rules_;
};

}  // namespace sudoku
