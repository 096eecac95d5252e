#include "engine/core/grid_text.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class LineWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    const bool onlySolutions =
        fields().size() == 1 && fields()[0].is(kSolutionField) && batch.shape().isClassic();
    for (std::size_t index = from; index < to; ++index) {
      if (onlySolutions) index = writeSolutions(batch, index, to, out);
      if (index == to || batch.outcomes[index].dropped) continue;
      for (const Field& field : fields()) {
        const Value value = valueOf(field, batch, index);
        const char end = &field == &fields().back() ? '\n' : '\t';
        if (value.kind == Value::Kind::Grid) {
          char* text = extend(out, value.grid.size() + 1);
          batch.notation().encode(value.grid, text);
          text[value.grid.size()] = end;
        } else {
          appendPlain(out, value, batch.notation());
          out.push_back(end);
        }
      }
    }
  }

 private:
  /// The most common output of all. Returns the index of the next record that is anything else.
  static std::size_t writeSolutions(const Batch& batch, std::size_t first, std::size_t to, Buffer& out) {
    const auto outcomes = std::span(batch.outcomes).subspan(first, to - first);
    const std::size_t count =
        std::ranges::find_if(outcomes, [](Outcome each) { return each.dropped || !each.hasSolution; }) -
        outcomes.begin();
    if (count == 0) return first;
    char* text = extend(out, count * (kCellCount + 1));
    for (const Grid& solution : batch.solutions.classic().subspan(first, count)) {
      encodeGrid(solution, text);
      text[kCellCount] = '\n';
      text += kCellCount + 1;
    }
    return first + count;
  }
};

}  // namespace

std::unique_ptr<RecordWriter> makeLineWriter(const WritePlan& plan) {
  return std::make_unique<LineWriter>(plan);
}

}  // namespace sudoku
