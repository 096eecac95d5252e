#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

// What goes wrong, and where, as data. Printing it is the business of whoever observes the run.
namespace sudoku {

/// Grids in comments are counted in parts, since their rows come one by one. Every side divides this number.
inline constexpr std::uint32_t kPartsOfGrid = 5040;

/// What is known of an input before it is read.
struct InputInfo {
  /// How its records are best pointed out.
  enum class Numbering { Lines, Bytes, Records, LinesAndRecords };

  /// Empty for records that no file holds.
  std::string name = {};
  Numbering numbering = Numbering::Records;
  std::uint64_t firstLine = 1;
  std::uint64_t firstRecord = 1;
  /// The number of records that its first line announces, if that line holds only a number.
  std::optional<std::uint64_t> promisedRecords = {};
  /// The grids in the comments before its first record; see `kPartsOfGrid`.
  std::uint64_t commentedParts = 0;
  /// What the user should know about how it was understood.
  std::vector<std::string> notes = {};
  /// What its first records hold that is not used.
  std::vector<std::string> unused = {};
  /// Of an array: 1 if its puzzles hold each digit plus one, and otherwise 0.
  std::optional<int> digitOffset = {};
  /// Its place among the run's inputs.
  std::size_t operand = 0;
};

/// Where a chunk lies in its input. Its first line is known only once the chunks before it have been parsed.
struct Origin {
  std::shared_ptr<const InputInfo> input;
  std::uint64_t offset = 0;
  std::uint32_t lineCount = 0;
  /// The grids in its comments; see `kPartsOfGrid`.
  std::uint32_t commentedParts = 0;
  std::uint32_t emptyRows = 0;
  bool endsInput = false;
  bool mayBeCutShort = false;
};

/// A stretch of a chunk's bytes. `line` counts the line ends before it in the chunk.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// Ends the run because of something at one place, after the records before it have been written.
class RecordError : public std::runtime_error {
 public:
  RecordError(Place where, const std::string& message) : std::runtime_error(message), place(where) {}
  Place place;
};

struct Diagnostic {
  /// A failure is that of one record. `Unused` names something in the input that may be a rule and is not
  /// read as one; the observer gets it as a warning.
  enum class Kind { Failure, Warning, Note, Unused };

  Kind kind;
  /// Such as "puzzles.txt:12"; empty if the message needs none.
  std::string location;
  std::string message;
  /// Of a failure: the record's number in the whole run, from 1.
  std::uint64_t record = 0;
};

/// Later failures are only counted.
inline constexpr std::size_t kMostFailuresReported = 20;
inline constexpr std::size_t kMostWarnings = 100;

}  // namespace sudoku
