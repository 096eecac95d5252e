#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/flow/input.hpp"
#include "pipeline/formats/write/record_writer.hpp"
#include "pipeline/io/compression.hpp"
#include "pipeline/jobs/job.hpp"

namespace sudoku {

/// What the user has said about the output.
struct OutputRequest {
  /// "-" is standard output.
  std::string path = "-";
  std::optional<Format> format = {};
  std::vector<std::string> fields = {};
};

/// Settles the format, the compression and the fields from the request, the job and the first input.
class OutputPlan {
 public:
  /// Throws `Error` for what cannot be written, whatever the input.
  OutputPlan(OutputRequest request, JobTraits job);

  /// Whether the readers have to keep the columns beside the puzzle.
  bool needsColumns() const;

  /// `input` is null for generated records.
  void settle(const Input* input, bool hasRules);
  /// Throws `Error` if a later input does not fit what was settled.
  void checkLaterInput(const Input& input) const;

  /// Throws `RecordError` if writing the batch would drop cages or regions, and warns of lesser losses.
  void checkLosses(Batch& batch) const;

  const WritePlan& write() const { return write_; }
  Compression compression() const { return compression_; }
  /// The format that the request names, by `--to` or by the file's extension.
  std::optional<Format> askedFormat() const { return request_.format; }

 private:
  void chooseNamedFields();
  void chooseDefaultFields(const Layout& layout);
  void bindColumns(const Input* input);
  void warnOfLostColumns(Batch& batch, std::size_t index) const;
  bool canPassThrough(const Layout& layout, bool hasRules) const;

  OutputRequest request_;
  JobTraits job_;
  Compression compression_ = Compression::None;
  WritePlan write_;
  Layout first_;
};

}  // namespace sudoku
