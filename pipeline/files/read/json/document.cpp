#include "pipeline/files/read/json/document.hpp"

#include <algorithm>
#include <unordered_set>

#include "pipeline/files/read/cell_text.hpp"
#include "pipeline/files/read/json/nesting.hpp"
#include "pipeline/files/read/json/outline.hpp"
#include "pipeline/files/read/unused.hpp"

namespace sudoku {
namespace {

/// A list or object that has been entered.
struct OpenContainer {
  JsonContext context = {};
  std::string keys = {};
  /// The forms of the entries that have proved to be rows. Another of such a form need not be parsed here.
  std::unordered_set<std::uint64_t> rowForms = {};
  /// Each list in it is a row, perhaps with these names.
  bool holdsRowLists = false;
  std::vector<std::string> rowNames = {};
  /// Set if it has a member "data", and describes that in others as pandas does.
  std::optional<std::vector<std::string>> dataNames = {};
  std::vector<ParallelMembers> tables = {};
  std::vector<JsonCursor> members = {};
  std::vector<std::string> memberNames = {};
  std::size_t next = 0;
  /// It breaks off. Then only its lists are read, since a single puzzle may have lost its rules.
  bool isBroken = false;
};

/// What is wrong, if a grid of letters stands anywhere in `value`.
std::string findLetters(const Json& value) {
  if (hasLettersForDigits(value.text)) return scanForGrid(value.text, Notation::classic()).problem;
  for (const Json& item : value.items) {
    if (std::string problem = findLetters(item); !problem.empty()) return problem;
  }
  return {};
}

class DocumentWalker final : public ByteStream {
 public:
  DocumentWalker(std::shared_ptr<Spool> spool, std::uint64_t offset, std::uint64_t line, ReadOptions options)
      : spool_(std::move(spool)), cursor_(*spool_, offset, line), options_(std::move(options)), open_(1) {}

  std::optional<std::size_t> read(std::span<char> into, Wait wait) override {
    try {
      while (!hasEnded_ && out_.size() < into.size() &&
             ((out_.empty() && wait == Wait::Forever) || cursor_.isReady()))
        step();
    } catch (const Error&) {
      failure_ = std::current_exception();
      hasEnded_ = true;
    }
    if (out_.empty() && failure_) std::rethrow_exception(failure_);
    if (out_.empty() && !hasEnded_) return std::nullopt;
    const std::size_t size = out_.copy(into.data(), into.size());
    out_.erase(0, size);
    return size;
  }

 private:
  /// A larger value is judged by its outline.
  static constexpr std::size_t kLargestParsed = std::size_t{32} << 10;

  void step() {
    if (!columns_.empty()) return takeRowOfColumns();
    if (std::ranges::all_of(open_, [](const OpenContainer& each) { return each.tables.empty(); }))
      spool_->forgetBefore(cursor_.offset());
    hasEnded_ = open_.size() == 1 && !cursor_.peek();
    if (!hasRows_ &&
        (problem_.empty() ? hasEnded_ && !hasEmptyList_ : hasEnded_ || cursor_.offset() > kLongestRecord))
      throw Error("{}: no puzzle found in this JSON{}{}", spool_->name(), problem_.empty() ? "" : ": ",
                  problem_);
    if (open_.size() == 1) return startDocument();

    OpenContainer& container = open_.back();
    const std::optional<std::string> key = cursor_.nextEntry();
    if (!key) return open_.pop_back();
    const std::size_t index = container.next++;
    for (const ParallelMembers& table : container.tables) {
      if (!table.contains(index)) continue;
      if (index == table.puzzles) openColumns(container, table);
      return cursor_.skipValue();
    }
    if (!container.rowNames.empty() && cursor_.peek() == '[') return takeNamedRow(container);
    visit(container, unquote(*key), key->empty());
  }

  void startDocument() {
    const std::optional<char> next = cursor_.peek();
    if (!next) return;
    if (contains("#/%`\x1a", *next)) return cursor_.skipLine();
    if (!contains("[{\"", *next) && !isDigit(*next))
      cursor_.fail("invalid JSON: there is text outside any list or object");
    visit(open_.back(), {}, false);
  }

