#include <cstring>

#include "pipeline/files/write/record_writer.hpp"

namespace sudoku {
namespace {

class NpyWriter final : public RecordWriter {
 public:
  explicit NpyWriter(std::vector<Field> fields) : fields_(std::move(fields)) {}

  /// Always 128 bytes: ten of prefix, and 0x76 of dictionary.
  std::string header(std::uint64_t records) const override {
    using namespace std::string_literals;
    const std::string middle = fields_.size() == 1 ? "" : fmt::format("{}, ", fields_.size());
    const std::string dictionary =
        fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}81), }}", records, middle);
    return "\x93NUMPY\x01\x00\x76\x00"s + fmt::format("{:<117}\n", dictionary);
  }

  void write(const Batch& batch, Buffer& out) const override {
    constexpr Grid kZeros{};
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (batch.outcomes[index].dropped) continue;
      for (const Field& field : fields_) {
        const Grid* grid =
            isFailure(batch.outcomes[index].status) ? nullptr : valueOf(field, batch, index).grid;
        std::memcpy(extend(out, kCellCount), (grid != nullptr ? grid : &kZeros)->digits.data(), kCellCount);
      }
    }
  }

 private:
  std::vector<Field> fields_;
};

}  // namespace

std::unique_ptr<RecordWriter> makeNpyWriter(const WritePlan& plan) {
  return std::make_unique<NpyWriter>(plan.fields);
}

}  // namespace sudoku
