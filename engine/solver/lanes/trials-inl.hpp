// Tries 256 candidates of one position at once. Each candidate has a bit for each trial, so following the
// singles of all trials takes a few logical operations for each member of each group.

#include <hwy/highway.h>

#include <cstring>

#include "engine/core/unroll.hpp"
#include "engine/solver/lanes/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

class TrialBoard {
 public:
  /// Trial i assumes candidate `first + i`.
  TrialBoard(const Trials& trials, std::size_t first) : trials_(trials), first_(first) {
    for (std::size_t i = 0; i < trials.candidates; ++i) state_[i] = {~Bits{}, Bits{}};
    for (std::size_t i = first; i < std::min(trials.candidates, first + BitBlock::kBits); ++i)
      state_[i].isTrue[i % BitBlock::kBits / 64] = std::uint64_t{1} << i % 64;
  }

  void followSingles() {
    do {
      changed_ = Bits{};
      sweep<2>(trials_.members);
      changed_ &= ~failed_;
    } while ((changed_[0] | changed_[1] | changed_[2] | changed_[3]) != 0);
  }

  void writeTo(BitRows& rows) const {
    std::memcpy(rows.data() + trials_.candidates * rows.stride() + first_ / BitBlock::kBits, &failed_,
                sizeof failed_);
    const std::size_t count = std::min(trials_.candidates - first_, BitBlock::kBits);
    for (std::size_t word = 0; word < 4 * rows.stride(); ++word) {
      std::array<Bits, 64> square;
      for (std::size_t i = 0; i < 64; ++i)
        square[i] = 64 * word + i < trials_.candidates ? ~state_[64 * word + i].isOpen | failed_ : Bits{};
      transpose<32>(square, 0x0000'0000'ffff'ffff);
      for (std::size_t trial = 0; trial < count; ++trial)
        rows.data()[(first_ + trial) * rows.stride() + word / 4].words[word % 4] =
            square[trial % 64][trial / 64];
    }
  }

 private:
  using Bits = std::uint64_t __attribute__((vector_size(32)));

  struct State {
    /// Not yet false.
    Bits isOpen;
    Bits isTrue;
  };

  template <int kSize>
  HWY_INLINE void sweep(const std::uint16_t* members) {
    Bits changed = changed_;
    Bits failed = failed_;
    for (std::size_t left = trials_.groupsOfSize[kSize]; left > 0; --left, members += kSize) {
      Bits someOpen{};
      Bits severalOpen{};
      Bits someTrue{};
      SUDOKU_UNROLL(9)
      for (int i = 0; i < kSize; ++i) {
        const State& member = state_[members[i]];
        severalOpen |= someOpen & member.isOpen;
        someOpen |= member.isOpen;
        failed |= someTrue & member.isTrue;
        someTrue |= member.isTrue;
      }
      failed |= ~someOpen;
      // A true member with rivals, or a lone one that is not yet true.
      changed |= ~(someTrue ^ severalOpen);
      SUDOKU_UNROLL(9)
      for (int i = 0; i < kSize; ++i) {
        State& member = state_[members[i]];
        member.isTrue |= member.isOpen & ~severalOpen;
        member.isOpen &= member.isTrue | ~someTrue;
      }
    }
    changed_ = changed;
    failed_ = failed;
    if constexpr (kSize < 9) sweep<kSize + 1>(members);
  }

  /// Four squares of 64 by 64 bits, side by side.
  template <std::size_t kHalf>
  static HWY_INLINE void transpose(std::array<Bits, 64>& rows, std::uint64_t lower) {
    for (std::size_t block = 0; block < 64; block += 2 * kHalf) {
      for (std::size_t i = block; i < block + kHalf; ++i) {
        const Bits swapped = (rows[i] >> kHalf ^ rows[i + kHalf]) & lower;
        rows[i] ^= swapped << kHalf;
        rows[i + kHalf] ^= swapped;
      }
    }
    if constexpr (kHalf > 1) transpose<kHalf / 2>(rows, lower ^ lower << kHalf / 2);
  }

  const Trials& trials_;
  std::size_t first_;
  Bits changed_{};
  Bits failed_{};
  std::array<State, std::size_t{9} * kCellCount> state_;
};

inline void tryAll(const Trials& trials, BitRows& rows) {
  for (std::size_t first = 0; first == 0 || first < trials.candidates; first += BitBlock::kBits) {
    TrialBoard board(trials, first);
    board.followSingles();
    board.writeTo(rows);
  }
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
