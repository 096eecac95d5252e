#include "engine/constraints/derived_sums.hpp"

#include <algorithm>

#include "engine/constraints/combinations.hpp"

namespace sudoku {
namespace {

/// Longer sums seldom prune, and cost the most.
constexpr int kLongestSum = 7;
constexpr int kLongestDifference = 6;

/// Each house, and each run of neighbouring houses of one kind, as far as they do not overlap.
std::vector<CellSet> findStretches(std::span<const House> houses) {
  std::vector<CellSet> stretches;
  for (std::size_t first = 0; first < houses.size(); ++first) {
    CellSet stretch;
    for (const House& house : houses.subspan(first)) {
      if (house.cells.meets(stretch) || house.name[0] != houses[first].name[0]) break;
      stretches.push_back(stretch |= house.cells);
    }
  }

  // Boxes also touch above and below, and round a corner.
  const auto isHouse = [&](CellSet cells) {
    return std::ranges::find(houses, cells, &House::cells) != houses.end();
  };
  if (!std::ranges::all_of(kBoxes, isHouse)) return stretches;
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
    total_ += sum;
  }

  /// What is left of a stretch once these are taken from it.
  Sum leftOf(CellSet stretch) const {
    const Sum sum{stretch - cells_, cells_ - stretch, stretch.size() / 9 * kHouseSum - total_};
    return sum.added.empty() ? Sum{sum.subtracted, {}, -sum.total} : sum;
  }

 private:
  CellSet cells_;
  int total_ = 0;
};

}  // namespace

std::vector<Sum> deriveSums(std::span<const Sum> stated, std::span<const House> houses) {
  std::vector<Sum> sums(stated.begin(), stated.end());
  std::vector<Sum> cages = sums;
  std::erase_if(cages, [](const Sum& sum) { return !sum.subtracted.empty(); });
  if (cages.empty()) return sums;
  // Of those that overlap the first is taken, and a short one leaves less over.
  std::ranges::stable_sort(cages, isSmaller, &Sum::added);

  const auto consider = [&](const Sum& sum) {
    const int size = (sum.added | sum.subtracted).size();
    const bool saysNothing = size == 0 && sum.total == 0;
    if (saysNothing || size > (sum.subtracted.empty() ? kLongestSum : kLongestDifference)) return;
    const Sum mirrored{sum.subtracted, sum.added, -sum.total};
    if (std::ranges::none_of(sums, [&](const Sum& known) { return known == sum || known == mirrored; }))
      sums.push_back(sum);
  };
  for (const CellSet stretch : findStretches(houses)) {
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
    for (const CageUnion* taken : {&inside, &touching, &mostlyInside}) consider(taken->leftOf(stretch));
  }
  return sums;
}

}  // namespace sudoku
