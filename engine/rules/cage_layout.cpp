#include "engine/rules/cage_layout.hpp"

#include <algorithm>

#include "engine/constraints/combinations.hpp"
#include "engine/logic/ladder.hpp"
#include "engine/solver/rule_solver.hpp"

namespace sudoku {
namespace {

constexpr int kRoundsAgainstSwaps = 100;

/// The least groups of cells in which two digits can swap places without breaking a classic rule.
std::vector<CellSet> findSwaps(const Grid& solution) {
  PerDigit<CellSet> places{};
  for (const Cell cell : kCells) places[solution[cell]].insert(cell);

  std::vector<CellSet> swaps;
  for (Digit first = 1; first < 9; ++first) {
    for (Digit second = first + 1; second <= 9; ++second) {
      for (CellSet rest = places[first] | places[second]; !rest.empty();) {
        CellSet swap;
        for (CellSet front{rest.first()}; !front.empty();) {
          swap |= front;
          rest -= front;
          CellSet reached;
          for (const Cell cell : front) reached |= kClassicPeers[cell];
          front = reached & rest;
        }
        swaps.push_back(swap);
      }
    }
  }
  return swaps;
}

/// Lays out cages over a known solution.
class CageLayout {
 public:
  CageLayout(const Grid& solution, Random random, int largest = kLargestCage)
      : solution_(solution), swaps_(findSwaps(solution)), random_(random), largest_(largest) {
    cover(CellSet::all(), true);
  }

  std::vector<Cage> cages() const {
    std::vector<Cage> cages;
    for (const CellSet cells : cages_) cages.push_back({cells, sumIn(solution_, cells)});
    std::ranges::sort(cages, {}, [](const Cage& cage) { return cage.cells.first(); });
    return cages;
  }

  /// Redraws cages near a swap that leaves every sum as it is, because each cage has both of its digits or
  /// neither. Returns whether there was one. Most second solutions are such swaps, which show without
  /// compiling the rules.
  bool redrawNearSwap() {
    const auto swap = std::ranges::find_if(swaps_, [&](CellSet cells) {
      return std::ranges::all_of(
          cages_, [&](CellSet cage) { return !cage.meets(cells) || (cage & cells).hasSeveral(); });
    });
    if (swap != swaps_.end()) redrawNear(*swap);
    return swap != swaps_.end();
  }

  /// Lays out afresh the cage at one of `cells` and one that touches it.
  void redrawNear(CellSet cells) {
    const CellSet cage = removeCageAt(pick(cells));
    cover(cage | removeCageAt(pick(around(cage))), true);
  }

  /// Breaks up the cage at one of `cells`. Done often enough, that ends every search for a unique layout.
  void shrinkNear(CellSet cells) {
    for (const CellSet cage : cages_) {
      if (!cage.hasSeveral()) cells -= cage;
    }
    if (!cells.empty()) cover(removeCageAt(pick(cells)), false);
  }

  /// Joins cages that touch, the smallest first, wherever `isAllowed()` holds afterwards.
  template <class Test>
  void merge(int mostTries, Test isAllowed) {
    std::vector<CellSet> refused;
    for (int tries = 0; tries < mostTries; ++tries) {
      random_.shuffle(cages_);
      std::optional<std::pair<CellSet, CellSet>> best;
      const auto costOf = [](CellSet one, CellSet other) { return 4 * one.size() + other.size(); };
      for (const CellSet one : cages_) {
        const CellSet near = around(one);
        for (const CellSet other : cages_) {
          if (other.meets(near) && (!best || costOf(one, other) < costOf(best->first, best->second)) &&
              canJoin(one, other) && std::ranges::count(refused, one | other) == 0)
            best = {one, other};
        }
      }
      if (!best) return;
      const std::vector<CellSet> before = cages_;
      std::erase(cages_, best->second);
      *std::ranges::find(cages_, best->first) |= best->second;
      if (isAllowed()) continue;
      cages_ = before;
      refused.push_back(best->first | best->second);
    }
  }

 private:
  static constexpr int kLargestCage = 5;

  bool canJoin(CellSet one, CellSet other) const {
    const DigitSet digits = digitsIn(solution_, one | other);
    return digits.size() == (one | other).size() && digits.size() <= kLargestCage;
  }

  Cell pick(CellSet cells) { return *std::next(cells.begin(), random_.below(cells.size())); }

