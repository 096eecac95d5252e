
#include "pipeline/batch/grid_rows.hpp"
#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class NpyWriter final : public RecordWriter {
 public:
  using RecordWriter::RecordWriter;

  /// Always 128 bytes: ten of prefix, and 0x76 of dictionary.
  std::string header(std::uint64_t records) const override {
    using namespace std::string_literals;
    const std::string middle = fields().size() == 1 ? "" : fmt::format("{}, ", fields().size());
    const std::string dictionary =
        fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}{}), }}", records, middle,
                    plan().shape.cellCount());
    return "\x93NUMPY\x01\x00\x76\x00"s + fmt::format("{:<117}\n", dictionary);
  }

  void writeRange(Batch& batch, std::size_t from, std::size_t to, Buffer& out) const override {
    for (std::size_t index = from; index < to; ++index) {
      if (batch.outcomes[index].dropped) continue;
      for (const Field& field : fields()) {
        const GridView grid =
            isFailure(batch.outcomes[index].status) ? GridView() : valueOf(field, batch, index).grid;
        appendDigits(out, grid, plan().shape.cellCount());
      }
    }
  }
};

}  // namespace

std::unique_ptr<RecordWriter> makeNpyWriter(const WritePlan& plan) {
  return std::make_unique<NpyWriter>(plan);
}

}  // namespace sudoku
