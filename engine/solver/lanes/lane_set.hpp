#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace sudoku {

/// A set of lanes, out of `kCount`.
template <int kCount>
struct LaneSet {
  static constexpr std::size_t kWords = (kCount + 63) / 64;

  std::array<std::uint64_t, kWords> words = {};

  bool contains(std::size_t lane) const { return (words[lane / 64] >> lane % 64 & 1) != 0; }
  void insert(std::size_t lane) { words[lane / 64] |= std::uint64_t{1} << lane % 64; }
  void erase(std::size_t lane) { words[lane / 64] &= ~(std::uint64_t{1} << lane % 64); }

  [[gnu::always_inline]] int size() const {
    int size = 0;
    for (const std::uint64_t word : words) size += std::popcount(word);
    return size;
  }

  /// The lowest lane that is not in the set; `kCount` if there is none.
  [[gnu::always_inline]] std::size_t firstMissing() const {
    for (std::size_t word = 0; word < kWords; ++word) {
      if (~words[word] != 0) return 64 * word + std::countr_one(words[word]);
    }
    return kCount;
  }

  [[gnu::always_inline]] LaneSet operator|(LaneSet other) const {
    for (std::size_t word = 0; word < kWords; ++word) other.words[word] |= words[word];
    return other;
  }
  [[gnu::always_inline]] LaneSet operator&(LaneSet other) const {
    for (std::size_t word = 0; word < kWords; ++word) other.words[word] &= words[word];
    return other;
  }
  [[gnu::always_inline]] LaneSet without(LaneSet other) const {
    for (std::size_t word = 0; word < kWords; ++word) other.words[word] = words[word] & ~other.words[word];
    return other;
  }

  /// Those of its lanes that pass the test, found without a branch.
  template <class Test>
  [[gnu::always_inline]] LaneSet where(Test test) const {
    LaneSet passed;
    for (std::size_t word = 0; word < kWords; ++word) {
      std::uint64_t some = 0;
      for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) {
        const auto bit = static_cast<unsigned>(std::countr_zero(rest));
        some |= std::uint64_t{test(64 * word + bit)} << bit;
      }
      passed.words[word] = some;
    }
    return passed;
  }

  /// Visits the lanes that it held at the call.
  template <class Visit>
  [[gnu::always_inline]] void forEach(Visit visit) const {
    const std::array<std::uint64_t, kWords> all = words;
    for (std::size_t word = 0; word < kWords; ++word) {
      for (std::uint64_t rest = all[word]; rest != 0; rest &= rest - 1)
        visit(64 * word + static_cast<unsigned>(std::countr_zero(rest)));
    }
  }
};

/// The lanes that need attention after a sweep. A lane is in at most one set, and the others go on deducing.
template <int kCount>
struct SweepOutcome {
  LaneSet<kCount> failed;
  LaneSet<kCount> solved;
  LaneSet<kCount> stalled;
};

}  // namespace sudoku
