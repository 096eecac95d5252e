#pragma once

#include "pipeline/jobs/derived.hpp"

namespace sudoku {

/// Replaces each record by its solutions. Those of one puzzle are searched on all cores.
class EnumerateJob final : public Job {
 public:
  explicit EnumerateJob(std::uint64_t limit) : Job({.results = {{&kSolutionField}}}), limit_(limit) {}

  Rest run(Batch& batch, JobContext& context) override;
  void count(const Batch& batch, JobCounts& counts) const override;
  JobSummary summary(const Tally& total) const override;

 private:
  struct Listing;
  using Listings = std::vector<std::shared_ptr<Listing>>;

  /// A record that gives up is left out, so where that can happen its solutions wait until it has this many.
  static constexpr std::uint64_t kMostHeldBack = 10'000;

  Rest start(const std::shared_ptr<const Batch>& originals, const Chunk& chunk, Records& records,
             JobContext& context);
  Rest report(const Listings& listings, Derived& results);
  Rest goOn(const std::shared_ptr<Listing>& listing, const Chunk& chunk, Records& records,
            JobContext& context);
  static void end(const Listing& listing, Derived& results);

  std::uint64_t limit_;
};

}  // namespace sudoku
