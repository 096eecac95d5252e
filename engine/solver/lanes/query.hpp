#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/core/candidates.hpp"
#include "engine/core/grid_list.hpp"
#include "engine/solver/lanes/bit_position.hpp"
#include "sudoku/solve.hpp"

namespace sudoku {

/// No kernel runs more queries at once.
inline constexpr int kMaxLanes = 512;

/// A part of a search that is still to be done: for each cell, a bit for each digit that it may hold.
using Branch = std::vector<std::uint16_t>;

/// The candidates that occur in some solutions of a 9x9 puzzle.
struct CandidateTally {
  Candidates once{};
  /// In at least two of them.
  Candidates twice{};

  [[gnu::always_inline]] void add(const Candidates& solution) {
    twice.addCommon(once, solution);
    once.add(solution);
  }
};

/// That a digit stands in a cell, or elsewhere. It overrides the cell's candidates.
struct Assumption {
  /// The last two say the same as `Elsewhere`, and spare the bit lanes a branch. They are for a client that
  /// knows that the digit has no other place in the cell's triad of that row, or column.
  enum class Place : std::uint8_t { Here, Elsewhere, InOtherRow, InOtherColumn };

  std::uint8_t cell = 0;
  /// Blank if nothing is assumed.
  Digit digit = kBlank;
  Place place = Place::Here;
};

/// One search, of a puzzle of any shape. All that it points to must last until its answer.
struct Query {
  /// Where to start: one of the two, with a value for each cell.
  const Digit* givens = nullptr;
  const std::uint16_t* candidates = nullptr;
  /// The givens again, from a client that keeps this form of them up to date.
  const BitPosition* position = nullptr;
  /// Its cell must not be given.
  Assumption assumption = {};
  /// Out of patience, the lanes give up, where they would hand the query to the fallback solver.
  bool isOnlyForLanes = false;
  std::uint32_t limit = 1;
  /// If set, it gives up after this many guesses without a new solution. Otherwise see `Searcher::limits`.
  std::uint64_t mostGuesses = kNoLimit;
  /// If set, a guess takes the first candidate from this grid's digit upwards. The bit lanes ignore it.
  const Digit* guide = nullptr;
  /// Random bits, with which guesses vary, so that similar queries find different solutions.
  std::uint64_t variety = 0;
  /// Gets as many solutions as it has room for.
  std::span<Digit> solutions = {};
  /// If set, it is empty and gets every solution.
  CandidateTally* tally = nullptr;
  /// If set, and the limit is reached, the branches that are left are added to it, the largest first.
  std::vector<Branch>* open = nullptr;

  ShapedCandidates start(Shape shape) const {
    ShapedCandidates all = givens != nullptr ? ShapedCandidates::of({shape, givens}) : ShapedCandidates{};
    if (givens == nullptr) std::copy_n(candidates, shape.cellCount(), all.bits.begin());
    assumeIn(all, shape);
    return all;
  }
  void assumeIn(ShapedCandidates& all, Shape shape) const {
    if (assumption.digit == kBlank) return;
    const std::uint16_t digit = ShapedCandidates::only(assumption.digit);
    all.bits[assumption.cell] =
        assumption.place == Assumption::Place::Here ? digit : ShapedCandidates::allOf(shape) ^ digit;
  }
};

/// Keeps the lanes busy. An answer depends on its query alone: not on the other lanes, nor on the kernel.
class Client {
 public:
  /// Fills in a query for an idle lane. A lane is asked again right after its answer. The search ends when
  /// every lane is idle and this returns false.
  virtual bool ask(std::size_t lane, Query& query) = 0;
  virtual void answer(std::size_t lane, const SearchResult& result) = 0;

 protected:
  ~Client() = default;
};

}  // namespace sudoku
