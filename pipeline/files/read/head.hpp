#pragma once

#include <memory>
#include <string_view>

#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {

/// The start of an input, from which its format is detected.
struct Head {
  std::string_view bytes;
  /// The input ends here.
  bool isWhole = false;
  /// Detection will not see more, and has to decide.
  bool isFinal = false;

  /// Where the text starts, after a byte-order mark.
  std::size_t start() const { return offsetOf(withoutByteOrderMark(bytes)); }
  /// The text, without a last line that may go on.
  std::string_view wholeLines() const {
    const std::string_view text = bytes.substr(start());
    return isWhole ? text : text.substr(0, text.rfind('\n') + 1);
  }
  std::size_t offsetOf(std::string_view part) const { return part.data() - bytes.data(); }
};

// One for each family of formats. Each returns null if the head does not show its format, and throws `Error`
// if it does but cannot be read.
std::unique_ptr<RecordReader> detectNpy(const Head& head, const ReadOptions& options);
std::unique_ptr<RecordReader> detectJsonLines(const Head& head, const ReadOptions& options);
/// For the output of `walkJson`.
std::unique_ptr<RecordReader> detectJsonDocument(const Head& head, const ReadOptions& options, Layout layout);
std::unique_ptr<RecordReader> detectTable(const Head& head, const ReadOptions& options);
std::unique_ptr<RecordReader> detectBlocks(const Head& head, const ReadOptions& options);
std::unique_ptr<RecordReader> detectLines(const Head& head, const ReadOptions& options);

/// For `ReadOptions::holdsAnswers`, in place of all others. It also returns null for a JSON document.
std::unique_ptr<RecordReader> detectAnswers(const Head& head, const ReadOptions& options);

/// If the head holds JSON, perhaps after titles: where that starts, and what the titles say.
std::optional<Layout> findJson(const Head& head, const ReadOptions& options);

}  // namespace sudoku
