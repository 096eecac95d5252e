#include "engine/generator/grids/shaped_grids.hpp"

#include <bit>
#include <numeric>
#include <stdexcept>

#include "engine/constraints/faults.hpp"
#include "engine/core/choices.hpp"
#include "engine/core/once.hpp"
#include "engine/solver/enumeration.hpp"

namespace sudoku {
namespace {

GridList enumerateReduced(Shape shape) {
  ShapedGrid start{shape};
  std::iota(start.digits.begin(), start.digits.begin() + shape.side(), Digit{1});
  GridList grids(shape);
  Searcher searcher{.shape = shape};
  Enumeration(start, kNoLimit).visitAll(searcher, [&](GridView grid) { grids.add(grid); });
  return grids;
}

}  // namespace

const GridList& listReducedGrids(Shape shape) {
  // Each lambda has a list of its own.
  if (shape.side() == 4) return makeOnce([&] { return enumerateReduced(shape); });
  if (shape.boxHeight() == 2) return makeOnce([&] { return enumerateReduced(shape); });
  return makeOnce([&] { return enumerateReduced(shape); });
}

Openings::Openings(Shape shape, std::optional<Digit> firstDigit, bool isWide)
    : shape_(shape), firstDigit_(firstDigit) {
  constexpr std::uint64_t kMostCount = std::uint64_t{1} << 60;
  const int side = shape.side();
  if (firstDigit > side) throw std::invalid_argument("the first digit is too high for " + shape.name());
  const auto addHouse = [&](int kind, int known) {
    for (int place = known; place < side; ++place) {
      const int options = side - place;
      choices_.push_back({cellInHouse(shape, kind, 0, place), options, count_ <= kMostCount / options});
      if (choices_.back().isNumbered) count_ *= options;
    }
  };
  addHouse(0, firstDigit ? 1 : 0);
  if (!isWide) return;
  addHouse(2, shape.boxWidth());
  addHouse(1, shape.boxHeight());
}

ShapedGrid Openings::make(std::uint64_t number, Random random) const {
  ShapedGrid grid{shape_};
  grid.digits[0] = firstDigit_.value_or(kBlank);
  const int side = shape_.side();
  for (const auto [cell, options, isNumbered] : choices_) {
    const int kind = cell < side ? 0 : cell < side * shape_.boxHeight() ? 2 : 1;
    unsigned unused = ShapedCandidates::allOf(shape_);
    for (int place = 0; place < side - options; ++place)
      unused ^= ShapedCandidates::only(grid.digits[cellInHouse(shape_, kind, 0, place)]);
    for (int skip = isNumbered ? takeChoice(number, options) : random.below(options); skip > 0; --skip)
      unused &= unused - 1;
    grid.digits[cell] = static_cast<Digit>(std::countr_zero(unused) + 1);
  }
  return grid;
}

void Openings::rename(GridView reduced, std::uint64_t number, Digit* grid) const {
  const ShapedGrid row = make(number, Random(0));
  for (const Digit digit : reduced) *grid++ = row.digits[digit - 1];
}

ShapedGrids::ShapedGrids(Shape shape, std::uint64_t seed, std::optional<Digit> firstDigit)
    : shape_(shape),
      random_(seed),
      reduced_(shape.side() <= 6 ? &listReducedGrids(shape) : nullptr),
      openings_(shape, firstDigit, reduced_ == nullptr),
      order_(count(), random_) {}

GridList ShapedGrids::make(std::span<const std::uint64_t> indexes, Searcher& searcher) const {
  GridList grids(shape_, indexes.size());
  if (reduced_ != nullptr) {
    for (std::size_t i = 0; i < indexes.size(); ++i) {
      const std::uint64_t number = order_(indexes[i]);
      openings_.rename((*reduced_)[number % reduced_->size()], number / reduced_->size(), grids.at(i));
    }
    return grids;
  }

  GridList openings(shape_, indexes.size());
  GridList guides(shape_, indexes.size());
  std::vector<Query> queries;
  for (std::size_t i = 0; i < indexes.size(); ++i) {
    const std::uint64_t number = order_(indexes[i]);
    Random random = random_.fork(number);
    openings.set(i, openings_.make(number, random.fork(0)));
    for (Digit& digit : std::span(guides.at(i), shape_.cellCount()))
      digit = static_cast<Digit>(random.between(1, shape_.side()));
    queries.push_back({.givens = openings.at(i),
                       .guide = guides.at(i),
                       .solutions = std::span(grids.at(i), shape_.cellCount())});
  }
  if (std::ranges::count(searcher.answerEach(queries), 0, &SearchResult::count) != 0)
    throw std::runtime_error("gave up on a complete grid; raise the limit on guesses");
  return grids;
}

}  // namespace sudoku
