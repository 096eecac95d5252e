#include "engine/generator/grids/grid_numbering.hpp"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "engine/core/choices.hpp"
#include "engine/core/once.hpp"
#include "engine/core/tables.hpp"
#include "engine/core/unroll.hpp"

namespace sudoku {
namespace {

/// What `LowerBands::before` comes to for each class. It is checked when that is worked out.
constexpr std::array<std::uint32_t, 44> kWaysBelow = {
    108374976, 102543168, 99083712, 100231616, 97282720, 101131392, 102047904, 98875264, 97992064,
    97756224,  98733568,  98784768, 99525184,  98048704, 98128064,  98733184,  98369440, 97287008,
    96380896,  96807424,  96631520, 97539392,  98119872, 97714592,  97346960,  98371664, 97477096,
    97961464,  97910032,  97455648, 98493856,  96702240, 97116296,  98153104,  97416016, 96482296,
    97372400,  95596592,  97549160, 97685328,  98950072, 96100688,  99258880,  94888576};

using LineOrder = std::array<std::uint8_t, 3>;

/// Where each of three lines goes. In order 2k and 2k + 1, line k comes first.
constexpr std::array<LineOrder, 6> kLinePlaces = {
    {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 0, 1}, {1, 2, 0}, {2, 1, 0}}};

/// The last of the rising `starts` that is at most `value`, without a branch to mispredict.
template <class Number>
std::size_t findStretch(std::span<const Number> starts, Number value) {
  std::size_t first = 0;
  for (std::size_t size = starts.size(); size > 1; size -= size / 2)
    first += starts[first + size / 2] <= value ? size / 2 : 0;
  return first;
}

/// The order that takes each digit from its line in `from` to the one in `to`, or 6 if there is none.
std::uint64_t findOrder(std::span<const DigitMap> from, std::span<const DigitMap> to) {
  const auto fits = [&](const LineOrder& order) {
    return std::ranges::equal(from, to, [&](const DigitMap& before, const DigitMap& after) {
      return std::ranges::equal(before, after, {}, [&](std::uint8_t line) { return order[line]; });
    });
  };
  return std::ranges::find_if(kLinePlaces, fits) - kLinePlaces.begin();
}

}  // namespace

const GridNumbering& GridNumbering::instance() {
  return makeOnce([] { return GridNumbering(); });
}

GridNumbering::GridNumbering() : lower_(kWaysBelow.size()), lowerFlags_(kWaysBelow.size()) {
  for (std::size_t kind = 0; kind < Bands::kKinds; ++kind) {
    const std::size_t index = bands_.classOf(kind);
    firstStructures_[kind + 1] = firstStructures_[kind] + bands_.copiesOf(kind) *
                                                              bands_.classes()[index].fillings.size() *
                                                              kWaysBelow[index];
  }
}

const GridNumbering::LowerBands& GridNumbering::lowerBandsOf(std::size_t classIndex) const {
  std::call_once(lowerFlags_[classIndex], [&] {
    LowerBands& lower = *(lower_[classIndex] = std::make_unique<LowerBands>());
    const BandColumns top = bands_.classes()[classIndex].columns;
    for (int way = 0; way < kContinuations; ++way) {
      for (int band = 0; band < 2; ++band) {
        const Split split = bands_.splitOf(bands_.continuations()[way][band]);
        for (int stack = 0; stack < 3; ++stack)
          lower.columns[stack][way][band] = bands_.rename(split, bands_.digitsOf(top[stack]));
      }
    }
    for (int pair = 0; pair < kFirstContinuations * kContinuations; ++pair) {
      std::uint32_t ways = lower.before[pair];
      for (int third = 0; third < kContinuations; ++third)
        ways += countWays(lower, {pair / kContinuations, pair % kContinuations, third});
      lower.before[pair + 1] = ways;
    }
    if (lower.before.back() != kWaysBelow[classIndex])
      throw std::logic_error("the tables of grids do not add up");
  });
  return *lower_[classIndex];
}

inline BandColumns GridNumbering::columnsOf(const LowerBands& lower, std::array<int, 3> continuations,
                                            int band) {
  return {lower.columns[0][continuations[0]][band - 1], lower.columns[1][continuations[1]][band - 1],
          lower.columns[2][continuations[2]][band - 1]};
}

