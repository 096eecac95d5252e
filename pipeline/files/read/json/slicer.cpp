#include "pipeline/files/read/json/slicer.hpp"

#include <algorithm>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/json/outline.hpp"

namespace sudoku {
namespace {

/// A list or object that is being taken apart.
struct OpenContainer {
  JsonSetting setting;
  std::string keys = {};
  /// If its items are the rows of a table: the names of the columns, with their quotes.
  std::vector<std::string> rowNames = {};
  /// The same for its member "data".
  std::vector<std::string> dataNames = {};
  std::vector<ParallelMembers> tables = {};
  std::vector<JsonCursor> members = {};
  std::vector<std::string> memberNames = {};
  std::size_t next = 0;
  /// Of one that breaks off, only lists are read: the rules of a puzzle may have been lost.
  bool isBroken = false;
};

std::vector<std::string> quoteAll(std::vector<std::string> names) {
  for (std::string& name : names) name = toJsonString(name);
  return names;
}

class JsonSlicer final : public ByteStream {
 public:
  JsonSlicer(std::shared_ptr<Spool> spool, std::uint64_t offset, std::uint64_t line,
             const ReadOptions& options)
      : spool_(std::move(spool)), cursor_(*spool_, offset, line), inspector_(options, {}) {}

  std::optional<std::size_t> read(std::span<char> into, Wait wait) override {
    try {
      while (!hasEnded_ && slices_.size() < into.size() &&
             ((slices_.empty() && wait == Wait::Forever) || cursor_.isReady()))
        step();
    } catch (const Error&) {
      failure_ = std::current_exception();
      hasEnded_ = true;
    }
    if (slices_.empty() && failure_) std::rethrow_exception(failure_);
    if (slices_.empty() && !hasEnded_) return std::nullopt;
    const std::size_t size = slices_.copy(into.data(), into.size());
    slices_.erase(0, size);
    return size;
  }

 private:
  void step() {
    if (!columns_.empty()) return sliceRowOfColumns();
    if (std::ranges::all_of(open_, [](const OpenContainer& each) { return each.tables.empty(); }))
      spool_->forgetBefore(cursor_.offset());
    if (open_.empty()) return sliceDocument();

    OpenContainer& container = open_.back();
    const std::optional<std::string> key = cursor_.nextEntry();
    if (!key) return open_.pop_back();
    const std::size_t index = container.next++;
    for (const ParallelMembers& table : container.tables) {
      if (!table.contains(index)) continue;
      if (index == table.puzzles) openColumns(container, table);
      return cursor_.skipValue();
    }
    if (!container.rowNames.empty() && cursor_.peek() == '[') return sliceRow(container);
    sliceValue(container, unquote(*key), key->empty());
  }

  void sliceDocument() {
    const std::optional<char> next = cursor_.peek();
    hasEnded_ = !next;
    if (hasEnded_) return;
    if (contains("#/%`\x1a", *next)) return cursor_.skipLine();
    if (!contains("[{\"", *next) && !isDigit(*next))
      cursor_.fail("invalid JSON: something follows the document");
    sliceValue({}, {}, false);
  }

  void sliceValue(const OpenContainer& parent, const std::string& key, bool isItem) {
    const char first = cursor_.peek().value_or(' ');
    const bool isContainer = contains("[{", first);
    if (parent.isBroken && !isItem && !isContainer) return cursor_.skipValue();
    const std::optional<std::string_view> text =
        cursor_.look(isContainer ? kLargestJsonSlice : kLongestRecord);
    const bool hasNames = key == "data" && !parent.dataNames.empty();
    // A worker can report an invalid item as a failed record.
    if (text && !hasNames && (isItem || parser_.parse(*text) != nullptr)) return take(parent, key, *text);
    if (!isContainer && text) cursor_.fail(parser_.problem());
    if (!isContainer) cursor_.failUnfinished();

    JsonOutline outline = outlineJson(cursor_.fork(), parser_);
    const Json* parsed = parser_.parse(outline.text);
    if (parsed == nullptr) cursor_.fail(parser_.problem());
    Json sample = *parsed;
    sample.key = key;
    const JsonCollection collection(inspector_);
    if (collection.isLeftOut(sample) && !outline.damage) {
      emit({cursor_.line(), parent.setting, false, key, {}, outline.text});
      return cursor_.skipValue();
    }
    if (collection.isOneRecord(inspector_.inspect(sample), parent.setting)) {
      if (outline.damage && !text) std::rethrow_exception(outline.damage);
      if (const auto whole = cursor_.look(kLongestRecord)) return take(parent, key, *whole);
    }
    OpenContainer container{collection.settingOf(sample), joinKeys(parent.keys, key)};
    container.rowNames =
        hasNames ? parent.dataNames : quoteAll(findRowNames(sample, nullptr, inspector_.options()));
    if (!container.rowNames.empty()) container.setting = {true, JsonSetting::Company::Records};
    if (first == '{') planObject(container, sample, outline);
    cursor_.enter();
    open_.push_back(std::move(container));
  }

