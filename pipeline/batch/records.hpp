#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/batch/diagnostic.hpp"
#include "pipeline/batch/status.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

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
  /// Why there is no puzzle, and the text that stood in its place, unless that is many lines or numbers.
  std::string_view problem;
  std::optional<std::string_view> damagedText;
  std::uint32_t firstColumn = 0;
  std::uint32_t columnCount = 0;
};

struct Record {
  static constexpr std::uint32_t kNoDetails = std::numeric_limits<std::uint32_t>::max();

  Place place;
  std::uint32_t details = kNoDetails;
  /// A failure if it holds no puzzle.
  Status status = Status::Ok;
};

/// Adds `message` unless it is there, or there are many already.
void addWarning(std::vector<std::string>& warnings, std::string message);

/// The records of one chunk, as they were read or made. Once they are loaded they never change, so any number
/// of workers can each take a part of them.
class Records {
 public:
  Origin origin;
  /// The chunk's bytes, to which places refer.
  std::string_view text;
  /// They keep whatever the views in here point into.
  std::vector<std::shared_ptr<const void>> owners;

  /// Of generated puzzles that are known to have exactly one: all their solutions.
  std::vector<Grid> solutions;
  /// Those that making them took.
  std::uint64_t guesses = 0;
  std::vector<std::string> warnings;

  std::size_t size() const { return size_; }
  std::span<const Record> records() const { return {records_.data(), size_}; }
  std::span<const Grid> puzzles() const { return {puzzles_.data(), size_}; }

  const Details* detailsOf(const Record& record) const {
    return record.details == Record::kNoDetails ? nullptr : &details_[record.details];
  }
  std::span<const Column> columnsOf(const Record& record) const;
  bool hasDetails() const { return !details_.empty(); }
  bool hasRules() const { return hasRules_; }
  /// Null for a classic record.
  const std::shared_ptr<const RuleSet>& rulesOf(const Record& record) const {
    const Details* details = detailsOf(record);
    return details != nullptr && details->rules ? details->rules : sharedRules_;
  }

  /// Whoever adds records stops here, so that memory does not depend on what they hold.
  bool isFull() const { return kBytesEach * size() + otherBytes_ >= kMostBytes; }

  /// Forgets everything, and keeps the memory.
  void clear();

  /// Adds a record. The caller must fill the whole grid, which holds rubbish.
  [[gnu::always_inline]] Grid& add(Place place) {
    if (size_ == room_) makeRoom(1);
    records_[size_] = {place};
    return puzzles_[size_++];
  }
  /// The same for many, which have no place.
  std::span<Grid> addMany(std::size_t count);
  /// The same with all that record `index` of `other` has but its columns. `other` must outlive it.
  Grid& addCopy(const Records& other, std::size_t index);
  void removeLast() { --size_; }
  /// Adds a record that holds no puzzle.
  void addFailure(Place place, std::string problem, Status status = Status::Malformed);

  // These change the last record.
  Details& editDetails();
  /// It then holds no puzzle.
  void markFailed(std::string problem, Status status);
  void setRules(std::shared_ptr<const RuleSet> rules);
  void addColumn(Column column);

  /// Adds the names in `rules` to every record.
  void addRules(const std::shared_ptr<const RuleSet>& rules);

  void warn(std::string message) { addWarning(warnings, std::move(message)); }
  /// Keeps a text until `clear`.
  std::string_view keep(std::string kept);

 private:
  static constexpr std::size_t kBytesEach = 128;
  static constexpr std::size_t kMostBytes = std::size_t{640} << 10;

  void makeRoom(std::size_t more);

  std::size_t size_ = 0;
  /// The size of the next two, which never shrink, so that adding a record clears nothing.
  std::size_t room_ = 0;
  std::vector<Record> records_;
  std::vector<Grid> puzzles_;
  std::vector<Details> details_;
  std::vector<Column> columns_;
  std::deque<std::string> arena_;
  std::shared_ptr<const RuleSet> sharedRules_;
  bool hasRules_ = false;
  /// What the details take, here or once they are written.
  std::size_t otherBytes_ = 0;
};

}  // namespace sudoku
