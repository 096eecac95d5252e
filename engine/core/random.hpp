#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <iterator>
#include <utility>

namespace sudoku {

/// The finaliser of SplitMix64 (Steele, Lea and Flood): a bijection that scatters every bit.
constexpr std::uint64_t scramble(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xbf58476d1ce4e5b9;
  value = (value ^ value >> 27) * 0x94d049bb133111eb;
  return value ^ value >> 31;
}

/// A random stream that is the same on every platform, which the standard distributions are not.
class Random {
 public:
  constexpr explicit Random(std::uint64_t seed) : state_(scramble(seed + kStep)) {}

  /// An independent stream for `key`. This one does not advance.
  constexpr Random fork(std::uint64_t key) const { return Random(state_ ^ scramble(key)); }

  /// This stream as it is after that many draws.
  constexpr Random skipped(std::uint64_t draws) const {
    Random later = *this;
    later.state_ += draws * kStep;
    return later;
  }

  constexpr std::uint64_t next() { return scramble(state_ += kStep); }

  /// From 0 to `bound` - 1, with a bias below `bound` / 2^48. `bound` is at most 2^16.
  constexpr int below(int bound) {
    return static_cast<int>((next() >> 16) * static_cast<std::uint64_t>(bound) >> 48);
  }
  constexpr int between(int least, int most) { return least + below(most - least + 1); }

  template <class Items>
  constexpr void shuffle(Items&& items) {
    for (auto size = static_cast<int>(std::size(items)); size > 1; --size) {
      std::swap(items[size - 1], items[below(size)]);
    }
  }

 private:
  static constexpr std::uint64_t kStep = 0x9e3779b97f4a7c15;

  std::uint64_t state_;
};

/// A seeded one-to-one map of the numbers below `size` onto themselves, without a table.
class IndexPermutation {
 public:
  constexpr IndexPermutation(std::uint64_t size, Random random)
      : size_(size), halfBits_(static_cast<int>(std::bit_width(size) + 1) / 2), key_(random.next()) {}

  /// A Feistel network permutes the enclosing power of four; walking its cycle leads back below `size`.
  constexpr std::uint64_t operator()(std::uint64_t index) const {
    const std::uint64_t mask = (std::uint64_t{1} << halfBits_) - 1;
    do {
      std::uint64_t left = index >> halfBits_;
      std::uint64_t right = index & mask;
      for (std::uint64_t round = 0; round < 4; ++round) {
        left = std::exchange(right, left ^ (scramble(key_ + (round << 32) + right) & mask));
      }
      index = left << halfBits_ | right;
    } while (index >= size_);
    return index;
  }

 private:
  std::uint64_t size_;
  int halfBits_;
  std::uint64_t key_;
};

/// The same for pairs of numbers, each below a size of its own, so together there may be more than 2^64.
class PairPermutation {
 public:
  using Pair = std::array<std::uint64_t, 2>;

  constexpr PairPermutation(Pair sizes, Random random) : sizes_(sizes) {
    for (std::uint64_t& key : keys_) key = random.next();
  }

  /// In turn, each number moves round its range by a hash of the other.
  constexpr Pair operator()(Pair pair) const {
    __extension__ using Wide = unsigned __int128;
    for (std::size_t round = 0; round < keys_.size(); ++round) {
      const std::size_t side = round % 2;
      pair[side] +=
          static_cast<std::uint64_t>(Wide{scramble(keys_[round] + pair[1 - side])} * sizes_[side] >> 64);
      pair[side] = std::min(pair[side], pair[side] - sizes_[side]);
    }
    return pair;
  }

 private:
  Pair sizes_;
  std::array<std::uint64_t, 6> keys_{};
};

}  // namespace sudoku
