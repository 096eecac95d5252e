#include "pipeline/files/write/record_writer.hpp"

#include <fmt/compile.h>

namespace sudoku {
namespace {

class PassThroughWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

  std::string header(std::uint64_t /*records*/) const override { return *plan().passThroughHeader; }

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    for (std::size_t index = from; index < to; ++index) {
      if (batch.outcomes[index].dropped) continue;
      const Place place = batch.record(index).place;
      append(out, batch.records().text.substr(place.offset, place.size));
      out.push_back('\n');
    }
  }
};

class SilentWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;
  void writeRange(Batch& /*batch*/, std::size_t /*from*/, std::size_t /*to*/,
                  Buffer& /*out*/) const override {}
};

}  // namespace

std::unique_ptr<RecordWriter> makeWriter(const WritePlan& plan) {
  if (plan.passThroughHeader) return std::make_unique<PassThroughWriter>(plan);
  switch (plan.format) {
    case Format::Line: return makeLineWriter(plan);
    case Format::Block:
    case Format::Pretty: return makeBlockWriter(plan);
    case Format::Csv:
    case Format::Tsv: return makeTableWriter(plan);
    case Format::Jsonl: return makeJsonLinesWriter(plan);
    case Format::Npy: return makeNpyWriter(plan);
    case Format::FPuzzles: return makeFPuzzlesWriter(plan);
    case Format::None: break;
  }
  return std::make_unique<SilentWriter>(plan);
}

bool looksLikeFormula(std::string_view text) {
  text = trim(text);
  if (text.empty() || !contains("=+-@", text[0])) return false;
  const bool isSignedNumber =
      contains("+-", text[0]) && text.size() > 1 && (isDigit(text[1]) || text[1] == '.') &&
      (parseNumber<double>(text.substr(1)) || consistsOf(text.substr(1), "0123456789.,"));
  return !isSignedNumber && text != "-";
}

void appendPlain(Buffer& out, const Value& value, const Notation& notation) {
  switch (value.kind) {
    case Value::Kind::Grid: notation.encode(value.grid, extend(out, notation.cellCount())); break;
    case Value::Kind::Marked: append(out, textOf(value.grid.classic(), value.pencilMarks)); break;
    case Value::Kind::Integer:
      // Most are counts of one digit.
      if (value.integer < 10) return out.push_back(static_cast<char>('0' + value.integer));
      fmt::format_to(std::back_inserter(out), FMT_COMPILE("{}"), value.integer);
      break;
    case Value::Kind::CarriedText:
    case Value::Kind::CarriedJson:
      if (looksLikeFormula(value.text)) out.push_back('\'');
      append(out, printable(value.text));
      break;
    case Value::Kind::Word:
    case Value::Kind::Json:
    case Value::Kind::Failed:
    case Value::Kind::Absent: append(out, value.text); break;
  }
}

}  // namespace sudoku
