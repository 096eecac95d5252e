#pragma once

#include <map>

#include "pipeline/memory/array_source.hpp"
#include "pipeline/support/text.hpp"
#include "tools/commands/command.hpp"

// What the module's functions do, without Python.
namespace sudoku::python {

struct Call {
  std::string command;
  /// A path to read, or how many records to make.
  std::vector<std::string> operands;
  /// By keyword.
  std::map<std::string, std::string> options;
  /// The fields or special arrays to return. Without any, the option `output` names a file to write.
  std::vector<std::string> wanted;
  std::optional<GridArray> puzzles = {};
  std::optional<GridArray> solutions = {};
  /// A JSON list of records' rules: one for all puzzles, or one for each.
  std::string rules = {};
};

struct Reply {
  std::map<std::string, std::shared_ptr<Buffer>> arrays;
  Shape shape = {};
  std::uint64_t seed = 0;
  std::uint64_t records = 0;
};

/// The keywords of the options that take no value.
std::vector<std::string> listFlags();

/// A call whose options have been checked. Both steps throw if it cannot be done.
class PlannedCall {
 public:
  explicit PlannedCall(const Call& call);

  /// Whether it is sure to end before a person could interrupt it.
  bool isQuick() const { return isQuick_; }
  Reply perform(Observer& observer, const std::stop_token& stop);

 private:
  RecordArrays recordArrays() const;
  void write();
  Reply collect(Source& source, Shape shape, std::size_t expected);

  const Call& call_;
  const Command& command_;
  Arguments arguments_;
  Plan plan_;
  bool isQuick_;
};

}  // namespace sudoku::python