  void visit(OpenContainer& parent, const std::string& key, bool isItem) {
    const char first = cursor_.peek().value_or(' ');
    const bool isContainer = contains("[{", first);
    if ((parent.isBroken && !isItem && !isContainer) ||
        (parent.dataNames && isOneOf(key, {"columns", "index", "schema"})))
      return cursor_.skipValue();
    std::optional<std::string_view> text =
        cursor_.look(isContainer && parent.rowForms.empty() ? kLargestParsed : kLongestRecord);
    if (!text && !isContainer) cursor_.failUnfinished();
    const bool isSurelyRow =
        isContainer ? parent.rowForms.contains(cursor_.form()) || (parent.holdsRowLists && first == '[')
                    : parent.context.isList && parent.context.entries == JsonContext::Entries::Rows;
    if (text && isSurelyRow && key.size() < options_.notation.cellCount() &&
        (parent.context.isList || (roleOfColumn(key) == ColumnRole::Other && !namesRule(key))))
      return takeRow(parent, key, *text);

    // Such as the numbers of a long index.
    if (!isContainer && isItem && parent.context.entries == JsonContext::Entries::Nothing &&
        text->size() < 12)
      return cursor_.advance(text->size());

    const bool isSmall = text && (text->size() <= kLargestParsed || !isContainer);
    const Json* parsed = isSmall ? parser_.parse(*text) : nullptr;
    // A worker reports an invalid item as a failed record.
    if (parsed == nullptr && isSmall && isItem) return takeRow(parent, key, *text);
    std::optional<JsonOutline> outline;
    if (parsed == nullptr && isContainer)
      parsed = parser_.parse(outline.emplace(outlineJson(cursor_.fork(), parser_)).text);
    if (parsed == nullptr) cursor_.fail(parser_.problem());
    Json value = *parsed;
    value.key = key;
    judge(parent, value, std::move(outline));
  }

  /// `value` is the one at the cursor, or its `outline`.
  void judge(OpenContainer& parent, const Json& value, std::optional<JsonOutline> outline) {
    const Notation& notation = options_.notation;
    const std::string key(value.key);
    const bool isBroken = outline && outline->damage;
    if (holdsOnlySolutions(value, notation) && !isBroken) {
      remark(
          Diagnostic::Kind::Warning,
          fmt::format(
              "the grids under {} were left out: they look like solutions, but no puzzles pair up with them",
              excerpt(key)));
      return cursor_.skipValue();
    }
    const bool hasNames = key == "data" && parent.dataNames && !parent.dataNames->empty();
    const bool isRow = !hasNames && isJsonRow(value, parent.context, options_);
    const bool hasGrids = isRow || (holdsGrids(value, notation) && !isCellMap(value, notation));
    if (hasGrids && namesRule(key) && !holdsRules(value))
      remark(Diagnostic::Kind::Unused, excerpt(key) + " looks like a rule");
    if (isRow) {
      const std::optional<std::string_view> whole = cursor_.look(kLongestRecord);
      if (isBroken && !whole) std::rethrow_exception(outline->damage);
      if (whole && isKeyedByPuzzle(value, notation)) return takeKeyedRow(parent, value, whole->size());
      if (whole && parent.rowForms.size() < 1000 &&
          (value.is(Json::Kind::Object) || scanValue(value, notation).looksLikeGrid()))
        parent.rowForms.insert(cursor_.form());
      if (whole) return takeRow(parent, key, *whole);
    }

    OpenContainer container = value.isScalar() ? OpenContainer() : describe(value, outline);
    if (hasNames) container.rowNames = *parent.dataNames;
    // The cells of a table's rows make grids only once they are joined.
    const bool isGroup = hasGrids || hasNames || !container.tables.empty() || !findStatedNames(value).empty();
    if (!isGroup && !outline && keepsPlace(value, parent.context, notation))
      return takeRow(parent, key, *cursor_.look(kLongestRecord));
    if (hasNames || container.holdsRowLists || (!isGroup && holdsLostRows(value, parent.context))) {
      container.context = {true, JsonContext::Entries::Rows};
    } else if (!isGroup) {
      passOver(parent, value);
      // What an outline leaves out may still hold puzzles.
      if (!outline) return cursor_.skipValue();
    }
    if (isGroup) refuseSharedRules(value, container, outline);
    if (!container.tables.empty())
      container.members = (outline ? std::move(*outline) : outlineJson(cursor_.fork(), parser_)).members;
    container.keys = joinKeys(parent, key);
    hasEmptyList_ |= !value.isSet();
    cursor_.enter();
    open_.push_back(std::move(container));
  }

