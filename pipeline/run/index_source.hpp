#pragma once

#include <functional>
#include <utility>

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

  std::optional<Chunk> claim(std::size_t /*records*/) override { return std::exchange(all_, std::nullopt); }
  std::optional<std::uint64_t> recordsLeft() const override { return 0; }
  double resume(Bookmark& bookmark) override;

 private:
  std::optional<Chunk> all_;
};

/// The grids must outlive it.
IndexSource gridSource(const GridList& grids);

}  // namespace sudoku
