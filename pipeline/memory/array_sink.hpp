#pragma once

#include <memory>

#include "pipeline/run/sink.hpp"

namespace sudoku {

/// Collects the results as columns, each one array.
class ArraySink final : public Sink {
 public:
  struct Array {
    std::string name;
    /// Appends a record's entry.
    void (*put)(const Batch&, std::size_t index, Buffer&);
    /// Of an entry, if they all have the same.
    std::size_t width = 0;
    std::shared_ptr<Buffer> bytes = std::make_shared<Buffer>();
  };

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
