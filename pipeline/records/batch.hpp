#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "engine/logic/ladder.hpp"
#include "pipeline/records/status.hpp"
#include "sudoku/rules.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// A stretch of a chunk's bytes. `line` counts the line ends before it in the chunk.
struct Place {
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
};

/// Ends the run because of something at one place. Only the writer knows where the chunk lies in its file.
class RecordError : public std::runtime_error {
 public:
  RecordError(Place where, const std::string& message) : std::runtime_error(message), place(where) {}
  Place place;
};

/// A value that the input held beside the puzzle.
struct Column {
  enum class Kind : std::uint8_t { Text, Json, Solution };

  std::string_view name;
  std::string_view text;
  Kind kind = Kind::Text;

  bool holdsGrid() const { return Grid::parse(text).has_value(); }
};

/// What only some records have. Classic records without wanted columns never pay for it.
struct Details {
  std::shared_ptr<const RuleSet> rules;
  /// What the input says the solution is, or why that cannot be read.
  std::optional<Grid> statedSolution;
  std::string_view solutionProblem;
  /// The text of a puzzle that could not be read.
  std::string_view damagedText;
  std::uint32_t firstColumn = 0;
  std::uint32_t columnCount = 0;
};

struct Record {
  static constexpr std::uint32_t kNoDetails = std::numeric_limits<std::uint32_t>::max();

  Place place;
  std::uint32_t details = kNoDetails;
  Status status = Status::Ok;
  bool hasPuzzle = true;
  bool hasSolution = false;
  /// Why it has no solution, where that is no failure.
  bool hasConflict = false;
  /// Left out of the output, as by a filter.
  bool dropped = false;
  /// A further copy of the record before it, which is not counted again.
  bool isExtraCopy = false;

  bool isLive() const { return !dropped && !isFailure(status); }
};

/// Why a record failed, for standard error.
struct Problem {
  Place place;

  std::string message;
};

/// A 128-bit hash.
struct Fingerprint {
  std::uint64_t low = 0;
  std::uint64_t high = 0;

  bool operator==(const Fingerprint&) const = default;
};

/// The records of one chunk, and what has been worked out about them. All vectors that are not empty and are
/// not said to differ hold one entry for each record.
class Batch {
 public:
  /// The chunk's bytes, to which places refer.
  std::string_view text;
  std::uint32_t lineCount = 0;

  std::vector<Record> records;
  std::vector<Grid> puzzles;

  /// The limit up to which `searches` has counted; 0 before any search.
  std::uint64_t searchedTo = 0;
  /// The most that the field `count` shows, though a search may have gone further.
  std::uint64_t countLimit = 0;
  std::vector<SearchResult> searches;
  /// Only those of records with `hasSolution` mean anything; the rest is left from earlier chunks.
  std::vector<Grid> solutions;
  /// The job has decided what becomes of a record without a solution.
  bool solutionsSettled = false;
  /// Those of the live records are whole, not cut off at a ceiling.
  std::vector<Assessment> assessments;
  std::vector<Grid> canonicals;
  std::vector<Fingerprint> fingerprints;
  /// A command's result in words.
  std::vector<std::string_view> reports;
  std::uint64_t guesses = 0;

  /// One for each failed record, in no order.
  std::vector<Problem> problems;
  std::vector<std::string> warnings;
  /// No record after these is to be written.
  bool endsRun = false;

  std::size_t size() const { return records.size(); }

  /// Forgets everything, and keeps the memory.
  void clear();

  /// Adds a record with an empty grid for the caller to fill.
  Grid& add(Place place) {
    records.emplace_back().place = place;
    return puzzles.emplace_back(blank_);
  }
  void removeLast() {
    records.pop_back();
    puzzles.pop_back();
  }
  /// Adds a record that holds no puzzle.
  void addFailure(Problem problem, Status status = Status::Malformed);
  void fail(std::size_t index, Status status, std::string message);

  void warn(std::string message);

  bool hasDetails() const { return !details_.empty(); }
  Details& editDetails(std::size_t index);
  const Details* detailsOf(std::size_t index) const {
    return records[index].details == Record::kNoDetails ? nullptr : &details_[records[index].details];
  }
  /// Null for a classic record.
  const RuleSet* rulesOf(std::size_t index) const {
    const Details* details = detailsOf(index);
    return details != nullptr ? details->rules.get() : nullptr;
  }

  /// Adds a column to the last record.
  void addColumn(Column column);
  std::span<const Column> columnsOf(std::size_t index) const;

  /// Follows each record by copies of it, `times` in all, with what its search has found.
  void repeatRecords(std::size_t times);
  /// For this record alone, and in its column too.
  void replaceStatedSolution(std::size_t index, const Grid& solution);

  /// Keeps a text until `clear`.
  std::string_view keep(std::string kept) { return arena_.emplace_back(std::move(kept)); }

 private:
  /// Copying it is far quicker than the string instruction with which GCC clears a grid.
  Grid blank_;
  std::vector<Details> details_;
  std::vector<Column> columns_;
  std::deque<std::string> arena_;
};

}  // namespace sudoku
