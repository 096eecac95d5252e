#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sudoku {

/// One record of a table, split into fields as RFC 4180 says.
class TableRow {
 public:
  /// The limit for the text of a quoted field.
  static constexpr std::size_t kLongestQuote = std::size_t{256} << 10;

  /// Further fields than `kept` are only counted.
  TableRow(char delimiter, std::size_t kept) : delimiter_(delimiter), kept_(kept) {}

  /// Splits the record with which `text` starts. Returns false if it may go on after `text`, which it cannot
  /// `atEnd`. A record with an unclosed quote ends with the line on which that quote opens.
  bool read(std::string_view text, bool atEnd);

  /// In bytes, with the line end.
  std::size_t size() const { return size_; }
  bool hasUnclosedQuote() const { return unclosed_; }
  /// That quote has more text after it than a field may hold.
  bool passesLimit() const { return passesLimit_; }
  std::size_t fieldCount() const { return count_; }

  /// Without its quotes, and empty past the last field. Points into the text, or into `storage`.
  std::string_view field(std::size_t index, std::string& storage) const;
  std::string field(std::size_t index) const;

  /// Whether all fields hold only spaces.
  bool isEmpty() const;
  bool hasTextBeyondKept() const { return hasTextBeyondKept_; }

 private:
  struct Field {
    std::string_view text;
    bool isQuoted;
  };

  enum class Quote { Closed, Unclosed, Undecided };
  Quote readQuoted(std::string_view text, std::size_t& at, bool atEnd);
  void add(std::string_view text, bool isQuoted);

  char delimiter_;
  std::size_t kept_;
  std::vector<Field> fields_;
  std::size_t count_ = 0;
  std::size_t size_ = 0;
  bool unclosed_ = false;
  bool passesLimit_ = false;
  bool hasTextBeyondKept_ = false;
};

}  // namespace sudoku
