#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/core/digit_set.hpp"

// The ways to fill a band, given which digits each of its columns holds. Digits count from 0 here.
namespace sudoku {

/// A number from 0 to 8 for each digit.
using DigitMap = std::array<std::uint8_t, 9>;

/// One of the 280 ways to split the digits into three unordered lines. The first is 012|345|678.
using Split = std::uint16_t;
inline constexpr int kSplits = 280;

/// The columns of a band's three boxes.
using BandColumns = std::array<Split, 3>;

/// The row of each digit in each of a band's boxes.
using BandFilling = std::array<DigitMap, 3>;

/// Beside a box that has the first split as its lines, the line of each digit in the two other boxes.
using Continuation = std::array<DigitMap, 2>;
inline constexpr int kContinuations = 56;

class Bands {
 public:
  /// Bands that differ only in the names of the digits and the order of the boxes. There are 44.
  struct Class {
    /// Of its model. The first box has the first split.
    BandColumns columns;
    /// Those that differ only in the order of the rows count once.
    std::vector<BandFilling> fillings;
  };

  /// What the digits and the boxes of its class's model have become in a band.
  struct Likeness {
    DigitMap digits;
    std::array<std::uint8_t, 3> boxes;
    std::uint8_t classIndex;
  };

  /// Two boxes can lie to each other in five ways, so any band is a renamed copy of one of these few.
  static constexpr std::size_t kKinds = std::size_t{5} * kSplits;

  /// The columns of a band.
  struct Band {
    Split first;
    std::uint16_t kind;
    std::uint16_t copy;
  };

  Bands();

  const std::vector<Class>& classes() const { return classes_; }
  std::size_t classOf(std::size_t kind) const { return kinds_[kind].classIndex; }
  /// For each split of the first box.
  std::size_t copiesOf(std::size_t kind) const { return pairings_[kind / kSplits].copies.size(); }

  Band identify(BandColumns columns) const;
  Likeness likenessOf(Band band) const;
  std::uint32_t fillingCount(BandColumns columns) const {
    const auto& seen = seenFrom_[columns[0]];
    return fillingCounts_[seen[columns[1]]][seen[columns[2]]];
  }

  /// The second half are the first with their two boxes swapped.
  const std::array<Continuation, kContinuations>& continuations() const { return continuations_; }

  /// The digits, line after line. It renames the first split into this one.
  const DigitMap& digitsOf(Split split) const { return digits_[split]; }
  Split splitOf(const DigitMap& lines) const;
  Split rename(Split split, const DigitMap& names) const;

 private:
  static constexpr std::size_t kTriples = 84;

  /// One way for a second box to lie to the first split. All its renamings keep the first split.
  struct Pairing {
    Split second;
    /// One for each other second box that lies so.
    std::vector<DigitMap> copies;
    /// All that keep the second box too.
    std::vector<DigitMap> symmetries;
  };

  /// Which copy of which pairing a second box is, and the renaming that undoes that.
  struct Copy {
    std::uint16_t pairing;
    std::uint16_t number;
    DigitMap undo;
  };

  template <class Value>
  using PerSplit = std::array<Value, kSplits>;

  DigitMap linesOf(Split split) const;
  PerSplit<Split> renameAll(const DigitMap& names) const;
  void listSplits();
  void listContinuations();
  void findPairings();
  void findClasses();
  std::vector<BandFilling> findFillings(BandColumns columns) const;

  PerSplit<DigitMap> digits_{};
  PerSplit<DigitMap> places_{};
  /// Each set of three digits has a number, and two of those name a split.
  std::vector<DigitSet> triples_;
  std::array<std::uint8_t, DigitSet::kCount> tripleNumbers_{};
  std::array<std::array<Split, kTriples>, kTriples> splits_{};
  PerSplit<std::array<std::uint8_t, 2>> triplesOf_{};
  std::array<Continuation, kContinuations> continuations_{};

  std::vector<Pairing> pairings_;
  PerSplit<Copy> copies_{};
  std::vector<Class> classes_;
  std::array<Likeness, kKinds> kinds_{};
  /// What each split becomes when another is renamed into the first.
  PerSplit<PerSplit<Split>> seenFrom_;
  PerSplit<PerSplit<std::uint16_t>> fillingCounts_;
};

}  // namespace sudoku
