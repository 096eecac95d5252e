#include "engine/core/grid_text.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class LineWriter final : public RecordWriter {
 public:
  explicit LineWriter(std::vector<Field> fields) : fields_(std::move(fields)) {}

  void write(const Batch& batch, Buffer& out) const override {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (batch.outcomes[index].dropped) continue;
      for (const Field& field : fields_) {
        const Value value = valueOf(field, batch, index);
        const char end = &field == &fields_.back() ? '\n' : '\t';
        if (value.kind == Value::Kind::Grid) {
          char* text = extend(out, kCellCount + 1);
          encodeGrid(*value.grid, text);
          text[kCellCount] = end;
        } else {
          appendPlain(out, value);
          out.push_back(end);
        }
      }
    }
  }

 private:
  std::vector<Field> fields_;
};

}  // namespace

std::unique_ptr<RecordWriter> makeLineWriter(const WritePlan& plan) {
  return std::make_unique<LineWriter>(plan.fields);
}

}  // namespace sudoku