inline std::uint32_t GridNumbering::countWays(const LowerBands& lower,
                                              std::array<int, 3> continuations) const {
  return bands_.fillingCount(columnsOf(lower, continuations, 1)) *
         bands_.fillingCount(columnsOf(lower, continuations, 2));
}

GridNumbering::Structure GridNumbering::structureOf(std::uint64_t number) const {
  const std::size_t kind = findStretch<std::uint64_t>(firstStructures_, number);
  const LowerBands& lower = lowerBandsOf(bands_.classOf(kind));
  number -= firstStructures_[kind];
  auto way = static_cast<std::uint32_t>(takeChoice(number, lower.before.back()));

  const auto pair = static_cast<int>(findStretch<std::uint32_t>(lower.before, way));
  std::array continuations = {pair / kContinuations, pair % kContinuations, 0};
  way -= lower.before[pair];
  for (std::uint32_t ways = 0; way >= (ways = countWays(lower, continuations)); ++continuations[2])
    way -= ways;

  const auto band = static_cast<std::uint32_t>(number);
  const auto topFillings = static_cast<std::uint32_t>(bands_.classes()[bands_.classOf(kind)].fillings.size());
  const std::uint32_t middleFillings = bands_.fillingCount(columnsOf(lower, continuations, 1));
  return {{0, static_cast<std::uint16_t>(kind), static_cast<std::uint16_t>(band / topFillings)},
          continuations,
          {band % topFillings, way % middleFillings, way / middleFillings}};
}

std::uint64_t GridNumbering::numberOf(const Structure& structure) const {
  const auto& [top, continuations, fillings] = structure;
  const std::size_t index = bands_.classOf(top.kind);
  const LowerBands& lower = lowerBandsOf(index);
  std::uint32_t way = lower.before[continuations[0] * kContinuations + continuations[1]];
  for (int third = 0; third < continuations[2]; ++third)
    way += countWays(lower, {continuations[0], continuations[1], third});
  way += fillings[2] * bands_.fillingCount(columnsOf(lower, continuations, 1)) + fillings[1];
  return firstStructures_[top.kind] +
         (top.copy * bands_.classes()[index].fillings.size() + fillings[0]) * lower.before.back() + way;
}

inline BandFilling GridNumbering::fillingOf(BandColumns columns, std::uint32_t filling) const {
  const Bands::Likeness likeness = bands_.likenessOf(bands_.identify(columns));
  const BandFilling& model = bands_.classes()[likeness.classIndex].fillings[filling];
  BandFilling rows;
  for (std::size_t box = 0; box < 3; ++box) {
    DigitMap& inBox = rows[likeness.boxes[box]];
    SUDOKU_UNROLL(9)
    for (std::size_t digit = 0; digit < 9; ++digit) inBox[likeness.digits[digit]] = model[box][digit];
  }
  return rows;
}

GridNumbering::Places GridNumbering::placesOf(const Structure& structure) const {
  const std::size_t index = bands_.classOf(structure.top.kind);
  const Bands::Class& top = bands_.classes()[index];
  Places places;
  places.rows[0] = top.fillings[structure.fillings[0]];
  for (const int band : {1, 2})
    places.rows[band] =
        fillingOf(columnsOf(lowerBandsOf(index), structure.continuations, band), structure.fillings[band]);
  for (std::size_t stack = 0; stack < 3; ++stack) {
    const Continuation& rest = bands_.continuations()[structure.continuations[stack]];
    const DigitMap& digits = bands_.digitsOf(top.columns[stack]);
    SUDOKU_UNROLL(9)
    for (std::uint8_t place = 0; place < 9; ++place) {
      const std::uint8_t digit = digits[place];
      places.columns[stack][0][digit] = place / 3;
      places.columns[stack][1][digit] = rest[0][place];
      places.columns[stack][2][digit] = rest[1][place];
    }
  }
  return places;
}

