// The formats `csv` and `tsv`.

#include <algorithm>

#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class TableWriter final : public RecordWriter {
 public:
  explicit TableWriter(const WritePlan& plan)
      : fields_(plan.fields),
        delimiter_(plan.format == Format::Tsv ? '\t' : ','),
        hasStatus_(hasField(fields_, kStatusField)) {}

  std::string header(std::uint64_t /*records*/) const override {
    Buffer out;
    for (const Field& field : fields_) {
      appendGuarded(out, field.name);
      out.push_back(&field == &fields_.back() ? '\n' : delimiter_);
    }
    return std::string(view(out));
  }

  void write(const Batch& batch, Buffer& out) const override {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (batch.outcomes[index].dropped) continue;
      const std::size_t start = out.size();
      for (const Field& field : fields_) {
        if (&field != &fields_.front()) out.push_back(delimiter_);
        appendField(out, field, batch, index);
      }
      // An empty line would be no row at all.
      append(out, out.size() == start ? "\"\"\n" : "\n");
    }
  }

 private:
  void appendField(Buffer& out, const Field& field, const Batch& batch, std::size_t index) const {
    const Value value = valueOf(field, batch, index);
    if (value.kind == Value::Kind::Grid || value.kind == Value::Kind::Integer) return appendPlain(out, value);
    if (value.kind != Value::Kind::Failed) return appendGuarded(out, value.text);
    // What could not be read stays, so that it can be mended.
    const Details* details = batch.detailsOf(index);
    if (field.is(kPuzzleField) && details != nullptr && hasStatus_)
      return appendGuarded(out, details->damagedText);
    if (!hasStatus_) append(out, value.text);
  }

  static void appendGuarded(Buffer& out, std::string_view text) {
    // Semicolons and tabs too: a spreadsheet may split on them, and find a formula behind one.
    const bool quoted = std::ranges::any_of(
        text, [](char c) { return c == ',' || c == '"' || c == ';' || (c < ' ' && c >= 0); });
    if (quoted) out.push_back('"');
    if (looksLikeFormula(text)) out.push_back('\'');
    if (!quoted) return append(out, text);
    for (const char c : text) {
      const bool isControl = c >= 0 && c < ' ' && !isSpace(c);
      if (c == '"') out.push_back('"');
      isControl ? append(out, printable({&c, 1})) : out.push_back(c);
    }
    out.push_back('"');
  }

  std::vector<Field> fields_;
  char delimiter_;
  bool hasStatus_;
};

}  // namespace

std::unique_ptr<RecordWriter> makeTableWriter(const WritePlan& plan) {
  return std::make_unique<TableWriter>(plan);
}

}  // namespace sudoku
