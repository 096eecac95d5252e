#include "pipeline/run/index_source.hpp"

#include <algorithm>

namespace sudoku {

IndexSource::IndexSource(std::uint64_t begin, std::uint64_t end, Producer produce) {
  if (begin == end) return;
  const auto info = std::make_shared<const InputInfo>(InputInfo{.firstRecord = begin + 1});
  const auto load = [info, add = std::move(produce.add)](const Chunk& chunk, Records& records,
                                                         JobContext& context) {
    records.origin = {info, chunk.first};
    records.firstIndex = chunk.first;
    add(chunk.first, chunk.count, context.settings().limits, records);
    return Rest();
  };
  all_.emplace(load, end - begin).first = begin;
  all_->fewestAtOnce = produce.fewestAtOnce;
  all_->share = 1;
}

double IndexSource::resume(Bookmark& bookmark) {
  const std::uint64_t done = bookmark.place.records = bookmark.place.allRecords = bookmark.tally.records;
  if (!all_ || done == all_->count) all_.reset();
  if (all_) all_ = all_->splitOff(done);
  return all_ ? 1 - all_->share : 1;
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
