#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/batch/format.hpp"
#include "pipeline/batch/records.hpp"

namespace sudoku {

/// The longest line or record, in bytes. A killer puzzle in indented JSON takes about 1% of it.
inline constexpr std::size_t kLongestRecord = std::size_t{1} << 20;

[[noreturn]] void refuseLongRecord(Place place);

/// What the user has said of the grids. The rest is found out.
struct NotationWish {
  std::optional<Shape> shape = {};
  /// If given, there are as many as the shape has digits.
  std::string symbols = {};
};

/// What the user and the command ask of a reader.
struct ReadOptions {
  std::optional<Format> format = {};
  NotationWish wish = {};
  /// Detection settles it before any reader is made.
  Notation notation = {};
  /// The name, or the number from 1, of the puzzle's column.
  std::string column = {};
  /// The same for the grids that count as the stated solutions.
  std::string answerColumn = {};
  bool wantsColumns = false;
  /// The keys under which a record stands in a JSON document, as the column `key`.
  bool wantsKey = false;
  bool wantsStatedSolution = false;
  bool judgesStatedSolution = false;
  /// The output's format depends on `Layout::hasRules`.
  bool asksAboutRules = false;
  /// The input is a file of answers, and has no puzzles.
  bool holdsAnswers = false;
  /// With `holdsAnswers`: the `digitOffset` of the puzzles.
  std::optional<int> answerOffset = {};
  /// It holds what a stopped run has kept, so a count in its header may be behind or ahead.
  bool isUnfinished = false;
  /// Reading starts and ends in the middle of the file.
  bool inShard = false;

  /// A column that the user has named as answers may hold whole replies.
  Notation notationOfSolutions() const { return answerColumn.empty() ? notation : notation.forAnswers(); }
};

/// What detection has learned about an input.
struct Layout {
  /// The output format that is nearest to it.
  Format format = Format::Line;
  /// Where the records start.
  std::size_t bodyOffset = 0;
  /// The columns beside the puzzle, as far as the first records show them.
  std::vector<std::string> columns = {};
  /// How many of them stand before the puzzle.
  std::size_t puzzlePosition = 0;
  std::string puzzleColumn = {};
  std::string solutionColumn = {};
  /// Later records may have other columns.
  bool hasOpenColumns = false;
  /// Set if records are lines that can be passed on as they are, under this header (which may be empty).
  std::optional<std::string> passThroughHeader = {};
  /// What the run needs for its messages. `Input` adds the name and the place.
  InputInfo info = {.numbering = InputInfo::Numbering::Lines};
  bool hasRules = false;
  /// Its records can be found from the middle of the file.
  bool canBeSharded = true;
  /// It has no record, and so fits any other input.
  bool isEmpty = false;
  std::size_t bytesPerRecord = 82;
  /// Nothing that follows the lines from which it was learned could change it.
  bool isSettled = false;

  /// `what` is such as "'areas' holds a map of the cells".
  void addUnused(const std::string& what) {
    if (!what.empty() && info.unused.size() < kMostWarnings && std::ranges::count(info.unused, what) == 0)
      info.unused.push_back(what);
  }
};

/// Reads one input whose format is known. Threads call it at once.
class RecordReader {
 public:
  RecordReader(Layout layout, ReadOptions options)
      : layout_(std::move(layout)), options_(std::move(options)) {}
  virtual ~RecordReader() = default;

  const Layout& layout() const { return layout_; }
  const ReadOptions& options() const { return options_; }
  const Notation& notation() const { return options_.notation; }
  void addNote(std::string note) { layout_.info.notes.push_back(std::move(note)); }

  /// The size of the whole records with which `bytes` starts; all of it `atEnd`.
  virtual std::size_t cut(std::string_view bytes, bool atEnd) const;

  /// Adds the records of `records.text` until it is full, and counts their lines. Returns the size of their
  /// text. `records` must have this reader's notation.
  virtual std::size_t parse(Records& records) const = 0;

  /// Throws `RecordError` if the input must not end after `size` bytes.
  virtual void checkEnd(std::uint64_t /*size*/, Place /*end*/) const {}

  /// The offset of the first place after the first line feed in `bytes` at which a record can start.
  virtual std::optional<std::size_t> firstBoundary(std::string_view bytes) const;
  /// Whether such a place really is one, given the `bytes` up to it from the start of an earlier record.
  virtual bool endsRecord(std::string_view /*bytes*/) const { return true; }

 private:
  Layout layout_;
  ReadOptions options_;
};

/// Goes through the lines of a chunk's text, and counts them.
class LineCursor {
 public:
  explicit LineCursor(Records& records) : records_(records), rest_(records.text) {}

  std::string_view rest() const { return rest_; }
  /// Whether there is text left, and room for its records.
  bool goesOn() const { return !rest_.empty() && !records_.isFull(); }
  std::size_t offset() const { return records_.text.size() - rest_.size(); }

  /// The place of the next `size` bytes.
  Place here(std::size_t size) const {
    return {records_.origin.lineCount, static_cast<std::uint32_t>(offset()),
            static_cast<std::uint32_t>(size)};
  }

  void skip(std::size_t bytes, std::uint32_t lines) {
    rest_.remove_prefix(bytes);
    records_.origin.lineCount += lines;
  }

  /// The size of the line end at `offset`, or 0 if there is none.
  std::size_t lineEndAt(std::size_t offset) const {
    if (offset < rest_.size() && rest_[offset] == '\n') return 1;
    return offset + 1 < rest_.size() && rest_[offset] == '\r' && rest_[offset + 1] == '\n' ? 2 : 0;
  }

  struct Line {
    std::string_view text;
    Place place;
  };

  Line takeLine();

 private:
  Records& records_;
  std::string_view rest_;
};

}  // namespace sudoku
