#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/formats/format.hpp"
#include "pipeline/records/batch.hpp"

namespace sudoku {

/// The longest line or record, in bytes. A killer puzzle in indented JSON takes about 1% of it.
inline constexpr std::size_t kLongestRecord = std::size_t{1} << 20;

[[noreturn]] void refuseLongRecord(Place place);

/// What the user and the command ask of a reader.
struct ReadOptions {
  std::optional<Format> format = {};
  /// The name, or the number from 1, of the puzzle's column.
  std::string column = {};
  bool wantsColumns = false;
  bool wantsStatedSolution = false;
  /// Reading starts and ends in the middle of the file.
  bool inShard = false;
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
  /// From a first line that holds only a number.
  std::optional<std::uint64_t> promisedRecords = {};
  bool hasRules = false;
  /// It has no record, and so fits any other input.
  bool isEmpty = false;
  std::size_t bytesPerRecord = 82;
  /// What the user should know about how the input was understood.
  std::string note = {};
};

/// How a reader can find records from the middle of a file.
enum class Seeking {
  Impossible,
  /// `firstBoundary` works for most files, which shards rely on and check.
  ForShards,
  /// Every line is a record or nothing.
  AnyLine,
};

/// Reads one input whose format is known.
class RecordReader {
 public:
  explicit RecordReader(Layout layout) : layout_(std::move(layout)) {}
  virtual ~RecordReader() = default;

  const Layout& layout() const { return layout_; }

  /// The size of the whole records with which `bytes` starts; all of it `atEnd`. It is called serially, each
  /// time with the bytes that follow the last cut. A reader that has to find every record to do so may note
  /// them in `found`, which `parse` then gets.
  virtual std::size_t cut(std::string_view bytes, bool atEnd, std::vector<Place>& found);

  /// Adds the records of `batch.text`, and counts its lines. Threads call it at once.
  virtual void parse(Batch& batch, std::span<const Place> found) const = 0;

  virtual Seeking seeking() const { return Seeking::AnyLine; }

  /// The offset of the first place after the first line feed in `bytes` at which a record can start.
  virtual std::optional<std::size_t> firstBoundary(std::string_view bytes) const;

 private:
  Layout layout_;
};

/// Goes through the lines of a batch's text, and counts them.
class LineCursor {
 public:
  explicit LineCursor(Batch& batch) : batch_(batch), rest_(batch.text) {}

  std::string_view rest() const { return rest_; }

  /// The place of the next `size` bytes.
  Place here(std::size_t size) const {
    return {batch_.lineCount, static_cast<std::uint32_t>(rest_.data() - batch_.text.data()),
            static_cast<std::uint32_t>(size)};
  }

  void skip(std::size_t bytes, std::uint32_t lines) {
    rest_.remove_prefix(bytes);
    batch_.lineCount += lines;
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
  Batch& batch_;
  std::string_view rest_;
};

}  // namespace sudoku
