#pragma once

#include <functional>
#include <vector>

#include "pipeline/files/bytes/scratch_file.hpp"
#include "pipeline/support/buffer.hpp"

namespace sudoku {

/// The bytes of one record, and the key by which it is ordered.
struct KeyedRecord {
  std::string_view key;
  std::string_view bytes;

  /// Two sizes of four bytes, the key, and the bytes.
  static constexpr std::size_t kHeaderSize = 8;
  std::size_t storedSize() const { return kHeaderSize + key.size() + bytes.size(); }
  static void writeHeader(char* at, std::size_t keySize, std::size_t size);
  static KeyedRecord storedAt(const char* at);
  void appendTo(Buffer& out) const;
};

/// Sorts any number of records by their keys, and keeps the order of equal ones. Beyond `memory` bytes, it
/// writes sorted runs to a scratch file and merges them.
class Sorter {
 public:
  using Take = std::function<void(KeyedRecord)>;

  explicit Sorter(std::size_t memory) : memory_(memory) {}

  void add(KeyedRecord record);
  /// Gives all records in order, and may be called only once. A record lasts until the next call of `take`.
  void drain(const Take& take);

 private:
  /// Most keys differ in their first 16 bytes, which saves looking at the records.
  struct Entry {
    Entry(std::string_view key, std::size_t where);

    std::uint64_t high = 0;
    std::uint64_t low = 0;
    /// In `stored_`, or the number of a run.
    std::uint32_t place;
    bool hasLongKey;
  };
  struct Run {
    std::uint64_t next;
    std::uint64_t end;
  };

  template <class RecordAt>
  static bool isBefore(const Entry& one, const Entry& other, RecordAt recordAt);
  void drainMemory(const Take& take);
  /// Appends the records that `fill` gives to the scratch file.
  Run writeRun(const std::function<void(const Take&)>& fill);
  void merge(std::span<const Run> runs, const Take& take) const;

  std::size_t memory_;
  Buffer stored_;
  std::vector<Entry> entries_;
  ScratchFile scratch_{"the records to be ordered"};
  std::vector<Run> runs_;
};

}  // namespace sudoku