  OpenContainer describe(const Json& value, const std::optional<JsonOutline>& outline) const {
    OpenContainer container{.context = contextOf(value, options_),
                            .holdsRowLists = holdsNamelessRows(value, options_)};
    if (!value.is(Json::Kind::Object)) return container;
    container.isBroken = outline && outline->damage;
    const auto hasGrids = [&](const Json& member) { return holdsGrids(member, options_.notation); };
    // Several lists may be the columns of a table, which cannot be joined now.
    if (container.isBroken && !container.context.isList && std::ranges::count_if(value.items, hasGrids) > 1)
      std::rethrow_exception(outline->damage);
    if (!outline) {
      container.tables = findParallelMembers(value, options_);
    } else if (!container.isBroken && !outline->sizes.empty()) {
      container.tables = findParallelMembers(value, options_, outline->sizes);
    }
    for (const Json& member : container.tables.empty() ? value.items.first(0) : value.items)
      container.memberNames.push_back(toJsonString(member.key));
    if (const Json* data = value.find("data"); data != nullptr && data->is(Json::Kind::Array))
      container.dataNames = findStatedNames(value);
    return container;
  }

  bool holdsRules(const Json& value) const {
    return (statesRules(value) && !holdsGrids(value, options_.notation)) ||
           std::ranges::any_of(value.items, [&](const Json& item) { return holdsRules(item); });
  }

  void refuseSharedRules(const Json& object, const OpenContainer& container,
                         const std::optional<JsonOutline>& outline) const {
    for (std::size_t index = 0; index < object.items.size(); ++index) {
      const Json& member = object.items[index];
      const auto hasIt = [&](const ParallelMembers& table) { return table.contains(index); };
      if (!isRulesKey(member.key) || !statesRules(member) || !member.isSet() ||
          std::ranges::any_of(container.tables, hasIt))
        continue;
      if (container.isBroken) std::rethrow_exception(outline->damage);
      cursor_.fail(formatMessage("{} stands outside the records; put it in each, or use --rules",
                                 excerpt(member.key)));
    }
  }

  void passOver(const OpenContainer& parent, const Json& value) {
    const auto isEmptyList = [](const Json& each) {
      return each.is(Json::Kind::Array) && each.items.empty();
    };
    hasEmptyList_ |=
        isEmptyList(value) || (value.is(Json::Kind::Object) && std::ranges::any_of(value.items, isEmptyList));
    if (!hasRows_ && problem_.empty()) problem_ = findLetters(value);
    // Inside a value that is not used, the entries need no warnings of their own.
    if (parent.context.entries == JsonContext::Entries::Nothing && parent.tables.empty() && !parent.dataNames)
      return;
    if (const auto unused = remarkOnUnused(value.key.empty() ? parent.keys : value.key, value, {}, options_))
      remark(unused->kind, unused->message);
  }

  void remark(Diagnostic::Kind kind, const std::string& message) {
    if (remarks_.size() < kMostWarnings && remarks_.insert(message).second)
      DocumentRow{.remark = kind, .text = message}.appendTo(out_);
  }

  /// "hard/week1".
  static std::string joinKeys(const OpenContainer& parent, std::string_view key) {
    return parent.keys.empty() || key.empty() ? parent.keys + std::string(key)
                                              : fmt::format("{}/{}", parent.keys, key);
  }

  void yield(std::uint64_t line, const OpenContainer& parent, std::string_view key, std::string_view text) {
    hasRows_ = true;
    DocumentRow{{}, line, options_.wantsKey ? joinKeys(parent, key) : "", text}.appendTo(out_);
  }

  void takeRow(const OpenContainer& parent, std::string_view key, std::string_view text) {
    yield(cursor_.line(), parent, key, text);
    cursor_.advance(text.size());
  }

  void takeKeyedRow(const OpenContainer& parent, const Json& value, std::size_t size) {
    const std::string_view text = *cursor_.look(kLongestRecord);
    const std::string rest =
        scanValue(value, options_.notation).looksLikeGrid() ? fmt::format(R"(,"solution":{}}})", text)
        : value.is(Json::Kind::Object) && value.isSet()     ? fmt::format(",{}", text.substr(1))
                                                            : "}";
    yield(cursor_.line(), parent, value.key,
          fmt::format(R"({{"puzzle":{}{})", toJsonString(value.key), rest));
    cursor_.advance(size);
  }

