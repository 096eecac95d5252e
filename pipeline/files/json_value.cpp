#include "pipeline/files/json_value.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace sudoku {
namespace {

class TreeBuilder final : public nlohmann::json::json_sax_t {
 public:
  explicit TreeBuilder(ParsedJson& result) : result_(result) {}

  bool null() override { return add(JsonValue::Kind::Null, "null"); }
  bool boolean(bool value) override { return add(JsonValue::Kind::Boolean, value ? "true" : "false"); }
  bool number_integer(number_integer_t value) override {
    return add(JsonValue::Kind::Number, std::to_string(value));
  }
  bool number_unsigned(number_unsigned_t value) override {
    return add(JsonValue::Kind::Number, std::to_string(value));
  }
  bool number_float(number_float_t /*value*/, const string_t& text) override {
    return add(JsonValue::Kind::Number, text);
  }
  bool string(string_t& text) override { return add(JsonValue::Kind::String, text); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(JsonValue::Kind::Object); }
  bool start_array(std::size_t /*size*/) override { return open(JsonValue::Kind::Array); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& name) override {
    key_ = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    // The library's message starts with its own code and position, and may end in a long quotation.
    std::string_view message = error.what();
    if (const std::size_t dash = message.find(" - "); dash != std::string_view::npos)
      message.remove_prefix(dash + 3);
    result_.error = message.substr(0, std::min<std::size_t>(message.find("; last read"), 120));
    result_.errorOffset = position == 0 ? 0 : position - 1;
    return false;
  }

 private:
  bool add(JsonValue::Kind kind, std::string text) {
    last_ = open_.empty() ? &result_.value : &open_.back()->items.emplace_back();
    *last_ = {kind, std::move(text), std::exchange(key_, {})};
    return true;
  }

  bool open(JsonValue::Kind kind) {
    if (open_.size() == kDeepestJson) {
      result_.error = fmt::format("nested deeper than the limit of {}", kDeepestJson);
      return false;
    }
    add(kind, {});
    open_.push_back(last_);
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  ParsedJson& result_;
  std::vector<JsonValue*> open_;
  JsonValue* last_ = nullptr;
  std::string key_;
};

}  // namespace

const JsonValue* JsonValue::find(std::string_view name) const {
  const auto found = std::ranges::find(items, name, &JsonValue::key);
  return kind != JsonValue::Kind::Object || found == items.end() || found->is(JsonValue::Kind::Null)
             ? nullptr
             : &*found;
}

std::string JsonValue::toJson() const {
  if (kind == JsonValue::Kind::String) return toJsonString(text);
  if (kind != JsonValue::Kind::Array && kind != JsonValue::Kind::Object) return text;
  std::string json = kind == JsonValue::Kind::Array ? "[" : "{";
  for (const JsonValue& item : items) {
    if (json.size() > 1) json += ',';
    if (kind == JsonValue::Kind::Object) json += toJsonString(item.key) + ':';
    json += item.toJson();
  }
  return json + (kind == JsonValue::Kind::Array ? ']' : '}');
}

ParsedJson parseJson(std::string_view text) {
  ParsedJson result;
  TreeBuilder builder(result);
  // The library takes a zero byte for the end, and would pass over what follows.
  if (nlohmann::json::sax_parse(text, &builder) && contains(text, '\0')) {
    result.error = "a zero byte";
    result.errorOffset = text.find('\0');
  }
  return result;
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
