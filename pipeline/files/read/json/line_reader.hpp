#pragma once

#include "pipeline/files/read/json/record.hpp"

namespace sudoku {

bool startsJsonObject(std::string_view line);

/// Reads lines that hold one JSON record each, in one thread.
class JsonLineReader {
 public:
  JsonLineReader(ReadOptions options, JsonKeys keys) : inspector_(std::move(options), std::move(keys)) {}

  void add(Records& records, LineCursor::Line line);

 private:
  /// What a member has to be for a line to mean the same as an earlier one.
  struct Slot {
    enum class Use { Puzzle, Solution, Other };
    std::string key;
    Use use;
  };

  bool addLikeBefore(Records& records, Place place, const Json& value) const;
  void remember(const JsonRecord& record);

  JsonInspector inspector_;
  JsonParser parser_;
  std::vector<Slot> slots_;
};

}  // namespace sudoku
