#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "pipeline/batch/notation.hpp"

namespace sudoku {

/// One record of a table, split into fields as RFC 4180 says.
class TableRow {
 public:
  /// A quote that is not closed within this many bytes never is.
  static constexpr std::size_t kLongestQuote = std::size_t{256} << 10;

  TableRow(char delimiter, const Notation& notation) : delimiter_(delimiter), notation_(notation) {}

  /// Splits the record with which `text` starts. Returns false if it may go on after `text`, which it cannot
  /// `atEnd`. A record with an unclosed quote ends with the line on which that quote opens.
  bool read(std::string_view text, bool atEnd);

  /// In bytes, with the line end.
  std::size_t size() const { return size_; }
  bool hasUnclosedQuote() const { return unclosed_; }
  std::size_t fieldCount() const { return fields_.size(); }

  /// Without its quotes, and empty past the last field. Points into the text, or into `storage`.
  std::string_view field(std::size_t index, std::string& storage) const;
  std::string field(std::size_t index) const;

  /// Whether all fields from `first` on hold only spaces.
  bool isEmptyFrom(std::size_t first) const;

 private:
  struct Field {
    std::string_view text;
    bool isQuoted;
  };

  enum class Quote { Closed, Unclosed, Undecided };
  Quote readQuoted(std::string_view text, std::size_t& at, bool atEnd);

  char delimiter_;
  const Notation& notation_;
  std::vector<Field> fields_;
  std::size_t size_ = 0;
  bool unclosed_ = false;
};

}  // namespace sudoku
