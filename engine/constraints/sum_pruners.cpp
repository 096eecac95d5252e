#include "engine/constraints/sum_pruners.hpp"

#include <algorithm>
#include <bit>

#include "engine/constraints/combinations.hpp"
#include "engine/constraints/search_state.hpp"
#include "engine/core/unroll.hpp"

// These run millions of times on a handful of cells, so they are written to have few branches to mispredict.
namespace sudoku {
namespace {

/// Eight sets of digits at once; every CPU has vectors of this size.
using Lanes = std::uint16_t __attribute__((vector_size(16)));

Lanes whereEmpty(Lanes sets) { return std::bit_cast<Lanes>(sets == 0); }
Lanes withoutLowest(Lanes sets) { return sets & (sets - 1); }

DigitSet unionOf(Lanes sets) {
  const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(sets);
  std::uint64_t bits = halves[0] | halves[1];
  bits |= bits >> 32;
  return DigitSet::fromBits((bits | bits >> 16) & DigitSet::all().bits());
}

/// `kSize` cells that all differ, as in a cage. Each lane tries one combination of digits, with a
/// round of naked and hidden singles inside it, which for so few cells is nearly exact.
template <std::size_t kSize>
class CombinationPruner final : public Pruner {
 public:
  CombinationPruner(CellSet cells, std::span<const DigitSet> combinations, const Constraints& constraints)
      : scope_(cells) {
    std::copy(cells.begin(), CellSet::end(), cells_.begin());
    for (std::size_t i = 0; i < kSize; ++i) filters_[i] = {CellSet::all(), constraints.peers(cells_[i])};
    for (std::size_t i = 0; i < combinations.size(); ++i)
      combinations_[i / 8][i % 8] = combinations[i].bits();
    vectors_ = combinations.size() > 8 ? 2 : 1;
  }

  CellSet scope() const override { return scope_; }

  bool prune(SearchState& state) const override {
    std::array<Lanes, kSize> supported{};
    Lanes avoidable{};
    for (const Lanes combinations : std::span(combinations_).first(vectors_))
      tryCombinations(combinations, state, supported, avoidable);

    std::array<DigitSet, kSize> left;
    DigitSet undecided;
    bool changes = false;
    SUDOKU_UNROLL(9)
    for (std::size_t i = 0; i < kSize; ++i) {
      left[i] = unionOf(supported[i]);
      changes |= left[i] != state[cells_[i]];
      undecided |= left[i].hasSeveral() ? left[i] : DigitSet();
    }
    for (std::size_t i = 0; changes && i < kSize; ++i) {
      if (!state.keep(cells_[i], left[i])) return false;
    }

    // A digit of every combination leaves the cells that see all its places.
    for (const Digit digit : undecided - unionOf(avoidable)) {
      CellSet seeing = state.places(digit);
      SUDOKU_UNROLL(9)
      for (std::size_t i = 0; i < kSize; ++i) seeing &= filters_[i][left[i].contains(digit) ? 1 : 0];
      if (!state.remove(seeing, digit)) return false;
    }
    return true;
  }

 private:
  void tryCombinations(Lanes combinations, const SearchState& state, std::array<Lanes, kSize>& supported,
                       Lanes& avoidable) const {
    std::array<Lanes, kSize> digits;
    std::array<Lanes, kSize> single;
    Lanes once{};
    Lanes twice{};
    Lanes singles{};
    Lanes faults{};
    SUDOKU_UNROLL(9)
    for (std::size_t i = 0; i < kSize; ++i) {
      digits[i] = combinations & state[cells_[i]].bits();
      single[i] = digits[i] & whereEmpty(withoutLowest(digits[i]));
      faults |= singles & single[i];
      singles |= single[i];
      twice |= once & digits[i];
      once |= digits[i];
    }
    faults |= once ^ combinations;
    SUDOKU_UNROLL(9)
    for (std::size_t i = 0; i < kSize; ++i) {
      const Lanes hidden = digits[i] & ~twice;
      digits[i] = hidden | (whereEmpty(hidden) & ((digits[i] & ~singles) | single[i]));
      faults |= whereEmpty(digits[i]) | withoutLowest(hidden);
    }
    const Lanes possible = whereEmpty(faults);
    SUDOKU_UNROLL(9)
    for (std::size_t i = 0; i < kSize; ++i) supported[i] |= digits[i] & possible;
    avoidable |= ~combinations & possible;
  }

