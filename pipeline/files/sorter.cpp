#include "pipeline/files/sorter.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace sudoku {
namespace {

constexpr std::size_t kBlockSize = std::size_t{256} << 10;

/// Reads the records of a part of a scratch file.
class RunReader {
 public:
  RunReader(const ScratchFile& file, std::uint64_t begin, std::uint64_t end)
      : file_(&file), next_(begin), end_(end) {}

  KeyedRecord current() const { return KeyedRecord::storedAt(buffer_.data() + at_); }

  /// To the first record, or the next. False at the end.
  bool advance() {
    if (buffer_.size() > 0) at_ += current().storedSize();
    if (at_ == buffer_.size() && next_ == end_) return false;
    require(KeyedRecord::kHeaderSize);
    require(current().storedSize());
    return true;
  }

 private:
  void require(std::size_t size) {
    const std::size_t kept = buffer_.size() - at_;
    if (kept >= size) return;
    if (kept > 0) std::memmove(buffer_.data(), buffer_.data() + at_, kept);
    at_ = 0;
    buffer_.resize(kept + std::min<std::uint64_t>(std::max(size, kBlockSize) - kept, end_ - next_));
    next_ += file_->read(next_, {buffer_.data() + kept, buffer_.size() - kept});
  }

  const ScratchFile* file_;
  std::uint64_t next_;
  std::uint64_t end_;
  Buffer buffer_;
  std::size_t at_ = 0;
};

}  // namespace

void KeyedRecord::writeHeader(char* at, std::size_t keySize, std::size_t size) {
  const std::array sizes{static_cast<std::uint32_t>(keySize), static_cast<std::uint32_t>(size)};
  std::memcpy(at, sizes.data(), kHeaderSize);
}

KeyedRecord KeyedRecord::storedAt(const char* at) {
  std::array<std::uint32_t, 2> sizes{};
  std::memcpy(sizes.data(), at, kHeaderSize);
  return {{at + kHeaderSize, sizes[0]}, {at + kHeaderSize + sizes[0], sizes[1]}};
}

void KeyedRecord::appendTo(Buffer& out) const {
  char* at = extend(out, storedSize());
  writeHeader(at, key.size(), bytes.size());
  key.copy(at + kHeaderSize, key.size());
  bytes.copy(at + kHeaderSize + key.size(), bytes.size());
}

Sorter::Entry::Entry(std::string_view key, std::size_t where)
    : place(static_cast<std::uint32_t>(where)), hasLongKey(key.size() > 16) {
  for (std::size_t i = 0; i < std::min<std::size_t>(key.size(), 16); ++i)
    (i < 8 ? high : low) |= std::uint64_t{static_cast<unsigned char>(key[i])} << (56 - 8 * (i % 8));
}

template <class RecordAt>
bool Sorter::isBefore(const Entry& one, const Entry& other, RecordAt recordAt) {
  if (one.high != other.high) return one.high < other.high;
  if (one.low != other.low) return one.low < other.low;
  const int order = one.hasLongKey ? recordAt(one.place).key.compare(recordAt(other.place).key) : 0;
  return order != 0 ? order < 0 : one.place < other.place;
}

void Sorter::add(KeyedRecord record) {
  if (!entries_.empty() &&
      stored_.size() + record.storedSize() + 2 * sizeof(Entry) * entries_.size() > memory_)
    runs_.push_back(writeRun(std::bind_front(&Sorter::drainMemory, this)));
  // Only what is used of it takes memory, and growing would need it twice.
  if (stored_.size() + record.storedSize() > 4 * kBlockSize) stored_.reserve(memory_);
  entries_.emplace_back(record.key, stored_.size());
  record.appendTo(stored_);
}

void Sorter::drainMemory(const Take& take) {
  constexpr std::size_t kAhead = 12;
  const auto recordAt = [&](std::size_t place) { return KeyedRecord::storedAt(stored_.data() + place); };
  std::ranges::sort(entries_,
                    [&](const Entry& one, const Entry& other) { return isBefore(one, other, recordAt); });
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    const std::size_t ahead = entries_[std::min(i + kAhead, entries_.size() - 1)].place;
    for (std::size_t line = 0; line < 4; ++line)
      __builtin_prefetch(stored_.data() + std::min(ahead + 64 * line, stored_.size()));
    take(recordAt(entries_[i].place));
  }
  entries_.clear();
  stored_.clear();
}

Sorter::Run Sorter::writeRun(const std::function<void(const Take&)>& fill) {
  const std::uint64_t begin = scratch_.size();
  Buffer block;
  fill([&](KeyedRecord record) {
    record.appendTo(block);
    if (block.size() < kBlockSize) return;
    scratch_.append(view(block));
    block.clear();
  });
  scratch_.append(view(block));
  return {begin, scratch_.size()};
}

void Sorter::merge(std::span<const Run> runs, const Take& take) const {
  std::vector<RunReader> readers;
  readers.reserve(runs.size());
  std::vector<Entry> heap;
  for (const Run& run : runs) {
    if (readers.emplace_back(scratch_, run.next, run.end).advance())
      heap.emplace_back(readers.back().current().key, readers.size() - 1);
  }
  const auto isLater = [&](const Entry& later, const Entry& earlier) {
    return isBefore(earlier, later, [&](std::size_t run) { return readers[run].current(); });
  };
  std::ranges::make_heap(heap, isLater);
  while (!heap.empty()) {
    std::ranges::pop_heap(heap, isLater);
    RunReader& reader = readers[heap.back().place];
    take(reader.current());
    if (reader.advance()) {
      heap.back() = {reader.current().key, heap.back().place};
      std::ranges::push_heap(heap, isLater);
    } else {
      heap.pop_back();
    }
  }
}

void Sorter::drain(const Take& take) {
  if (runs_.empty()) return drainMemory(take);
  runs_.push_back(writeRun(std::bind_front(&Sorter::drainMemory, this)));
  stored_ = Buffer();
  entries_ = std::vector<Entry>();
  // Each run needs a block in memory, so very many are merged in several rounds.
  for (const std::size_t most = std::max<std::size_t>(memory_ / kBlockSize, 4); runs_.size() > most;) {
    std::vector<Run> longer;
    for (std::size_t first = 0; first < runs_.size(); first += most) {
      const auto some = std::span(runs_).subspan(first, std::min(most, runs_.size() - first));
      longer.push_back(writeRun(std::bind_front(&Sorter::merge, this, some)));
    }
    runs_ = std::move(longer);
  }
  merge(runs_, take);
}

}  // namespace sudoku
