#include "pipeline/files/read/json/outline.hpp"

#include "pipeline/files/read/json/tables.hpp"

namespace sudoku {
namespace {

/// A list is not read to its end, so that it streams. An object is, for as long as it may be a table.
class Outliner {
 public:
  Outliner(JsonCursor cursor, JsonParser& parser)
      : cursor_(std::move(cursor)), parser_(parser), start_(cursor_.offset()) {}

  JsonOutline outline() {
    try {
      addContainer(0);
    } catch (const BrokenJson&) {
      outline_.damage = std::current_exception();
    } catch (const SeenEnough&) {
      outline_.members.clear();
      outline_.sizes.clear();
    }
    return std::move(outline_);
  }

 private:
  struct SeenEnough {};

  static constexpr std::size_t kFirstEntries = 100;
  static constexpr std::size_t kLongestOutline = std::size_t{2} << 20;
  static constexpr std::uint64_t kFarthestLook = std::uint64_t{1} << 30;

  /// Less for the later columns of a wide table, so that all of them fit.
  std::size_t roomForEach() const { return outline_.text.size() < kLongestOutline / 8 ? 8192 : 512; }

  /// Returns the number of its entries.
  std::size_t addContainer(int depth) {
    const bool isList = cursor_.peek() == '[';
    const std::size_t start = outline_.text.size();
    outline_.text += isList ? '[' : '{';
    std::size_t count = 0;
    std::exception_ptr stop;
    try {
      for (cursor_.enter(); const std::optional<std::string> key = cursor_.nextEntry(); ++count) {
        const std::size_t room = depth == 0 && !isList ? kLongestOutline : roomForEach();
        const bool isKept =
            count < 3 || (count < (depth == 0 && !isList ? kMostJsonColumns : kFirstEntries) &&
                          outline_.text.size() - start < room);
        if ((depth == 0 && !isKept) || cursor_.offset() - start_ > kFarthestLook) throw SeenEnough();
        isKept ? addEntry(*key, depth) : cursor_.skipValue();
      }
    } catch (...) {
      stop = std::current_exception();
    }
    outline_.text += isList ? ']' : '}';
    if (stop) std::rethrow_exception(stop);
    return count;
  }

  void addEntry(const std::string& key, int depth) {
    const bool isContainer = contains("[{", cursor_.peek().value_or(' '));
    const auto text = cursor_.look(isContainer ? roomForEach() : kLongestRecord);
    if (!text && !isContainer) cursor_.failUnfinished();
    if (!key.empty() && parser_.parse(key) == nullptr) cursor_.fail(parser_.problem());
    const Json* value = text ? parser_.parse(*text) : nullptr;
    // An item of a list fails by itself.
    if (value == nullptr && !isContainer && !key.empty()) cursor_.fail(parser_.problem());

    if (!contains("[{", outline_.text.back())) outline_.text += ',';
    if (!key.empty()) outline_.text += key + ':';
    const bool isMember = depth == 0 && !key.empty();
    if (isMember) outline_.members.push_back(cursor_.fork());
    if (isMember) outline_.sizes.push_back(value != nullptr ? value->items.size() : 0);
    if (value == nullptr && !(text && key.empty())) {
      const std::size_t size = addContainer(depth + 1);
      if (isMember) outline_.sizes.back() = size;
      return;
    }
    outline_.text += value != nullptr ? *text : "null";
    cursor_.advance(text->size());
  }

  JsonCursor cursor_;
  JsonParser& parser_;
  std::uint64_t start_;
  JsonOutline outline_;
};

}  // namespace

JsonOutline outlineJson(JsonCursor cursor, JsonParser& parser) {
  return Outliner(std::move(cursor), parser).outline();
}

}  // namespace sudoku
