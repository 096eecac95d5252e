#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pipeline/files/file_source.hpp"
#include "pipeline/files/write/record_writer.hpp"
#include "pipeline/run/job.hpp"

namespace sudoku {

/// What the user has said about the output.
struct OutputRequest {
  /// "-" is standard output.
  std::string path = "-";
  std::optional<Format> format = {};
  std::vector<std::string> fields = {};
};

/// A field that any command has, or one of this job's own.
std::optional<Field> findComputed(std::string_view name, const JobTraits& job);

/// The request, as far as it can be understood without the input.
struct OutputWish {
  /// Throws `Error` for what cannot be written, whatever the input.
  OutputWish(const OutputRequest& request, const JobTraits& job);

  std::string path;
  /// By `--to`, or by the file's extension.
  std::optional<Format> format;
  const Codec* codec = nullptr;
  /// Empty unless they are named.
  std::vector<Field> fields;
  /// For `Job::keys`.
  std::vector<Field> keys;

  /// `options`, and what else the readers have to keep for this output and this job.
  ReadOptions addReadingNeeds(ReadOptions options, const JobTraits& job) const;
};

/// Everything about the output, settled.
struct OutputPlan {
  std::string path;
  const Codec* codec = nullptr;
  WritePlan write = {};
  /// Its puzzles mean something else without their rules.
  bool needsRules = false;
  /// If so, no record may be lost just because it has failed.
  bool replacesInput = false;
  /// If so, a run in which every record has failed leaves an old file as it is.
  bool isGenerated = false;
  InputRequirements requirements = {};
  std::vector<Field> keys = {};
};

/// What is known of the records before the run.
struct Expected {
  Shape shape;
  /// They get rules besides their own.
  bool hasRules = false;
  /// Null for records that no file holds.
  const Input* first = nullptr;
  bool isGenerated = false;
  bool isReplacedByOutput = false;
};

OutputPlan planOutput(const OutputWish& wish, const JobTraits& job, const Expected& records);

}  // namespace sudoku