  CellSet scope_;
  std::array<Lanes, 2> combinations_{};
  std::size_t vectors_;
  std::array<Cell, kSize> cells_;
  /// All cells, and the peers of each of ours: an index picks one without a branch.
  std::array<std::array<CellSet, 2>, kSize> filters_;
};

/// Any other sum. A subtracted digit d counts as 10 - d, so that all terms are added.
class BoundsPruner final : public Pruner {
 public:
  /// The cells of each group differ, and are all added or all subtracted.
  BoundsPruner(const Sum& sum, std::span<const CellSet> groups)
      : scope_(sum.added | sum.subtracted), total_(sum.total + 10 * sum.subtracted.size()) {
    for (std::size_t group = 0; group < groups.size(); ++group) {
      for (const Cell cell : groups[group])
        terms_.push_back({cell, sum.subtracted.contains(cell), cell == groups[group].first(),
                          static_cast<std::uint8_t>(group)});
    }
  }

  CellSet scope() const override { return scope_; }

  bool prune(SearchState& state) const override {
    // What the terms can make, each for itself and without repeats in a group.
    int least = 0;
    int leastDistinct = 0;
    int mostDistinct = 0;
    std::array<Extreme, Sum::kMostTerms> lows;
    std::array<Extreme, Sum::kMostTerms> highs;
    Extreme low{};
    Extreme high{};
    int widest = 0;
    unsigned open = 0;
    for (const Term& term : terms_) {
      const DigitSet values = valuesOf(term, state);
      least += values.lowest();
      widest = std::max(widest, values.highest() - values.lowest());
      open |= (values.hasSeveral() ? 1U : 0U) << (&term - terms_.data());
      leastDistinct += low.take(values.lowest(), term.startsGroup);
      mostDistinct += 10 - high.take(10 - values.highest(), term.startsGroup);
      lows[term.group] = low;
      highs[term.group] = high;
    }
    const int up = total_ - leastDistinct;
    const int down = mostDistinct - total_;
    if (up < 0 || down < 0) return false;

    const unsigned afterTwo = open & (open - 1) & ((open & (open - 1)) - 1);
    if ((afterTwo & (afterTwo - 1)) == 0 && (open & (open - 1)) != 0)
      return pruneFew(state, open, total_ - least);
    if (widest <= std::min(up, down)) return true;
    return std::ranges::all_of(terms_, [&](const Term& term) {
      const DigitSet values = valuesOf(term, state);
      return keep(term,
                  DigitSet::between(10 - highs[term.group].shareOf(10 - values.highest()) - down,
                                    lows[term.group].shareOf(values.lowest()) + up),
                  state);
    });
  }

 private:
  struct Term {
    Cell cell;
    bool isSubtracted;
    bool startsGroup;
    std::uint8_t group;
  };

  /// Each set as it is, and with every d turned into 10 - d.
  static constexpr auto kMirrors = [] {
    std::array<std::array<DigitSet, DigitSet::kCount>, 2> mirrors{};
    for (unsigned bits = 0; bits < DigitSet::kCount; ++bits) {
      mirrors[0][bits] = DigitSet::fromBits(bits);
      for (const Digit digit : mirrors[0][bits])
        mirrors[1][bits] |= DigitSet::of(static_cast<Digit>(10 - digit));
    }
    return mirrors;
  }();

  static DigitSet valuesOf(const Term& term, const SearchState& state) {
    return kMirrors[term.isSubtracted ? 1 : 0][state[term.cell].bits()];
  }
  static bool keep(const Term& term, DigitSet values, SearchState& state) {
    return state.keep(term.cell, kMirrors[term.isSubtracted ? 1 : 0][values.bits()]);
  }

  /// The least values that the terms of one group can take without a repeat.
  struct Extreme {
    unsigned taken;
    /// How much more they make than if they might repeat.
    int surplus;

    /// Takes the first value from `start` upwards that is still free.
    int take(int start, bool startsGroup) {
      taken = startsGroup ? 0 : taken;
      const int value = std::countr_zero(~taken & ~0U << start);
      taken |= 1U << value;
      surplus = (startsGroup ? 0 : surplus) + value - start;
      return value;
    }

