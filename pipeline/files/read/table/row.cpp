#include "pipeline/files/read/table/row.hpp"

#include <algorithm>

#include "pipeline/support/text.hpp"

namespace sudoku {

inline void TableRow::add(std::string_view text, bool isQuoted) {
  if (count_++ >= kept_) {
    hasTextBeyondKept_ |= !trim(text).empty();
    return;
  }
  Field& field = fields_.emplace_back();
  field.text = text;
  field.isQuoted = isQuoted;
}

bool TableRow::read(std::string_view text, bool atEnd) {
  fields_.clear();
  count_ = 0;
  unclosed_ = passesLimit_ = hasTextBeyondKept_ = false;
  // The quotes from `counted` to the line's end. They are counted once, however many are stray.
  std::size_t counted = 0;
  std::ptrdiff_t quotesLeft = -1;
  std::size_t lineEnd = text.find('\n');
  for (std::size_t at = 0;; ++at) {
    const std::size_t first = std::min(text.find_first_not_of(' ', at), text.size());
    Quote quote = Quote::Unclosed;
    if (first < text.size() && text[first] == '"' && !unclosed_) {
      std::size_t after = first;
      quote = readQuoted(text, after, atEnd);
      if (quote == Quote::Undecided) return false;
      if (quote == Quote::Closed) at = after;
      if (at > lineEnd) {
        lineEnd = text.find('\n', at);
        quotesLeft = -1;
      }
      if (quote == Quote::Unclosed) {
        quotesLeft = quotesLeft < 0
                         ? std::ranges::count(text.substr(first, lineEnd - first), '"')
                         : quotesLeft - std::ranges::count(text.substr(counted, first - counted), '"');
        counted = first;
        // A stray pair of quotes, as in "a" b, is only text.
        unclosed_ = quotesLeft % 2 == 1 || passesLimit_;
      }
    }
    const std::string_view line = text.substr(0, lineEnd);
    if (quote != Quote::Closed) {
      const std::size_t end = std::min(line.find(delimiter_, at), line.size());
      std::string_view field = line.substr(at, end - at);
      while (end == line.size() && field.ends_with('\r')) field.remove_suffix(1);
      add(field, false);
      at = end;
    }
    if (at == line.size()) {
      size_ = std::min(at + 1, text.size());
      return atEnd || lineEnd != std::string_view::npos;
    }
  }
}

/// If the quote at `at` is closed, adds the field and moves `at` to the delimiter or the line end after it.
TableRow::Quote TableRow::readQuoted(std::string_view text, std::size_t& at, bool atEnd) {
  const std::size_t start = at + 1;
  const std::string_view window = text.substr(0, start + kLongestQuote + 1);
  std::size_t close = window.find('"', start);
  while (close != std::string_view::npos && close + 1 < text.size() && text[close + 1] == '"') {
    close = window.find('"', close + 2);
  }
  passesLimit_ = close == std::string_view::npos && window.size() < text.size();
  if (close == std::string_view::npos) return atEnd || passesLimit_ ? Quote::Unclosed : Quote::Undecided;

  const std::size_t after = std::min(text.find_first_not_of(" \r", close + 1), text.size());
  if (after == text.size() && !atEnd) return Quote::Undecided;
  if (after < text.size() && text[after] != delimiter_ && text[after] != '\n') return Quote::Unclosed;
  add(text.substr(start, close - start), true);
  at = after;
  return Quote::Closed;
}

std::string_view TableRow::field(std::size_t index, std::string& storage) const {
  if (index >= fields_.size()) return {};
  const auto [text, isQuoted] = fields_[index];
  if (!isQuoted || !contains(text, '"')) return text;
  storage.clear();
  for (std::size_t i = 0; i < text.size(); i += text[i] == '"' ? 2 : 1) storage += text[i];
  return storage;
}

std::string TableRow::field(std::size_t index) const {
  std::string storage;
  return std::string(field(index, storage));
}

bool TableRow::isEmpty() const {
  return !hasTextBeyondKept_ &&
         std::ranges::all_of(fields_, [](const Field& field) { return trim(field.text).empty(); });
}

}  // namespace sudoku