  void takeNamedRow(const OpenContainer& list) {
    const std::uint64_t line = cursor_.line();
    row_ = "{";
    cursor_.enter();
    for (std::size_t column = 0; cursor_.nextEntry(); ++column)
      addToRow(toJsonString(column < list.rowNames.size() ? list.rowNames[column] : nameOfColumn(column)),
               cursor_);
    yield(line, list, {}, row_ += '}');
  }

  void openColumns(const OpenContainer& object, const ParallelMembers& table) {
    for (const std::size_t index : table.indexes) {
      JsonCursor& cursor =
          columns_.emplace_back(object.memberNames[index], object.members[index].fork()).second;
      cursor.peek();
      cursor.enter();
    }
  }

  void takeRowOfColumns() {
    const std::optional<std::string> key = columns_[0].second.nextEntry();
    if (!key) return columns_.clear();
    const std::uint64_t line = columns_[0].second.line();
    row_ = "{";
    for (auto& [name, cursor] : columns_) {
      if (row_.size() > 1 && cursor.nextEntry() != key)
        cursor.fail(fmt::format("the column {} does not have the same keys as the first column", name));
      addToRow(name, cursor);
    }
    yield(line, open_.back(), options_.wantsKey ? unquote(*key) : "", row_ += '}');
  }

  void addToRow(std::string_view quotedName, JsonCursor& cursor) {
    const std::optional<std::string_view> value = cursor.look(kLongestRecord);
    if (!value) cursor.failUnfinished();
    row_.append(row_.size() > 1 ? "," : "").append(quotedName).append(":").append(*value);
    if (row_.size() > kLongestRecord) cursor.fail("a record is longer than the limit of 1 MiB");
    cursor.advance(value->size());
  }

  std::string unquote(const std::string& key) {
    if (key.empty()) return key;
    const Json* parsed = parser_.parse(key);
    if (parsed == nullptr) cursor_.fail(parser_.problem());
    return std::string(parsed->text);
  }

  std::shared_ptr<Spool> spool_;
  JsonCursor cursor_;
  ReadOptions options_;
  JsonParser parser_;
  /// The first stands for the input itself.
  std::vector<OpenContainer> open_;
  /// The quoted name and the cursor of each column of the table that is being joined.
  std::vector<std::pair<std::string, JsonCursor>> columns_;
  std::string row_;
  std::string out_;
  std::unordered_set<std::string> remarks_;
  // These three tell an empty collection from a document that is none.
  bool hasRows_ = false;
  bool hasEmptyList_ = false;
  std::string problem_;
  bool hasEnded_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void DocumentRow::appendTo(std::string& out) const {
  out.append(1, remark ? static_cast<char>('a' + static_cast<int>(*remark)) : ' ')
      .append(fmt::format_int(line).c_str());
  out.append(1, '\t').append(keys.empty() ? "" : printable(keys)).append(1, '\t').append(text);
  for (std::size_t at = text.find(kEnd); at != std::string_view::npos; at = text.find(kEnd, at + 1))
    out[out.size() - text.size() + at] = '\0';
  out += kEnd;
}

DocumentRow DocumentRow::take(std::string_view& rows) {
  const auto takeUpTo = [&](char end) {
    const std::string_view field = rows.substr(0, rows.find(end));
    rows.remove_prefix(std::min(rows.size(), field.size() + 1));
    return field;
  };
  const std::string_view first = takeUpTo('\t');
  return {first[0] == ' ' ? std::nullopt : std::optional(static_cast<Diagnostic::Kind>(first[0] - 'a')),
          parseNumber<std::uint64_t>(first.substr(1)).value_or(1), takeUpTo('\t'), takeUpTo(kEnd)};
}

std::unique_ptr<ByteStream> walkJson(std::shared_ptr<Spool> spool, std::uint64_t offset, std::uint64_t line,
                                     const ReadOptions& options) {
  return std::make_unique<DocumentWalker>(std::move(spool), offset, line, options);
}

}  // namespace sudoku
