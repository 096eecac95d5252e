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

#include "pipeline/batch/findings.hpp"
#include "pipeline/batch/notation.hpp"
#include "pipeline/batch/sizing.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// A value that the input held beside the puzzle.
struct Column {
  enum class Kind : std::uint8_t { Text, Json, Solution };

  std::string_view name;
  std::string_view text;
  Kind kind = Kind::Text;
};

/// What only some records have. Classic records without wanted columns never pay for it.
struct Details {
  std::shared_ptr<const RuleSet> rules;
  /// Where `Records` keeps what the input says the solution is; or why that cannot be read.
  std::optional<std::uint32_t> statedSolution;
  std::string_view solutionProblem;
  /// Of an answer: a byte with the number of each cell that holds no digit, and is kept as a blank.
  std::string_view noDigits;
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

/// The records of one chunk, as they were read or made. Once they are loaded they never change, so any number
/// of workers can each take a part of them.
class Records {
 public:
  Origin origin;
  /// The chunk's bytes, to which places refer.
  std::string_view text;
  /// They keep whatever the views in here point into.
  std::vector<std::shared_ptr<const void>> owners;

  /// The index of the first record in the run, from 0. It may be unknown unless `Needs::index` is set.
  std::optional<std::uint64_t> firstIndex;
  /// If a job has made them: the input's records, and where the original of each stands among those. They are
  /// set only if `Needs::original` is.
  const Records* originals = nullptr;
  std::vector<std::uint32_t> originalIndexes;
  /// If the last one's original has more results: what its job needs to go on after these.
  std::shared_ptr<const std::string> continuation;

  /// What the reader, generator or job that made them has found out already.
  Findings known;
  /// The guesses that it took to make them.
  std::uint64_t guesses = 0;
  /// The source has nothing more to give after these, and the run is then complete.
  bool endsSource = false;

  std::size_t size() const { return size_; }
  std::span<const Record> records() const { return {records_.data(), size_}; }
  const Notation& notation() const { return notation_; }
  /// The list may be longer than `size`.
  const GridList& puzzles() const { return puzzles_; }
  /// None if there is none that can be read.
  GridView statedSolutionOf(const Record& record) const {
    const Details* details = detailsOf(record);
    return details != nullptr && details->statedSolution ? statedSolutions_[*details->statedSolution]
                                                         : GridView();
  }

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

  /// Roughly the memory that they take, here or once they are written.
  std::size_t bytes() const { return bytesEach_ * size() + otherBytes_; }
  bool isFull() const { return bytes() >= kFullBytes; }

  /// Forgets everything, and keeps the memory.
  void clear();

  /// Must be called before the first record is added.
  void setNotation(const Notation& notation);

  /// Adds a record. The caller must fill all the puzzle's cells, which hold rubbish.
  [[gnu::always_inline]] Digit* add(Place place) {
    if (size_ == room_) makeRoom(1);
    records_[size_] = {place};
    return puzzles_.at(size_++);
  }
  void add(Place place, GridView puzzle) { puzzle.copyTo(add(place)); }
  /// The same for many, which have no place.
  std::span<Digit> addMany(std::size_t count);
  /// The same for 9x9.
  std::span<Grid> addManyClassic(std::size_t count);
  /// The same with all that record `index` of `other` has but its columns. `other` must outlive it.
  Digit* addCopy(const Records& other, std::size_t index);
  /// Room for `count` more records and their cells, of which `keepLent` adds the first ones.
  std::pair<Record*, Digit*> lendRoom(std::size_t count) {
    makeRoom(count);
    return {records_.data() + size_, puzzles_.at(size_)};
  }
  void keepLent(std::size_t count) { size_ += count; }
  void removeLast() { --size_; }
  /// Adds a record that holds no puzzle.
  void addFailure(Place place, std::string problem, Status status = Status::Malformed);

  // These change the last record.
  Details& editDetails();
  /// It then holds no puzzle.
  void markFailed(std::string problem, Status status);
  void setStatedSolution(GridView solution);
  void setRules(std::shared_ptr<const RuleSet> rules);
  void addColumn(Column column);

  /// Adds the names in `rules` to every record.
  void addRules(const std::shared_ptr<const RuleSet>& rules);

  void warn(std::string message, Diagnostic::Kind kind = Diagnostic::Kind::Warning) {
    known.warnAt(size(), std::move(message), kind);
  }
  /// Keeps a text until `clear`.
  std::string_view keep(std::string kept);

 private:
  void makeRoom(std::size_t more);

  Notation notation_;
  std::size_t bytesEach_ = 128;
  std::size_t size_ = 0;
  /// The size of the next two, which never shrink, so that adding a record clears nothing.
  std::size_t room_ = 0;
  std::vector<Record> records_;
  GridList puzzles_;
  GridList statedSolutions_;
  std::vector<Details> details_;
  std::vector<Column> columns_;
  std::deque<std::string> arena_;
  std::shared_ptr<const RuleSet> sharedRules_;
  bool hasRules_ = false;
  std::size_t otherBytes_ = 0;
};

}  // namespace sudoku