  void planObject(OpenContainer& container, const Json& sample, JsonOutline& outline) const {
    const auto hasGrids = [&](const Json& value) { return holdsGrids(value, inspector_.notation()); };
    container.isBroken = outline.damage != nullptr;
    // Several lists may be the columns of a table, which cannot be joined now.
    if (container.isBroken && !container.setting.isList && std::ranges::count_if(sample.items, hasGrids) > 1)
      std::rethrow_exception(outline.damage);
    if (!container.isBroken && !outline.sizes.empty())
      container.tables = findParallelMembers(sample, outline.sizes, inspector_.options());
    if (statesColumnNames(sample))
      container.dataNames = quoteAll(findRowNames(*sample.find("data"), &sample, inspector_.options()));
    try {
      if (hasGrids(sample)) JsonCollection::refuseSharedRules(sample, container.tables);
    } catch (const BadRules& error) {
      if (container.isBroken) std::rethrow_exception(outline.damage);
      cursor_.fail(error.what());
    }
    container.members = std::move(outline.members);
    for (const Json& member : sample.items) container.memberNames.push_back(toJsonString(member.key));
  }

  void take(const OpenContainer& parent, const std::string& key, std::string_view text) {
    // A long index says nothing, and would hide the first record from detection.
    const bool isIdle = parent.setting.company == JsonSetting::Company::Nothing && key.empty() &&
                        !open_.empty() && text.size() < suspiciousCells(inspector_.notation()) &&
                        parser_.parse(text) != nullptr;
    if (!isIdle)
      emit({cursor_.line(), parent.setting, false, key,
            inspector_.options().wantsKey ? joinKeys(parent.keys, key) : "", text});
    cursor_.advance(text.size());
  }

  void sliceRow(OpenContainer& list) {
    const std::uint64_t line = cursor_.line();
    row_.clear();
    cursor_.enter();
    for (std::size_t column = 0; cursor_.nextEntry(); ++column) {
      if (column == list.rowNames.size()) list.rowNames.push_back(toJsonString(nameOfColumn(column)));
      addToRow(list.rowNames[column], cursor_);
    }
    emitRow(line, list.keys);
  }

  void openColumns(const OpenContainer& object, const ParallelMembers& table) {
    for (const std::size_t index : table.indexes) {
      JsonCursor& cursor =
          columns_.emplace_back(object.memberNames[index], object.members[index].fork()).second;
      cursor.peek();
      cursor.enter();
    }
  }

  void sliceRowOfColumns() {
    const std::optional<std::string> key = columns_[0].second.nextEntry();
    if (!key) return columns_.clear();
    const std::uint64_t line = columns_[0].second.line();
    row_.clear();
    for (auto& [name, cursor] : columns_) {
      if (!row_.empty() && cursor.nextEntry() != key)
        cursor.fail(fmt::format("the column {} has other keys than the first", name));
      addToRow(name, cursor);
    }
    emitRow(line, inspector_.options().wantsKey ? joinKeys(open_.back().keys, unquote(*key)) : "");
  }

  void addToRow(std::string_view name, JsonCursor& cursor) {
    const std::optional<std::string_view> value = cursor.look(kLongestRecord);
    if (!value) cursor.failUnfinished();
    row_.append(row_.empty() ? "{" : ",").append(name).append(":").append(*value);
    if (row_.size() > kLongestRecord) cursor.fail("a record is longer than the limit of 1 MiB");
    cursor.advance(value->size());
  }

  void emitRow(std::uint64_t line, std::string_view keys) {
    row_ += row_.empty() ? "{}" : "}";
    emit({line, {}, true, {}, keys, row_});
  }

  void emit(const JsonSlice& slice) { slice.appendTo(slices_); }

  std::string unquote(const std::string& key) {
    if (key.empty()) return key;
    const Json* parsed = parser_.parse(key);
    if (parsed == nullptr) cursor_.fail(parser_.problem());
    return std::string(parsed->text);
  }

  std::shared_ptr<Spool> spool_;
  JsonCursor cursor_;
  JsonInspector inspector_;
  JsonParser parser_;
  std::vector<OpenContainer> open_;
  /// Those of the table that is being joined, with their names.
  std::vector<std::pair<std::string, JsonCursor>> columns_;
  std::string row_;
  std::string slices_;
  bool hasEnded_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void JsonSlice::appendTo(std::string& out) const {
  const int kind = (isRow ? 8 : 0) + (setting.isList ? 4 : 0) + static_cast<int>(setting.company);
  out.append(1, static_cast<char>('a' + kind)).append(fmt::format_int(line).c_str());
  for (const std::string_view text : {key, keys})
    out.append(1, '\t').append(text.empty() ? "" : printable(text));
  out.append(1, '\t').append(json);
  for (std::size_t at = json.find(kEnd); at != std::string_view::npos; at = json.find(kEnd, at + 1))
    out[out.size() - json.size() + at] = '\0';
  out += kEnd;
}

JsonSlice JsonSlice::take(std::string_view& slices) {
  const auto takeUpTo = [&](char end) {
    const std::string_view field = slices.substr(0, slices.find(end));
    slices.remove_prefix(std::min(slices.size(), field.size() + 1));
    return field;
  };
  const std::string_view first = takeUpTo('\t');
  const int kind = first[0] - 'a';
  return {parseNumber<std::uint64_t>(first.substr(1)).value_or(1),
          {(kind & 4) != 0, static_cast<JsonSetting::Company>(kind & 3)},
          (kind & 8) != 0,
          takeUpTo('\t'),
          takeUpTo('\t'),
          takeUpTo(kEnd)};
}

std::unique_ptr<ByteStream> sliceJson(std::shared_ptr<Spool> spool, std::uint64_t offset, std::uint64_t line,
                                      const ReadOptions& options) {
  return std::make_unique<JsonSlicer>(std::move(spool), offset, line, options);
}

}  // namespace sudoku
