#include "pipeline/memory/array_sink.hpp"

#include <sys/mman.h>

#include <cstring>

#include "pipeline/batch/grid_rows.hpp"

namespace sudoku {
namespace {

/// Otherwise the one writer spends most of its time on page faults.
void askForLargePages(std::span<char> bytes) {
  constexpr std::size_t kLargePage = std::size_t{2} << 20;
  void* start = bytes.data();
  std::size_t size = bytes.size();
  if (std::align(kLargePage, kLargePage, start, size) != nullptr)
    madvise(start, size / kLargePage * kLargePage, MADV_HUGEPAGE);
}

}  // namespace

ArraySink::Array ArraySink::arrayOf(const Field& field, Shape shape) {
  const FieldKind::Type type = field.kind->type;
  const std::size_t width = type == FieldKind::Type::Grid      ? shape.cellCount()
                            : type == FieldKind::Type::Integer ? sizeof(std::uint64_t)
                                                               : 0;
  const auto put = [=](const Batch& batch, std::size_t index, Buffer& out) {
    const Value value = valueOf(field, batch, index);
    if (type == FieldKind::Type::Grid) {
      appendDigits(out, batch.hasFailed(index) ? GridView() : value.grid, width);
    } else if (type == FieldKind::Type::Integer) {
      const std::uint64_t integer = value.kind == Value::Kind::Integer ? value.integer : ~std::uint64_t{0};
      std::memcpy(extend(out, sizeof integer), &integer, sizeof integer);
    } else {
      append(out, value.kind == Value::Kind::Failed ? "" : value.text);
      out.push_back('\n');
    }
  };
  return {field.name, put, width};
}

ArraySink::ArraySink(std::vector<Field> fields, std::vector<Array> arrays, std::size_t expected)
    : fields_(std::move(fields)), arrays_(std::move(arrays)) {
  for (const Array& array : arrays_) {
    array.bytes->reserve(array.width * expected);
    askForLargePages({array.bytes->data(), array.bytes->capacity()});
  }
}

/// One piece for each array, after its size.
std::size_t ArraySink::encode(Batch& batch, Buffer& out) {
  for (const Array& array : arrays_) {
    extend(out, sizeof(std::size_t));
    const std::size_t start = out.size();
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!batch.outcomes[index].dropped) array.put(batch, index, out);
    }
    const std::size_t size = out.size() - start;
    std::memcpy(out.data() + start - sizeof size, &size, sizeof size);
  }
  return out.size();
}

bool ArraySink::write(std::string_view bytes) {
  for (std::size_t piece = 0; !bytes.empty(); ++piece) {
    std::size_t size = 0;
    std::memcpy(&size, bytes.data(), sizeof size);
    std::memcpy(extend(*arrays_[piece % arrays_.size()].bytes, size), bytes.data() + sizeof size, size);
    bytes.remove_prefix(sizeof size + size);
  }
  return true;
}

}  // namespace sudoku
