// The formats `block` and `pretty`: each field is a paragraph.

#include <cstring>
#include <utility>

#include "pipeline/files/write/record_writer.hpp"

#include "engine/core/unroll.hpp"

namespace sudoku {
namespace {

void appendSpacedGrid(Buffer& out, const Grid& grid) {
  using Bytes = std::uint8_t __attribute__((vector_size(8)));
  using Pairs = std::uint16_t __attribute__((vector_size(16)));
  constexpr std::size_t kRowSize = 18;
  char* text = extend(out, 9 * kRowSize);
  SUDOKU_UNROLL(9)
  for (std::size_t row = 0; row < 9; ++row, text += kRowSize) {
    // Widening eight digits leaves room for a space after each.
    Bytes digits;
    std::memcpy(&digits, &grid.digits[9 * row], sizeof digits);
    const Pairs pairs = __builtin_convertvector(digits, Pairs) + (' ' << 8 | '0');
    std::memcpy(text, &pairs, sizeof pairs);
    text[16] = static_cast<char>('0' + grid.digits[9 * row + 8]);
    text[17] = '\n';
  }
}

class BlockWriter final : public RecordWriter {
 public:
  explicit BlockWriter(const WritePlan& plan)
      : fields_(plan.fields), framed_(plan.format == Format::Pretty) {}

  std::string_view separator() const override { return "\n"; }

  void write(const Batch& batch, Buffer& out) const override {
    bool first = true;
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (batch.outcomes[index].dropped) continue;
      for (const Field& field : fields_) {
        if (!std::exchange(first, false)) out.push_back('\n');
        const Value value = valueOf(field, batch, index);
        if (value.grid != nullptr) {
          framed_ ? appendFramedGrid(out, *value.grid) : appendSpacedGrid(out, *value.grid);
          continue;
        }
        // A bare value beside a grid could be read back as a row.
        if (fields_.size() > 1 && value.kind != Value::Kind::Failed)
          append(out, fmt::format("# {}: ", printable(field.name)));
        appendPlain(out, value);
        out.push_back('\n');
      }
    }
  }

 private:
  std::vector<Field> fields_;
  bool framed_;
};

}  // namespace

void appendFramedGrid(Buffer& out, const Grid& grid) {
  constexpr std::string_view kRule = "+-------+-------+-------+\n";
  const std::string cells = grid.toString();
  for (int i = 0; i < kCellCount; ++i) {
    if (i % 27 == 0) append(out, kRule);
    if (i % 3 == 0) append(out, "| ");
    out.push_back(cells[i]);
    append(out, i % 9 == 8 ? " |\n" : " ");
  }
  append(out, kRule);
}

std::unique_ptr<RecordWriter> makeBlockWriter(const WritePlan& plan) {
  return std::make_unique<BlockWriter>(plan);
}

}  // namespace sudoku