    /// The most by which their sum falls without a term that starts at `start`.
    int shareOf(int start) const { return std::min(start + surplus, 31 - std::countl_zero(taken)); }
  };

  /// The values that make `sum` with one of `values`.
  static DigitSet partnersOf(DigitSet values, int sum) {
    return DigitSet::fromBits((std::uint64_t{kMirrors[1][values.bits()].bits()} << (sum + 10)) >> 20 &
                              DigitSet::all().bits());
  }

  /// Exact, for two or three open terms. `excess` is how far the total lies above the sum of the lowest
  /// values.
  bool pruneFew(SearchState& state, unsigned open, int excess) const {
    const Term& a = terms_[std::countr_zero(open)];
    const Term& b = terms_[std::countr_zero(open &= open - 1)];
    const DigitSet inA = valuesOf(a, state);
    const DigitSet inB = valuesOf(b, state);
    const auto halfOf = [&](int sum) {
      return a.group == b.group && sum % 2 == 0 ? DigitSet::between(sum / 2, sum / 2) : DigitSet();
    };
    int sum = excess + inA.lowest() + inB.lowest();
    open &= open - 1;
    if (open == 0) {
      const DigitSet forA = (inA & partnersOf(inB, sum)) - halfOf(sum);
      return keep(a, forA, state) && keep(b, partnersOf(forA, sum), state);
    }

    const Term& c = terms_[std::countr_zero(open)];
    const DigitSet inC = valuesOf(c, state);
    sum += inC.lowest();
    std::array<DigitSet, 3> supported;
    for (const Digit value : inC) {
      const DigitSet own = DigitSet::of(value);
      const DigitSet forA = ((a.group == c.group ? inA - own : inA) &
                             partnersOf(b.group == c.group ? inB - own : inB, sum - value)) -
                            halfOf(sum - value);
      supported[0] |= forA;
      supported[1] |= partnersOf(forA, sum - value);
      supported[2] |= forA.empty() ? DigitSet() : own;
    }
    return keep(a, supported[0], state) && keep(b, supported[1], state) && keep(c, supported[2], state);
  }

  CellSet scope_;
  std::vector<Term> terms_;
  int total_;
};

class Contradiction final : public Pruner {
 public:
  CellSet scope() const override { return CellSet::all(); }
  bool prune(SearchState& /*state*/) const override { return false; }
};

/// Splits `cells` into groups that differ, greedily, the largest first.
void addGroups(CellSet cells, const Constraints& constraints, std::vector<CellSet>& groups) {
  while (!cells.empty()) {
    CellSet best;
    int largest = 0;
    for (const Cell start : cells) {
      CellSet group{start};
      int size = 1;
      for (CellSet rest = cells & constraints.peers(start); !rest.empty();
           rest &= constraints.peers(rest.first()), ++size)
        group.insert(rest.first());
      if (size > largest) best = group;
      largest = std::max(largest, size);
      if (best == cells) break;
    }
    groups.push_back(best);
    cells -= best;
  }
}

template <std::size_t kSize = 9>
std::unique_ptr<Pruner> makeOfSize(CellSet cells, std::span<const DigitSet> combinations,
                                   const Constraints& constraints) {
  if constexpr (kSize == 0) {
    // Ten cells cannot all differ, and no cells cannot make a total.
    return std::make_unique<Contradiction>();
  } else {
    if (cells.size() != kSize) return makeOfSize<kSize - 1>(cells, combinations, constraints);
    return std::make_unique<CombinationPruner<kSize>>(cells, combinations, constraints);
  }
}

}  // namespace

std::unique_ptr<Pruner> makeCombinationPruner(CellSet cells, std::span<const DigitSet> combinations,
                                              const Constraints& constraints) {
  return makeOfSize(cells, combinations, constraints);
}

std::unique_ptr<Pruner> makeSumPruner(const Sum& sum, const Constraints& constraints) {
  std::vector<CellSet> groups;
  addGroups(sum.added, constraints, groups);
  addGroups(sum.subtracted, constraints, groups);
  if (groups.size() <= 1)
    return makeOfSize(sum.added, combinationsOf(sum.added.size(), sum.total), constraints);
  return std::make_unique<BoundsPruner>(sum, groups);
}

}  // namespace sudoku
