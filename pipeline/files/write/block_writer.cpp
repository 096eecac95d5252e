// The formats `block` and `pretty`: each field is a paragraph.

#include <utility>

#include "pipeline/batch/grid_rows.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class BlockWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

  std::string_view separator() const override { return "\n"; }

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    bool first = true;
    for (std::size_t index = from; index < to; ++index) {
      if (batch.outcomes[index].dropped) continue;
      for (const Field& field : fields()) {
        if (!std::exchange(first, false)) out.push_back('\n');
        const Value value = valueOf(field, batch, index);
        if (value.grid) {
          plan().format == Format::Pretty ? appendFramedGrid(out, value.grid)
                                          : appendSpacedGrid(out, value.grid);
          continue;
        }
        // A bare value beside a grid could be read back as a row.
        if (fields().size() > 1 && value.kind != Value::Kind::Failed)
          append(out, fmt::format("# {}: ", printable(field.name)));
        appendPlain(out, value, batch.notation());
        out.push_back('\n');
      }
    }
  }
};

}  // namespace

std::unique_ptr<RecordWriter> makeBlockWriter(const WritePlan& plan) {
  return std::make_unique<BlockWriter>(plan);
}

}  // namespace sudoku
