#pragma once

#include <functional>
#include <span>

#include "pipeline/run/source.hpp"

namespace sudoku {

struct Producer {
  /// Adds the records from `first` on. It may add fewer than `count` only by throwing, or by ending the
  /// source. Threads call it at once.
  std::function<void(std::uint64_t first, std::size_t count, const SearchLimits&, Records&)> add;
  /// Fewer would take just as long.
  std::size_t fewestAtOnce = 1;
};

/// Records that follow from their index: rows of an array, or what a generator makes.
class IndexSource final : public Source {
 public:
  IndexSource(std::uint64_t begin, std::uint64_t end, Producer produce);

  std::unique_ptr<Chunk> claim(std::size_t wanted) override;

 private:
  class Range;

  std::uint64_t begin_;
  std::uint64_t next_;
  std::uint64_t end_;
  Producer produce_;
  std::shared_ptr<const InputInfo> info_;
};

/// The grids must outlive it.
IndexSource gridSource(const GridList& grids);

}  // namespace sudoku