Grid GridNumbering::gridOf(GridNumber number) const {
  Structure structure = structureOf(number.structure);
  std::uint64_t choices = number.arrangement;
  structure.top.first = static_cast<Split>(takeChoice(choices, kSplits));
  const Bands::Likeness top = bands_.likenessOf(structure.top);
  const Places places = placesOf(structure);

  std::size_t first = 0;
  for (std::size_t digit = 0; digit < 9; ++digit)
    first += top.digits[digit] + 1 == number.firstDigit ? digit : 0;
  const std::size_t left = (top.boxes[1] == 0 ? 1 : 0) + (top.boxes[2] == 0 ? 2 : 0);
  const LineOrder& bandOrder = kLinePlaces[takeChoice(choices, 2)];
  const std::array rowOrders = {2 * places.rows[0][left][first] + takeChoice(choices, 2),
                                takeChoice(choices, 6), takeChoice(choices, 6)};
  const std::array columnOrders = {2 * places.columns[left][0][first] + takeChoice(choices, 2),
                                   takeChoice(choices, 6), takeChoice(choices, 6)};

  Grid grid;
  for (std::size_t band = 0; band < 3; ++band) {
    const LineOrder& rows = kLinePlaces[rowOrders[band]];
    for (std::size_t stack = 0; stack < 3; ++stack) {
      const LineOrder& columns = kLinePlaces[columnOrders[top.boxes[stack]]];
      Digit* box = &grid.digits[27 * bandOrder[band] + 3 * top.boxes[stack]];
      SUDOKU_UNROLL(9)
      for (std::size_t digit = 0; digit < 9; ++digit)
        box[9 * rows[places.rows[band][stack][digit]] + columns[places.columns[stack][band][digit]]] =
            top.digits[digit] + 1;
    }
  }
  return grid;
}

/// Tries each continuation and each filling in turn, until `places` is that with its lines reordered.
GridNumbering::Structure GridNumbering::findStructure(Bands::Band top, const Places& places) const {
  Structure found{top, {}, {}};
  for (std::size_t stack = 0; stack < 3; ++stack) {
    while (findOrder(placesOf(found).columns[stack], places.columns[stack]) == kLinePlaces.size())
      ++found.continuations[stack];
  }
  for (std::size_t band = 0; band < 3; ++band) {
    while (findOrder(placesOf(found).rows[band], places.rows[band]) == kLinePlaces.size())
      ++found.fillings[band];
  }
  return found;
}

GridNumber GridNumbering::numberOf(const Grid& grid) const {
  const auto readPlaces = [&](const DigitMap& digits, std::array<std::uint8_t, 3> stacks,
                              const LineOrder& bands) {
    Places places{};
    for (const Cell cell : kCells) {
      const auto digit = std::ranges::find(digits, grid[cell] - 1) - digits.begin();
      const auto stack = std::ranges::find(stacks, cell.column() / 3) - stacks.begin();
      places.rows[bands[cell.row() / 3]][stack][digit] = static_cast<std::uint8_t>(cell.row() % 3);
      places.columns[stack][bands[cell.row() / 3]][digit] = static_cast<std::uint8_t>(cell.column() % 3);
    }
    return places;
  };
  Places places = readPlaces(bands_.digitsOf(0), kLinePlaces[0], kLinePlaces[0]);
  BandColumns splits;
  for (std::size_t stack = 0; stack < 3; ++stack) splits[stack] = bands_.splitOf(places.columns[stack][0]);
  const Bands::Band band = bands_.identify(splits);
  const Bands::Likeness top = bands_.likenessOf(band);

  Structure structure{};
  std::uint64_t bandOrder = 0;
  for (;; ++bandOrder) {
    places = readPlaces(top.digits, top.boxes, kLinePlaces[bandOrder]);
    structure = findStructure(band, places);
    if (structure.continuations[0] < kFirstContinuations) break;
  }

  const Places plain = placesOf(structure);
  std::array<std::uint64_t, 3> rows{};
  std::array<std::uint64_t, 3> columns{};
  for (std::size_t i = 0; i < 3; ++i) {
    rows[i] = findOrder(plain.rows[i], places.rows[i]);
    columns[top.boxes[i]] = findOrder(plain.columns[i], places.columns[i]);
  }
  const auto asChoice = [](std::array<std::uint64_t, 3> orders) {
    return orders[0] % 2 + 2 * (orders[1] + 6 * orders[2]);
  };
  return {grid.digits[0], band.first + kSplits * (bandOrder + 2 * (asChoice(rows) + 72 * asChoice(columns))),
          numberOf(structure)};
}

}  // namespace sudoku
