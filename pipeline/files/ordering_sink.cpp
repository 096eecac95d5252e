#include "pipeline/files/ordering_sink.hpp"

#include <cstdlib>

#include "engine/core/random.hpp"
#include "pipeline/batch/sort_key.hpp"

namespace sudoku {
namespace {

using Order = Ordering::Kind;

std::size_t memoryFor(Order kind) {
  const char* variable = std::getenv("SUDOKU_SORT_BYTES");
  const std::size_t usual = std::size_t{kind == Order::Sample ? 8U : 256U} << 20;
  return std::min<std::size_t>(parseNumber<std::size_t>(variable != nullptr ? variable : "").value_or(usual),
                               1U << 31);
}

std::array<char, 8> asKey(std::uint64_t number) {
  std::array<char, 8> key{};
  for (int i = 0; i < 8; ++i) key[i] = static_cast<char>(number >> (56 - 8 * i));
  return key;
}

}  // namespace

OrderingSink::OrderingSink(std::unique_ptr<FileSink> file, Ordering ordering, std::span<const Field> keys)
    : file_(std::move(file)),
      ordering_(ordering),
      keys_(keys),
      fields_(keys.begin(), keys.end()),
      sorter_(memoryFor(ordering.kind)),
      buckets_(ordering.kind == Order::Sample ? std::size_t{1} << kBucketBits : 0) {
  fields_.insert(fields_.end(), file_->fields().begin(), file_->fields().end());
}

std::size_t OrderingSink::encode(Batch& batch, Buffer& out) {
  file_->checkLosses(batch);
  for (std::size_t index = 0; index < batch.size(); ++index) {
    if (batch.outcomes[index].dropped) continue;
    const std::size_t start = out.size();
    extend(out, KeyedRecord::kHeaderSize);
    for (const Field& key : keys_) {
      const std::size_t first = out.size();
      appendSortKey(out, valueOf(key, batch, index), key);
      // Its type stays, so that missing values come last either way.
      for (std::size_t i = first + 1; ordering_.reverses && i < out.size(); ++i)
        out[i] = static_cast<char>(~out[i]);
    }
    const std::size_t body = out.size();
    file_->writer().writeRange(batch, index, index + 1, out);
    KeyedRecord::writeHeader(out.data() + start, body - start - KeyedRecord::kHeaderSize, out.size() - body);
  }
  return out.size();
}

std::uint64_t OrderingSink::randomKeyOf(std::uint64_t number) const {
  return Random(ordering_.seed).skipped(number).next();
}

bool OrderingSink::write(std::string_view bytes) {
  while (!bytes.empty()) {
    const KeyedRecord record = KeyedRecord::storedAt(bytes.data());
    bytes.remove_prefix(record.storedSize());
    const std::uint64_t number = records_++;
    switch (ordering_.kind) {
      case Order::Sort: sorter_.add(record); break;
      case Order::Shuffle: sorter_.add({{asKey(randomKeyOf(number)).data(), 8}, record.bytes}); break;
      case Order::Sample: addToSample(number, randomKeyOf(number), record.bytes); break;
    }
  }
  return true;
}

void OrderingSink::addToSample(std::uint64_t number, std::uint64_t key, std::string_view bytes) {
  const std::uint64_t bucket = key >> (64 - kBucketBits);
  if (bucket >= buckets_.size()) return;
  sorter_.add({{asKey(number).data(), 8}, bytes});
  ++buckets_[bucket];
  for (++inBuckets_; inBuckets_ - buckets_.back() >= ordering_.sampleSize; buckets_.pop_back())
    inBuckets_ -= buckets_.back();
}

/// The sample ends inside the last bucket, whose keys are drawn again. No two records have the same.
std::uint64_t OrderingSink::findLastKeyOfSample(std::uint64_t records) const {
  if (records <= ordering_.sampleSize) return UINT64_MAX;
  std::vector<std::uint64_t> keys;
  for (std::uint64_t number = 0; number < records; ++number) {
    if (const std::uint64_t key = randomKeyOf(number); key >> (64 - kBucketBits) == buckets_.size() - 1)
      keys.push_back(key);
  }
  std::ranges::sort(keys);
  return keys.at(ordering_.sampleSize - (inBuckets_ - buckets_.back()) - 1);
}

void OrderingSink::commit(const Tally& total) {
  constexpr std::size_t kWriteSize = std::size_t{256} << 10;
  const bool isSample = ordering_.kind == Order::Sample;
  const std::uint64_t lastKey = isSample ? findLastKeyOfSample(records_) : 0;
  const std::string_view separator = file_->writer().separator();
  Tally written = total;
  written.written = 0;
  Buffer block;
  const auto flush = [&] {
    if (block.size() == 0) return;
    file_->pack(block);
    file_->write(view(block));
    block.clear();
  };
  sorter_.drain([&](KeyedRecord record) {
    if (isSample && randomKeyOf(bigEndian(record.key)) > lastKey) return;
    if (block.size() > 0 && !separator.empty()) append(block, separator);
    append(block, record.bytes);
    ++written.written;
    if (block.size() >= kWriteSize) flush();
  });
  flush();
  file_->commit(written);
}

}  // namespace sudoku
