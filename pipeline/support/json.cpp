#include "pipeline/support/json.hpp"

#include <simdjson.h>

#include <algorithm>
#include <vector>

namespace sudoku {
namespace {

namespace ondemand = simdjson::ondemand;

std::string describeProblem(simdjson::error_code error) {
  switch (error) {
    // The first two cases are valid JSON, so their messages do not call it invalid.
    case simdjson::DEPTH_ERROR: return fmt::format("JSON nested deeper than the limit of {}", kDeepestJson);
    case simdjson::STRING_ERROR: return "an escape in a JSON string stands for no character";
    case simdjson::MEMALLOC: throw std::bad_alloc();
    case simdjson::UTF8_ERROR: return "invalid JSON: it is not UTF-8";
    case simdjson::UNCLOSED_STRING: return "invalid JSON: a string is never closed";
    case simdjson::UNESCAPED_CHARS: return "invalid JSON: a line end or control character inside a string";
    case simdjson::NUMBER_ERROR: return "invalid JSON: a number is misspelt, or has leading zeros";
    default: return "invalid JSON: a stray word, or a comma, colon or bracket too many or too few";
  }
}

}  // namespace

class JsonParser::State {
 public:
  const Json* parse(std::string_view text) {
    // In a list, because On Demand treats a lone scalar apart.
    padded_.clear();
    padded_.push_back('[');
    append(padded_, text);
    padded_.push_back(']');
    const std::size_t size = padded_.size();
    // A text that lacks a bracket is read into the padding, which must not supply it.
    std::fill_n(extend(padded_, simdjson::SIMDJSON_PADDING), simdjson::SIMDJSON_PADDING, '\0');
    open_.clear();
    closed_.clear();
    kept_ = 0;
    hasCutValues = false;
    // Views point into them, so they must never move. A value takes two bytes at least, unless it is never
    // closed.
    open_.reserve(size / 2 + kDeepestJson + 1);
    closed_.reserve(size / 2);

    ondemand::array list;
    simdjson::error_code error = parser_.iterate(padded_.data(), size, padded_.size()).get(document_);
    if (error == simdjson::SUCCESS) error = document_.get_array().get(list);
    if (error == simdjson::SUCCESS) error = readItems(list, 0, {});
    const bool endsHere =
        error == simdjson::SUCCESS && document_.current_location().error() != simdjson::SUCCESS;
    if (endsHere && open_.size() == 1) return open_.data();
    problem = describeProblem(error);
    return nullptr;
  }

  std::string problem;
  bool mayCut = false;
  bool hasCutValues = false;

 private:
  /// Where the values of a container start in `open_` and `closed_`.
  struct Start {
    Json* container = nullptr;
    std::size_t open = 0;
    std::size_t closed = 0;
    std::size_t kept = 0;
  };

  /// The rest of such a container is still checked, and forgotten value by value.
  void cutIfLarge(const Start& start) {
    // The more has been kept, the less room a further container gets. A grid always fits.
    const std::size_t room = start.kept > kMostJsonValues ? 1000 : kMostJsonValues;
    if ((kept_ - start.kept > room && mayCut) || !start.container->text.empty()) cut(start);
  }

  void cut(Start start) {
    kept_ = start.kept;
    start.container->text = {padded_.data() + 1 + start.container->offset, 1};
    open_.resize(start.open);
    closed_.resize(start.closed);
    hasCutValues = true;
  }

  simdjson::error_code readItems(ondemand::array list, std::size_t depth, const Start& start) {
    for (auto item : list) {
      ondemand::value value;
      SIMDJSON_TRY(item.get(value));
      SIMDJSON_TRY(read(value, {}, depth));
      if (depth > 0) cutIfLarge(start);
    }
    return simdjson::SUCCESS;
  }

  simdjson::error_code readMembers(ondemand::object object, std::size_t depth, const Start& start) {
    for (auto member : object) {
      std::string_view key;
      ondemand::value value;
      SIMDJSON_TRY(member.unescaped_key().get(key));
      SIMDJSON_TRY(member.value().get(value));
      SIMDJSON_TRY(read(value, key, depth));
      if (depth > 1 || open_.size() > kMostJsonValues || !start.container->text.empty()) cutIfLarge(start);
    }
    return simdjson::SUCCESS;
  }

  simdjson::error_code read(ondemand::value value, std::string_view key, std::size_t depth) {
    const std::string_view token = value.raw_json_token();
    Json& json = open_.emplace_back();
    ++kept_;
    json.offset = static_cast<std::uint32_t>(token.data() - padded_.data() - 1);
    json.key = key;
    if (token.starts_with('"')) {
      json.kind = Json::Kind::String;
      SIMDJSON_TRY(value.get_string().get(json.text));
    } else if (token.starts_with('[') || token.starts_with('{')) {
      json.kind = token.starts_with('[') ? Json::Kind::Array : Json::Kind::Object;
      SIMDJSON_TRY(readContainer(value, json, depth + 1));
    } else {
      json.text = token.substr(0, token.find_last_not_of(" \t\r\n") + 1);
      json.kind = json.text == "null"                     ? Json::Kind::Null
                  : isOneOf(json.text, {"true", "false"}) ? Json::Kind::Boolean
                                                          : Json::Kind::Number;
      if (json.is(Json::Kind::Number)) SIMDJSON_TRY(checkNumber(value, json.text));
    }
    return simdjson::SUCCESS;
  }

