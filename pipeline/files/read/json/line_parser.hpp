#pragma once

#include "pipeline/files/read/json/repeats.hpp"

namespace sudoku {

bool startsJsonObject(std::string_view line);

/// Reads lines that hold one JSON record each, in one thread.
class JsonLineParser {
 public:
  JsonLineParser(ReadOptions options, JsonKeys keys) : inspector_(std::move(options), std::move(keys)) {}

  void add(Records& records, LineCursor::Line line);

 private:
  JsonInspector inspector_;
  JsonParser parser_;
  JsonRepeats repeats_{inspector_.options()};
};

}  // namespace sudoku
