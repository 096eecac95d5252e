#pragma once

#include "pipeline/files/file_sink.hpp"
#include "pipeline/files/sorter.hpp"

namespace sudoku {

/// How the records are to be put in another order, or some be drawn.
struct Ordering {
  enum class Kind { Sort, Shuffle, Sample };

  Kind kind;
  bool reverses = false;
  std::uint64_t seed = 0;
  std::uint64_t sampleSize = 0;
};

/// Holds the records back, and at the end writes them sorted by the job's `keys`, or by random ones. A sample
/// is the records with the least random keys.
class OrderingSink final : public Sink {
 public:
  OrderingSink(std::unique_ptr<FileSink> file, Ordering ordering, std::span<const Field> keys);

  std::span<const Field> fields() const override { return fields_; }
  std::size_t encode(Batch& batch, Buffer& out) override;
  bool write(std::string_view bytes) override;
  void commit(const Tally& total) override;

 private:
  /// For a sample, the random keys are counted in buckets by this many of their highest bits.
  static constexpr int kBucketBits = 16;

  void addToSample(std::uint64_t number, std::uint64_t key, std::string_view bytes);
  std::uint64_t randomKeyOf(std::uint64_t number) const;
  std::uint64_t findLastKeyOfSample(std::uint64_t records) const;

  std::unique_ptr<FileSink> file_;
  Ordering ordering_;
  std::span<const Field> keys_;
  std::vector<Field> fields_;
  Sorter sorter_;
  std::uint64_t records_ = 0;
  /// How many keys each bucket has had. Those above the last cannot be in the sample any more.
  std::vector<std::uint64_t> buckets_;
  std::uint64_t inBuckets_ = 0;
};

}  // namespace sudoku