  simdjson::error_code readContainer(ondemand::value value, Json& json, std::size_t depth) {
    if (depth > kDeepestJson) return simdjson::DEPTH_ERROR;
    const std::size_t first = open_.size();
    const Start start{&json, first, closed_.size(), kept_};
    if (json.is(Json::Kind::Array)) {
      ondemand::array list;
      SIMDJSON_TRY(value.get_array().get(list));
      SIMDJSON_TRY(readItems(list, depth, start));
    } else {
      ondemand::object object;
      SIMDJSON_TRY(value.get_object().get(object));
      SIMDJSON_TRY(readMembers(object, depth, start));
    }
    if (json.isCut()) {
      const char* end = nullptr;
      SIMDJSON_TRY(document_.current_location().get(end));
      json.text = trim({json.text.data(), end});
    }
    const std::span<const Json> items = std::span(open_).subspan(first);
    closed_.insert(closed_.end(), items.begin(), items.end());
    json.items = std::span(closed_).last(items.size());
    open_.resize(first);
    return simdjson::SUCCESS;
  }

  static simdjson::error_code checkNumber(ondemand::value value, std::string_view spelling) {
    if (spelling.size() == 1 && isDigit(spelling[0])) return simdjson::SUCCESS;
    const simdjson::error_code error = value.get_double().error();
    if (error == simdjson::SUCCESS) return error;
    // A number too large for a double is valid all the same.
    double number = 0;
    const auto [end, result] = std::from_chars(spelling.begin(), spelling.end(), number);
    const bool isHuge = result == std::errc::result_out_of_range && end == spelling.end() &&
                        spelling.find_first_not_of("-0.") == spelling.find_first_not_of('-') &&
                        !contains(toLower(spelling), ".e") && !spelling.ends_with('.');
    return isHuge ? simdjson::SUCCESS : error;
  }

  ondemand::parser parser_;
  ondemand::document document_;
  Buffer padded_;
  /// The values whose container is still being read, and the items of those that have been.
  std::vector<Json> open_;
  std::vector<Json> closed_;
  /// The number of values in both.
  std::size_t kept_ = 0;
};

JsonParser::JsonParser(Large large) : state_(std::make_unique<State>()) {
  state_->mayCut = large == Large::Cut;
}
JsonParser::~JsonParser() = default;

const Json* JsonParser::parse(std::string_view text) { return state_->parse(text); }
const std::string& JsonParser::problem() const { return state_->problem; }
bool JsonParser::hasCutValues() const { return state_->hasCutValues; }

const Json* Json::find(std::string_view name) const {
  const auto found = std::ranges::find(items.rbegin(), items.rend(), name, &Json::key);
  return !is(Kind::Object) || found == items.rend() || found->is(Kind::Null) ? nullptr : &*found;
}

std::optional<int> Json::toInt() const {
  const std::string_view number = trim(text);
  return parseNumber<int>(number.substr(0, number.size() - (number.ends_with(".0") ? 2 : 0)));
}

std::string Json::toJson() const {
  if (is(Kind::String)) return toJsonString(text);
  if (isScalar()) return std::string(text);
  if (isCut()) {
    std::string shortest(text.size() + simdjson::SIMDJSON_PADDING, '\0');
    std::size_t size = 0;
    if (simdjson::minify(text.data(), text.size(), shortest.data(), size) != simdjson::SUCCESS)
      throw std::bad_alloc();
    shortest.resize(size);
    return shortest;
  }
  std::string json = is(Kind::Array) ? "[" : "{";
  for (const Json& item : items) {
    if (json.size() > 1) json += ',';
    if (is(Kind::Object)) json += toJsonString(item.key) + ':';
    json += item.toJson();
  }
  return json + (is(Kind::Array) ? ']' : '}');
}

void appendJsonString(Buffer& out, std::string_view text) {
  out.push_back('"');
  while (!text.empty()) {
    const auto* special = std::ranges::find_if(
        text, [](char c) { return c == '"' || c == '\\' || !isAscii(c) || c < ' ' || c == 0x7f; });
    append(out, {text.begin(), special});
    text = {special, text.end()};
    if (text.empty()) break;

    const auto [value, size] = firstCodePoint(text);
    if (value == '"' || value == '\\' || value == '\n') {
      out.push_back('\\');
      out.push_back(value == '\n' ? 'n' : text[0]);
    } else if (size == 0 || value < 0xa0) {
      append(out, fmt::format("\\u{:04x}", static_cast<unsigned>(value)));
    } else {
      append(out, text.substr(0, size));
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  out.push_back('"');
}

std::string toJsonString(std::string_view text) {
  Buffer json;
  appendJsonString(json, text);
  return std::string(view(json));
}

}  // namespace sudoku
