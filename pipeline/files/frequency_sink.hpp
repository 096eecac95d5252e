#pragma once

#include <mutex>
#include <unordered_map>

#include "pipeline/files/file_sink.hpp"

namespace sudoku {

/// Counts how often each combination of the plan's fields occurs, and at the end writes that as one table.
/// For the formats `block` and `pretty` it has bars.
class FrequencySink final : public Sink {
 public:
  static constexpr std::size_t kMostRows = 1'000'000;

  explicit FrequencySink(const OutputPlan& plan);

  std::span<const Field> fields() const override { return fields_; }
  std::size_t encode(Batch& batch, Buffer& out) override;
  bool write(std::string_view /*bytes*/) override { return true; }
  void commit(const Tally& total) override;

 private:
  struct Row {
    std::vector<Column> values;
    std::uint64_t records;
  };

  std::vector<Row> sortRows() const;
  void writeTable(std::span<const Row> rows, std::uint64_t total);
  void writeChart(std::span<const Row> rows, std::uint64_t total);

  std::vector<Field> fields_;
  bool isChart_;
  FileSink table_;
  std::mutex mutex_;
  /// A key has, for each value, its kind, its size and its text.
  std::unordered_map<std::string, std::uint64_t> counts_;
};

}  // namespace sudoku
