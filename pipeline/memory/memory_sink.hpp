#pragma once

#include <mutex>
#include <unordered_map>
#include <vector>

#include "pipeline/run/sink.hpp"

namespace sudoku {

/// A record that has outlived its batch.
struct Result {
  /// Among the records written, from 1.
  std::uint64_t number = 0;
  /// These two live as long as the sink. The solution is blank if there is none, or the run did not keep it.
  GridView puzzle = {};
  GridView solution = {};
  Status status = Status::Ok;
  /// The solutions found; 0 if there was no search.
  std::uint64_t count = 0;
  /// If the job has made one.
  std::optional<Rating> rating = {};
  /// Never null. It lives as long as the sink.
  const RuleSet* rules = nullptr;
};

/// Collects the results in an array.
class MemorySink final : public Sink {
 public:
  /// Passes over the first `skip` records, and completes the run once it has `most` more.
  explicit MemorySink(std::vector<Field> fields = {}, std::uint64_t skip = 0, std::uint64_t most = kNoLimit)
      : fields_(std::move(fields)), skip_(skip), most_(most) {}

  const std::vector<Result>& results() const { return results_; }

  std::span<const Field> fields() const override { return fields_; }
  std::size_t encode(Batch& batch, Buffer& out) override;
  bool write(std::string_view bytes) override;

 private:
  std::vector<Field> fields_;
  std::uint64_t skip_;
  std::uint64_t most_;
  std::uint64_t seen_ = 0;
  std::vector<Result> results_;
  std::deque<std::string> keptBytes_;
  const RuleSet classic_;
  /// Bytes cannot own rules, so these are kept for them.
  std::mutex mutex_;
  std::unordered_multimap<const RuleSet*, std::shared_ptr<const RuleSet>> rules_;
};

}  // namespace sudoku
