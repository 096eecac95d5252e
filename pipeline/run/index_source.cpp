#include "pipeline/run/index_source.hpp"

#include <algorithm>

namespace sudoku {

class IndexSource::Range final : public Chunk {
 public:
  Range(const IndexSource& source, std::uint64_t first) : source_(source), first_(first) {}

  std::unique_ptr<Chunk> load(Records& records, const SearchLimits& limits, TurnTime& /*turns*/) override {
    records.origin = {source_.info_, first_};
    source_.produce_.add(first_, recordCount, limits, records);
    return nullptr;
  }

 private:
  const IndexSource& source_;
  std::uint64_t first_;
};

IndexSource::IndexSource(std::uint64_t begin, std::uint64_t end, Producer produce)
    : begin_(begin),
      next_(begin),
      end_(end),
      produce_(std::move(produce)),
      info_(std::make_shared<const InputInfo>(InputInfo{.firstRecord = begin + 1})) {}

std::unique_ptr<Chunk> IndexSource::claim(std::size_t wanted) {
  if (next_ == end_) return nullptr;
  auto range = std::make_unique<Range>(*this, next_);
  range->recordCount = std::min<std::uint64_t>(std::max(wanted, produce_.fewestAtOnce), end_ - next_);
  next_ += range->recordCount;
  range->recordsAfter = end_ - next_;
  range->share = static_cast<double>(range->recordCount) / static_cast<double>(end_ - begin_);
  return range;
}

IndexSource gridSource(const GridList& grids) {
  return {0,
          grids.size(),
          {[&grids, notation = Notation(grids.shape())](std::uint64_t first, std::size_t count,
                                                        const SearchLimits& /*limits*/, Records& records) {
            records.setNotation(notation);
            std::ranges::copy(grids.digits(first, count), records.addMany(count).begin());
          }}};
}

}  // namespace sudoku
