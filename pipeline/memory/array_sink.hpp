#pragma once

#include <functional>
#include <memory>

#include "pipeline/run/sink.hpp"

namespace sudoku {

/// Collects the results as columns, each one array.
class ArraySink final : public Sink {
 public:
  struct Array {
    std::string name;
    /// Appends a record's entry.
    std::function<void(Batch&, std::size_t index, Buffer&)> put;
    /// Of an entry, if they all have the same.
    std::size_t width = 0;
    std::shared_ptr<Buffer> bytes = std::make_shared<Buffer>();
  };

  /// A grid is a byte for each cell, an integer 64 bits, and a text a line. Where a record has failed they
  /// are zeros, -1 and an empty line, but a failed record with a puzzle keeps its other integers.
  static Array arrayOf(const Field& field, Shape shape);

  /// `fields` are computed for the arrays. Room is made for `expected` records.
  ArraySink(std::vector<Field> fields, std::vector<Array> arrays, std::size_t expected);

  std::span<const Array> arrays() const { return arrays_; }

  std::span<const Field> fields() const override { return fields_; }
  std::size_t encode(Batch& batch, Buffer& out) override;
  bool write(std::string_view bytes) override;

 private:
  std::vector<Field> fields_;
  std::vector<Array> arrays_;
};

}  // namespace sudoku