  CellSet removeCageAt(Cell cell) {
    const auto found = std::ranges::find_if(cages_, [&](CellSet cage) { return cage.contains(cell); });
    if (found == cages_.end()) return {};
    const CellSet cage = *found;
    cages_.erase(found);
    return cage;
  }

  /// The cells of `offered` that touch `cage` and hold a digit that it lacks.
  CellSet additionsTo(CellSet cage, CellSet offered) const {
    const DigitSet used = digitsIn(solution_, cage);
    CellSet additions;
    for (const Cell cell : around(cage) & offered) {
      if (!used.contains(solution_[cell])) additions.insert(cell);
    }
    return additions;
  }

  /// A cage of one cell is a given in disguise. Starting where there is least room leaves few, and those join
  /// a neighbour if `avoidSingles`.
  void cover(CellSet open, bool avoidSingles) {
    constexpr std::array kSizes = {2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5};
    const int largest = avoidSingles ? largest_ : open.size() / 2;
    while (!open.empty()) {
      std::array<CellSet, 5> byRoom;
      for (const Cell cell : open) byRoom[(kCellsAt<kSideStep>[cell] & open).size()].insert(cell);
      CellSet cage{pick(*std::ranges::find_if_not(byRoom, &CellSet::empty))};
      for (int size = std::min(largest, kSizes[random_.below(kSizes.size())]); size > 1; --size) {
        if (const CellSet additions = additionsTo(cage, open); !additions.empty())
          cage.insert(pick(additions));
      }
      open -= cage;

      const auto host = std::ranges::find_if(cages_, [&](CellSet other) {
        return avoidSingles && !cage.hasSeveral() && other.size() < kLargestCage &&
               !additionsTo(other, cage).empty();
      });
      if (host != cages_.end()) {
        *host |= cage;
      } else {
        cages_.push_back(cage);
      }
    }
  }

  const Grid& solution_;
  std::vector<CellSet> swaps_;
  Random random_;
  /// Of the cages that are drawn afresh.
  int largest_;
  std::vector<CellSet> cages_;
};

}  // namespace

/// As in Simon Tatham's Solo, it starts from small cages, and merges them while the puzzle stays within its
/// level.
std::vector<Cage> makeCagesWithin(int level, const Grid& solution, RuleSet rules, Random random) {
  constexpr int kMostRedraws = 10;
  constexpr int kMostMerges = 24;
  CageLayout layout(solution, random, level < 25 ? 2 : 3);
  const auto findUnsolved = [&] {
    rules.cages = layout.cages();
    const ValidationEngine engine = makeEngine(rules);
    const Constraints constraints(engine);
    const HouseMap map(constraints, level);
    Position position(map, Grid());
    fillWithin(position, level, CellSet::all());
    return position.open();
  };
  for (int round = 0, redraws = 0;; ++round) {
    if (round < kRoundsAgainstSwaps && layout.redrawNearSwap()) continue;
    const CellSet unsolved = findUnsolved();
    if (unsolved.empty()) break;
    redraws++ < kMostRedraws ? layout.redrawNear(unsolved) : layout.shrinkNear(unsolved);
  }
  layout.merge(kMostMerges, [&] { return findUnsolved().empty(); });
  return layout.cages();
}

std::vector<Cage> makeCages(const Grid& solution, RuleSet rules, Random random, std::uint64_t& guesses) {
  // A layout that needs more search than this is no pleasure for a person either.
  constexpr std::uint64_t kMostGuesses = 200;
  constexpr int kMostRedraws = 100;

  // The search takes the known digit last, so it meets any other solution first.
  Grid guide;
  for (const Cell cell : kCells) guide[cell] = static_cast<Digit>(solution[cell] % 9 + 1);

  CageLayout layout(solution, random);
  for (int round = 0;; ++round) {
    if (round < kRoundsAgainstSwaps && layout.redrawNearSwap()) continue;
    rules.cages = layout.cages();
    const ValidationEngine engine = makeEngine(rules);
    Grid found = solution;
    const SearchResult result = RuleSolver(engine).search(
        Candidates::of({}), {.solutions = 2, .guesses = kMostGuesses}, {.first = &found}, &guide);
    guesses += result.guesses;
    if (result.count == 1 && !result.gaveUp) return rules.cages;

    const CellSet differing = CellSet::where([&](Cell cell) { return found[cell] != solution[cell]; });
    const CellSet suspects = differing.empty() ? CellSet::all() : differing;
    round < kMostRedraws ? layout.redrawNear(suspects) : layout.shrinkNear(suspects);
  }
}

}  // namespace sudoku
