#include "pipeline/files/read/json/cursor.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/support/json.hpp"

namespace sudoku {
namespace {

/// Finds where a value ends, in text that may come in pieces.
class ValueEnd {
 public:
  std::optional<std::size_t> find(std::string_view text) {
    for (; at_ < text.size(); ++at_) {
      if (isInString_ && !closeString(text)) return std::nullopt;
      const char c = text[at_];
      if (isInString_) {
        addToForm(at_ - stringStart_ > 16 ? 'S' : 's');
        isInString_ = false;
        if (depth_ == 0) return at_ + 1;
      } else if (depth_ == 0 && at_ > 0) {
        if (isSpace(c) || contains(",:]}[{\"", c)) return at_;
      } else if (c == '"') {
        isInString_ = true;
        stringStart_ = at_;
      } else if (c == '[' || c == '{') {
        addToForm(c);
        isInListOfObjects_ |= c == '{' && listDepth_ > 0;
        listDepth_ += c == '[' ? 1 : 0;
        ++depth_;
      } else if (c == ']' || c == '}') {
        listDepth_ -= c == ']' ? 1 : 0;
        isInListOfObjects_ &= listDepth_ > 0;
        addToForm(c);
        if (--depth_ <= 0) return at_ + 1;
      } else if (c == ',' || c == ':') {
        addToForm(c == ':' && at_ > 1 ? text[at_ - 2] : c);
      }
    }
    return std::nullopt;
  }

  bool isWord() const { return depth_ == 0 && !isInString_; }
  std::uint64_t form() const { return form_; }

 private:
  /// Cages and the like are as many as they happen to be, so they are no part of the form.
  void addToForm(char c) { form_ = isInListOfObjects_ ? form_ : 131 * form_ + static_cast<unsigned char>(c); }

  /// Moves to the closing quote. A line end closes a string too, so that a lost quote spoils only its line.
  bool closeString(std::string_view text) {
    while (true) {
      const std::size_t quote = text.find('"', at_);
      const std::size_t end = std::min(quote, text.substr(0, quote).find('\n', at_));
      at_ = std::min(end, text.size());
      if (end == std::string_view::npos) return false;
      if (end != quote || (end - text.find_last_not_of('\\', end - 1)) % 2 == 1) return true;
      ++at_;
    }
  }

  std::size_t at_ = 0;
  int depth_ = 0;
  int listDepth_ = 0;
  bool isInListOfObjects_ = false;
  std::uint64_t form_ = 0;
  bool isInString_ = false;
  std::size_t stringStart_ = 0;
};

}  // namespace

JsonCursor JsonCursor::fork() const {
  JsonCursor other(*spool_, offset(), line_);
  other.lineStart_ = lineStart_;
  other.closers_ = closers_;
  other.isAtFirstEntry_ = isAtFirstEntry_;
  return other;
}

bool JsonCursor::isReady() {
  return !consistsOf(rest(), " \t\r\n,") || spool_->isReadyAt(windowStart_ + window_.size());
}

bool JsonCursor::readMore() {
  constexpr std::size_t kReadSize = std::size_t{16} << 10;
  window_.erase(0, at_);
  windowStart_ += std::exchange(at_, 0);
  const std::size_t before = window_.size();
  window_.resize(before + kReadSize);
  window_.resize(before + spool_->readSome(windowStart_ + before, std::span(window_).subspan(before)));
  return window_.size() > before;
}

std::optional<char> JsonCursor::peek() {
  while (at_ < window_.size() || readMore()) {
    const char c = window_[at_];
    if (!isSpace(c)) return c;
    ++at_;
    if (c != '\n') continue;
    ++line_;
    lineStart_ = offset();
  }
  return std::nullopt;
}

char JsonCursor::expectMore() {
  const std::pair place(line_, offset() - lineStart_);
  const std::optional<char> next = peek();
  if (!next) failCutShort(place.first, place.second);
  return *next;
}

std::optional<std::string_view> JsonCursor::look(std::size_t limit) {
  ValueEnd end;
  do {
    const std::optional<std::size_t> size = end.find(rest().substr(0, limit));
    form_ = end.form();
    if (size) return rest().substr(0, *size);
    if (rest().size() >= limit) return std::nullopt;
  } while (readMore());
  return end.isWord() && closers_.empty() ? std::optional(rest()) : std::nullopt;
}

void JsonCursor::advance(std::size_t size) {
  const std::string_view passed = rest().substr(0, size);
  for (std::size_t end = passed.find('\n'); end != std::string_view::npos; end = passed.find('\n', end + 1)) {
    ++line_;
    lineStart_ = offset() + end + 1;
  }
  at_ += size;
}

void JsonCursor::enter() {
  if (closers_.size() == kDeepestJson)
    fail(fmt::format("JSON nested deeper than the limit of {}", kDeepestJson));
  closers_ += window_[at_++] == '[' ? ']' : '}';
  isAtFirstEntry_ = true;
}

std::optional<std::string> JsonCursor::nextEntry() {
  const auto require = [&](bool condition, std::string_view what) {
    if (!condition) fail(fmt::format("invalid JSON: {} is missing", what));
  };
  const bool isFirst = std::exchange(isAtFirstEntry_, false);
  if (expectMore() == closers_.back()) {
    ++at_;
    closers_.pop_back();
    return std::nullopt;
  }
  if (!isFirst) require(window_[at_] == ',', "a comma or a closing bracket");
  if (!isFirst) ++at_;
  if (expectMore() == closers_.back()) fail("invalid JSON: a comma stands before the closing bracket");
  std::string key;
  if (closers_.back() == '}') {
    require(expectMore() == '"', "a key in double quotes");
    key = look(kLongestRecord).value_or("");
    if (key.empty()) failUnfinished();
    advance(key.size());
    require(expectMore() == ':', "a colon");
    ++at_;
  }
  require(!contains(",:]}", expectMore()), "a value");
  return key;
}

void JsonCursor::skipValue() {
  const bool isContainer = contains("[{", expectMore());
  if (const auto value = look(isContainer ? kLongestRecord / 16 : kLongestRecord))
    return advance(value->size());
  if (!isContainer) failUnfinished();
  for (enter(); nextEntry();) skipValue();
}

void JsonCursor::skipLine() {
  while ((at_ < window_.size() || readMore()) && window_[at_] != '\n') ++at_;
}

void JsonCursor::fail(std::string_view problem) const {
  throw BrokenJson("{}:{}: column {}: {}", spool_->name(), line_, offset() - lineStart_ + 1, problem);
}

void JsonCursor::failUnfinished() {
  if (rest().size() >= kLongestRecord) fail("a value is longer than the limit of 1 MiB");
  advance(rest().size());
  failCutShort(line_, offset() - lineStart_);
}

void JsonCursor::failCutShort(std::uint64_t line, std::uint64_t column) const {
  throw BrokenJson("{}:{}: the JSON is cut short after column {}", spool_->name(), line, column);
}

}  // namespace sudoku
