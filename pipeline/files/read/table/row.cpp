#include "pipeline/files/read/table/row.hpp"

#include <algorithm>

#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/support/text.hpp"

namespace sudoku {
namespace {

/// Two stray quotes would otherwise swallow all the rows between them.
bool enclosesRows(std::string_view field, char delimiter, const Notation& notation) {
  if (field.size() <= notation.cellCount() || !contains(field, '\n')) return false;
  while (!field.empty()) {
    const std::string_view line = takeLine(field);
    if (contains(line, delimiter) && scanForGrid(line, notation).isPuzzle()) return true;
  }
  return false;
}

}  // namespace

bool TableRow::read(std::string_view text, bool atEnd) {
  fields_.clear();
  unclosed_ = false;
  std::size_t lineEnd = text.find('\n');
  for (std::size_t at = 0;; ++at) {
    const std::size_t first = std::min(text.find_first_not_of(' ', at), text.size());
    Quote quote = Quote::Unclosed;
    if (first < text.size() && text[first] == '"' && !unclosed_) {
      std::size_t after = first;
      quote = readQuoted(text, after, atEnd);
      if (quote == Quote::Undecided) return false;
      if (quote == Quote::Closed) at = after;
      if (at > lineEnd) lineEnd = text.find('\n', at);
      // A stray pair of quotes, as in "a" b, is only text.
      unclosed_ =
          quote == Quote::Unclosed && std::ranges::count(text.substr(first, lineEnd - first), '"') % 2 == 1;
    }
    const std::string_view line = text.substr(0, lineEnd);
    if (quote != Quote::Closed) {
      const std::size_t end = std::min(line.find(delimiter_, at), line.size());
      std::string_view field = line.substr(at, end - at);
      while (end == line.size() && field.ends_with('\r')) field.remove_suffix(1);
      fields_.push_back({field, false});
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
  const std::string_view window = text.substr(0, start + kLongestQuote);
  std::size_t close = window.find('"', start);
  while (close != std::string_view::npos && close + 1 < text.size() && text[close + 1] == '"') {
    close = window.find('"', close + 2);
  }
  if (close == std::string_view::npos)
    return atEnd || window.size() < text.size() ? Quote::Unclosed : Quote::Undecided;

  const std::size_t after = std::min(text.find_first_not_of(" \r", close + 1), text.size());
  if (after == text.size() && !atEnd) return Quote::Undecided;
  if (after < text.size() && text[after] != delimiter_ && text[after] != '\n') return Quote::Unclosed;
  if (enclosesRows(text.substr(start, close - start), delimiter_, notation_)) return Quote::Unclosed;
  fields_.push_back({text.substr(start, close - start), true});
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

bool TableRow::isEmptyFrom(std::size_t first) const {
  return std::all_of(fields_.begin() + static_cast<std::ptrdiff_t>(std::min(first, fields_.size())),
                     fields_.end(), [](const Field& field) { return trim(field.text).empty(); });
}

}  // namespace sudoku
