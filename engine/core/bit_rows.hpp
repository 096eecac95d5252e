#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

// Sets of small numbers, whose size is known only at run time.
namespace sudoku {

struct alignas(32) BitBlock {
  static constexpr std::size_t kBits = 256;

  std::array<std::uint64_t, 4> words;
};

/// A view of one set. Sets that meet in an operation have the same size.
class BitRow {
 public:
  BitRow(BitBlock* blocks, std::size_t count) : words_(blocks->words.data()), size_(4 * count) {}

  bool contains(std::size_t number) const { return (words_[number / 64] >> number % 64 & 1) != 0; }
  void insert(std::size_t number) const { words_[number / 64] |= std::uint64_t{1} << number % 64; }
  void erase(std::size_t number) const { words_[number / 64] &= ~(std::uint64_t{1} << number % 64); }
  void fill(bool isFull) const {
    forEachWord([&](std::size_t i) { words_[i] = isFull ? ~std::uint64_t{0} : 0; });
  }
  void assign(BitRow other) const {
    combine(other, [](std::uint64_t /*mine*/, std::uint64_t theirs) { return theirs; });
  }
  void unite(BitRow other) const {
    combine(other, [](std::uint64_t mine, std::uint64_t theirs) { return mine | theirs; });
  }
  void intersect(BitRow other) const {
    combine(other, [](std::uint64_t mine, std::uint64_t theirs) { return mine & theirs; });
  }

  bool meets(BitRow other) const {
    std::uint64_t shared = 0;
    forEachWord([&](std::size_t i) { shared |= words_[i] & other.words_[i]; });
    return shared != 0;
  }
  bool empty() const { return !meets(*this); }
  bool contains(BitRow other) const {
    std::uint64_t missing = 0;
    forEachWord([&](std::size_t i) { missing |= other.words_[i] & ~words_[i]; });
    return missing == 0;
  }

  int size() const {
    // By hand, because the oldest x86-64 has no instruction that counts bits. A byte holds the sum of up to
    // 31 words.
    std::uint64_t byteSums = 0;
    forEachWord([&](std::size_t i) {
      std::uint64_t word = words_[i] - (words_[i] >> 1 & 0x5555'5555'5555'5555);
      word = (word & 0x3333'3333'3333'3333) + (word >> 2 & 0x3333'3333'3333'3333);
      byteSums += (word + (word >> 4)) & 0x0f0f'0f0f'0f0f'0f0f;
    });
    return static_cast<int>(((byteSums + (byteSums >> 8)) & 0x00ff'00ff'00ff'00ff) * 0x0001'0001'0001'0001 >>
                            48);
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::uint64_t rest = words_[i]; rest != 0; rest &= rest - 1)
        visit(static_cast<std::uint16_t>(64 * i + std::countr_zero(rest)));
    }
  }

 private:
  template <class Visit>
  [[gnu::always_inline]] void forEachWord(Visit visit) const {
    std::size_t first = 0;
    do {
      for (std::size_t i = first; i < first + 4; ++i) visit(i);
      first += 4;
    } while (first < size_);
  }

  /// A block at a time, which the compiler turns into vector instructions.
  template <class Operation>
  [[gnu::always_inline]] void combine(BitRow other, Operation operation) const {
    std::size_t first = 0;
    do {
      std::array<std::uint64_t, 4> result;
      for (std::size_t i = 0; i < 4; ++i) result[i] = operation(words_[first + i], other.words_[first + i]);
      for (std::size_t i = 0; i < 4; ++i) words_[first + i] = result[i];
      first += 4;
    } while (first < size_);
  }

  std::uint64_t* words_;
  std::size_t size_;
};

/// Many such sets, in one block of memory.
class BitRows {
 public:
  /// What the rows hold is then undefined.
  void resize(std::size_t rows, std::size_t bits) {
    stride_ = std::max<std::size_t>((bits + BitBlock::kBits - 1) / BitBlock::kBits, 1);
    used_ = rows * stride_;
    if (blocks_.size() < used_) blocks_.resize(used_);
  }
  void reset(std::size_t rows, std::size_t bits) {
    resize(rows, bits);
    std::fill_n(blocks_.begin(), used_, BitBlock{});
  }

  BitRow operator[](std::size_t row) { return {&blocks_[row * stride_], stride_}; }
  std::size_t stride() const { return stride_; }
  BitBlock* data() { return blocks_.data(); }

 private:
  std::vector<BitBlock> blocks_;
  std::size_t stride_ = 1;
  std::size_t used_ = 0;
};

}  // namespace sudoku
