// The formats `csv` and `tsv`.

#include <algorithm>

#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class TableWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

  std::string header(std::uint64_t /*records*/) const override {
    Buffer out;
    for (const Field& field : fields()) {
      appendGuarded(out, field.name);
      out.push_back(&field == &fields().back() ? '\n' : delimiter_);
    }
    return std::string(view(out));
  }

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    for (std::size_t index = from; index < to; ++index) {
      if (batch.outcomes[index].dropped) continue;
      const std::size_t start = out.size();
      for (const Field& field : fields()) {
        if (&field != &fields().front()) out.push_back(delimiter_);
        appendField(out, field, batch, index);
      }
      // An empty line would be no row at all.
      append(out, out.size() == start ? "\"\"\n" : "\n");
    }
  }

 private:
  void appendField(Buffer& out, const Field& field, const Batch& batch, std::size_t index) const {
    const Value value = valueOf(field, batch, index);
    if (value.kind == Value::Kind::Grid || value.kind == Value::Kind::Marked ||
        value.kind == Value::Kind::Integer)
      return appendPlain(out, value, batch.notation());
    if (value.kind != Value::Kind::Failed) return appendGuarded(out, value.text);
    // What could not be read stays, so that it can be mended.
    const Details* details = batch.detailsOf(index);
    if (field.is(kPuzzleField) && details != nullptr && hasStatus_)
      return appendGuarded(out, details->damagedText.value_or(""));
    if (!hasStatus_) append(out, value.text);
  }

  static void appendGuarded(Buffer& out, std::string_view text) {
    // Semicolons and tabs too: a spreadsheet may split on them, and find a formula behind one.
    const bool quoted = std::ranges::any_of(
        text, [](char c) { return c == ',' || c == '"' || c == ';' || (isAscii(c) && c < ' '); });
    if (quoted) out.push_back('"');
    if (looksLikeFormula(text)) out.push_back('\'');
    for (std::size_t at = 0; at < text.size(); ++at) {
      const char c = text[at];
      if (c == '"') out.push_back('"');
      const std::size_t control = sizeOfControl(text.substr(at));
      control == 0 ? out.push_back(c) : append(out, printable(text.substr(at, control)));
      if (control == 2) ++at;
    }
    if (quoted) out.push_back('"');
  }

  /// The size of the control character with which `text` starts. 0 for a tab, a line end or anything else.
  static std::size_t sizeOfControl(std::string_view text) {
    const auto first = static_cast<unsigned char>(text[0]);
    if (first == 0xc2) return text.size() > 1 && (text[1] & 0xe0) == 0x80 ? 2 : 0;
    return (first < ' ' && !contains("\t\r\n", text[0])) || first == 0x7f ? 1 : 0;
  }

  char delimiter_ = plan().format == Format::Tsv ? '\t' : ',';
  bool hasStatus_ = hasField(fields(), kStatusField);
};

}  // namespace

std::unique_ptr<RecordWriter> makeTableWriter(const WritePlan& plan) {
  return std::make_unique<TableWriter>(plan);
}

}  // namespace sudoku
