#include "engine/constraints/derived_sums.hpp"

#include <algorithm>

#include "engine/constraints/combinations.hpp"

namespace sudoku {
namespace {

/// Longer sums seldom prune, and cost the most.
constexpr int kLongestSum = 7;
constexpr int kLongestDifference = 6;

/// Each house, and each run of neighbouring houses of one kind, as far as they do not overlap.
std::vector<CellSet> findStretches(const Constraints& constraints) {
  const std::span<const House> houses = constraints.houses();
  std::vector<CellSet> stretches;
  for (std::size_t first = 0; first < houses.size(); ++first) {
    CellSet stretch;
    for (const House& house : houses.subspan(first)) {
      if (house.cells.meets(stretch) || house.name[0] != houses[first].name[0]) break;
      stretches.push_back(stretch |= house.cells);
    }
  }

  // Boxes also touch above and below, and round a corner.
  if (!std::ranges::all_of(kBoxes, [&](CellSet box) { return constraints.hasHouse(box); })) return stretches;
  for (int box = 0; box < 6; ++box) stretches.push_back(kBoxes[box] | kBoxes[box + 3]);
  for (const int corner : {0, 1, 3, 4}) {
    const CellSet square = kBoxes[corner] | kBoxes[corner + 1] | kBoxes[corner + 3] | kBoxes[corner + 4];
    stretches.push_back(square);
    for (const int offset : {0, 1, 3, 4}) stretches.push_back(square - kBoxes[corner + offset]);
  }
  return stretches;
}

/// For small sets, which this compares faster than a count does without the newer instructions.
bool isSmaller(CellSet first, CellSet second) {
  for (; !first.empty(); first = first.withoutFirst()) second = second.withoutFirst();
  return !second.empty();
}

/// Some cages that do not overlap.
class CageUnion {
 public:
  void add(CellSet cells, int sum) {
    if (cells.meets(cells_)) return;
    cells_ |= cells;
    firsts_.insert(cells.first());
    total_ += sum;
  }

  /// What is left of a stretch once these are taken from it.
  HouseSum leftOf(CellSet stretch, int houses) const {
    const Sum sum{stretch - cells_, cells_ - stretch, houses * kHouseSum - total_};
    return {sum.added.empty() ? sum.negated() : sum, stretch, firsts_, total_, houses};
  }

 private:
  CellSet cells_;
  CellSet firsts_;
  int total_ = 0;
};

}  // namespace

std::vector<HouseSum> findHouseSums(const Constraints& constraints, int mostCells, int mostHouses) {
  std::vector<HouseSum> sums;
  std::vector<Sum> cages;
  for (const auto& [sum, source] : constraints.sums()) {
    if (sum.subtracted.empty()) cages.push_back(sum);
  }
  if (cages.empty()) return sums;
  // Of those that overlap the first is taken, and a short one leaves less over.
  std::ranges::stable_sort(cages, isSmaller, &Sum::added);

  for (const CellSet stretch : findStretches(constraints)) {
    const int count = stretch.size() / 9;
    if (count > mostHouses) continue;
    CageUnion inside;
    CageUnion touching;
    CageUnion mostlyInside;
    for (const Sum& cage : cages) {
      if (!cage.added.meets(stretch)) continue;
      const CellSet outside = cage.added - stretch;
      touching.add(cage.added, cage.total);
      if (outside.empty()) inside.add(cage.added, cage.total);
      if (isSmaller(outside, cage.added & stretch)) mostlyInside.add(cage.added, cage.total);
    }
    for (const CageUnion* taken : {&inside, &touching, &mostlyInside}) {
      const HouseSum left = taken->leftOf(stretch, count);
      const bool saysNothing = left.sum.cells().empty() && left.sum.total == 0;
      if (!saysNothing && left.sum.cells().size() <= mostCells) sums.push_back(left);
    }
  }
  return sums;
}

std::vector<Sum> deriveSums(const Constraints& constraints) {
  std::vector<Sum> sums;
  for (const auto& [sum, source] : constraints.sums()) sums.push_back(sum);
  for (const HouseSum& derived : findHouseSums(constraints, kLongestSum)) {
    const Sum& sum = derived.sum;
    if (!sum.subtracted.empty() && sum.cells().size() > kLongestDifference) continue;
    if (std::ranges::none_of(sums, [&](const Sum& known) { return sum.isSameAs(known); }))
      sums.push_back(sum);
  }
  return sums;
}

}  // namespace sudoku
