#include <unordered_set>

#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class JsonLinesWriter final : public RecordWriter {
 public:
  explicit JsonLinesWriter(const WritePlan& plan) : RecordWriter(plan) {
    for (const Field& field : fields()) {
      keys_.push_back(toJsonString(field.name) + ':');
      names_.insert(field.name);
      columns_.insert(field.column);
    }
  }

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    for (std::size_t index = from; index < to; ++index) {
      if (batch.outcomes[index].dropped) continue;
      out.push_back('{');
      for (std::size_t i = 0; i < fields().size(); ++i) appendMember(out, i, batch, index);
      if (plan().keepsOtherColumns)
        appendOtherColumns(out, batch.columnsOf(index), batch.rulesOf(index) != nullptr);
      if (view(out).back() == ',') out.resize(out.size() - 1);
      append(out, "}\n");
    }
  }

 private:
  void appendMember(Buffer& out, std::size_t fieldIndex, const Batch& batch, std::size_t index) const {
    const Field& field = fields()[fieldIndex];
    Value value = valueOf(field, batch, index);
    if (value.kind == Value::Kind::Absent) return;
    // What could not be read stays, so that it can be mended.
    const Details* details = batch.detailsOf(index);
    if (field.is(kPuzzleField) && details != nullptr) {
      if (const std::string_view text = details->damagedText.value_or(""); !text.empty())
        value = {Value::Kind::CarriedText, text};
    }

    // Prose that was read under "rules" must not hide the real ones.
    append(out, batch.rulesOf(index) != nullptr && field.name == "rules"
                    ? R"("in.rules":)"
                    : std::string_view(keys_[fieldIndex]));
    switch (value.kind) {
      case Value::Kind::Grid:
      case Value::Kind::Marked:
        out.push_back('"');
        appendPlain(out, value, batch.notation());
        out.push_back('"');
        break;
      case Value::Kind::Integer: appendPlain(out, value, batch.notation()); break;
      case Value::Kind::Word:
      case Value::Kind::CarriedText: appendJsonString(out, value.text); break;
      case Value::Kind::Json:
      case Value::Kind::CarriedJson: append(out, value.text); break;
      case Value::Kind::Failed:
      case Value::Kind::Absent: append(out, "null"); break;
    }
    out.push_back(',');
    if (field.is(kPuzzleField) && value.grid && batch.rulesOf(index) != nullptr)
      appendRules(out, *batch.rulesOf(index));
  }

  void appendOtherColumns(Buffer& out, std::span<const Column> columns, bool hasRules) const {
    for (const Column& column : columns) {
      if (columns_.contains(column.name)) continue;
      appendJsonString(
          out, fmt::format("{}{}",
                           names_.contains(column.name) || (hasRules && column.name == "rules") ? "in." : "",
                           column.name));
      out.push_back(':');
      column.kind == Column::Kind::Json ? append(out, column.text) : appendJsonString(out, column.text);
      out.push_back(',');
    }
  }

  std::vector<std::string> keys_;
  std::unordered_set<std::string_view> names_;
  std::unordered_set<std::string_view> columns_;
};

}  // namespace

std::unique_ptr<RecordWriter> makeJsonLinesWriter(const WritePlan& plan) {
  return std::make_unique<JsonLinesWriter>(plan);
}

}  // namespace sudoku
