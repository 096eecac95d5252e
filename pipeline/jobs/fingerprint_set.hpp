#pragma once

#include <array>
#include <vector>

#include "pipeline/jobs/fingerprint.hpp"

namespace sudoku {

/// A set that takes 19 to 29 bytes for each fingerprint, also while it grows: it is many small tables, and
/// only one of them is ever being copied. A general hash set would need its old and its new table at once.
class FingerprintSet {
 public:
  /// Returns whether it was new.
  bool insert(Fingerprint print) {
    // Zero marks an empty slot.
    print.low |= 1;
    Table& table = tables_[tableOf(print)];
    if (20 * (table.count + 1) > 17 * table.slots.size()) grow(table);
    Fingerprint& slot = find(table.slots, print);
    if (slot.low != 0) return false;
    slot = print;
    ++table.count;
    return true;
  }

  bool contains(Fingerprint print) const {
    print.low |= 1;
    const std::vector<Fingerprint>& slots = tables_[tableOf(print)].slots;
    return !slots.empty() && find(slots, print).low != 0;
  }

  /// Starts to load what `insert` will look at.
  void prefetch(Fingerprint print) const {
    const std::vector<Fingerprint>& slots = tables_[tableOf(print)].slots;
    __builtin_prefetch(slots.data() + homeOf(print, slots.size()));
  }

 private:
  struct Table {
    std::vector<Fingerprint> slots;
    std::size_t count = 0;
  };

  static constexpr int kTableBits = 10;

  static std::size_t tableOf(Fingerprint print) { return print.low >> (64 - kTableBits); }
  static std::size_t homeOf(Fingerprint print, std::size_t size) { return (print.high >> 32) * size >> 32; }

  template <class Slots>
  static auto find(Slots& slots, Fingerprint print) -> decltype(slots[0]) {
    std::size_t at = homeOf(print, slots.size());
    while (slots[at].low != 0 && slots[at] != print) at = at + 1 == slots.size() ? 0 : at + 1;
    return slots[at];
  }

  static void grow(Table& table) {
    std::vector<Fingerprint> slots(table.slots.size() * 3 / 2 + 4);
    for (const Fingerprint print : table.slots) {
      if (print.low != 0) find(slots, print) = print;
    }
    table.slots = std::move(slots);
  }

  std::array<Table, std::size_t{1} << kTableBits> tables_;
};

}  // namespace sudoku
