#include "engine/logic/marks/mark_wording.hpp"

#include <algorithm>
#include <climits>

#include "engine/constraints/combinations.hpp"
#include "engine/logic/marks/mark_steps.hpp"

namespace sudoku {
namespace {

using std::string;

/// "r1c2=5", "r1c2 {1,3-6,9}", or "r1c2" if it may hold any digit.
string withContent(const Position& position, Cell cell) {
  if (!position.open().contains(cell)) return cell.name() + '=' + digitName(position.grid()[cell]);
  const DigitSet digits = position[cell];
  if (digits == DigitSet::all()) return cell.name();
  string text;
  for (int digit = 1; digit <= 9; ++digit) {
    if (!digits.contains(static_cast<Digit>(digit))) continue;
    int last = digit;
    while (digits.contains(static_cast<Digit>(last + 1))) ++last;
    text += (text.empty() ? "" : ",") + std::to_string(digit);
    if (last > digit + 2) text += '-' + std::to_string(digit = last);
  }
  return cell.name() + " {" + text + '}';
}

/// " by the knight's move": the exclusions between `cells` and `others` that share no house.
string describeSight(const HouseMap& map, CellSet cells, CellSet others) {
  std::vector<string> names;
  for (const auto& [group, source] : map.deductions()->constraints().exclusions()) {
    for (const Cell cell : group& cells) {
      if ((others - map.peers(cell)).meets(group) && std::ranges::count(names, source.name()) == 0)
        names.push_back(source.name());
    }
  }
  return names.empty() ? "" : " by the " + listInWords(names, std::identity(), " and the ");
}

/// "R1 and R2 add up to 90, and the cages at r1c1 and r1c4 to 78".
string describeStretch(const HouseMap& map, const HouseSum& derived) {
  std::vector<string> houses;
  for (const char letter : {'B', 'R', 'C', '\0'}) {
    houses.clear();
    CellSet rest = derived.stretch;
    for (const HouseMap::Entry& entry : map.houses()) {
      if (!rest.contains(entry.house.cells) || (letter != '\0' && entry.house.name[0] != letter)) continue;
      houses.push_back(entry.house.name);
      rest -= entry.house.cells;
    }
    if (rest.empty()) break;
  }
  const auto sums = map.deductions()->constraints().sums();
  const bool hasOnlyCages = std::ranges::all_of(sums, [](const Sourced<Sum>& each) {
    return !each.constraint.subtracted.empty() || each.source.mark->rule == "killer";
  });
  return listInWords(houses, std::identity()) + (houses.size() > 1 ? " add up to " : " adds up to ") +
         std::to_string(derived.houses * kHouseSum) + ", and the " + (hasOnlyCages ? "cage" : "sum") +
         (derived.cages.hasSeveral() ? "s at " : " at ") + allOf(derived.cages) + " to " +
         std::to_string(derived.cageTotal);
}

/// Whether `cells` can each take another of `digits`.
bool canHold(const Position& position, CellSet cells, DigitSet digits) {
  if (cells.empty()) return true;
  for (const Digit digit : position[cells.first()] & digits) {
    if (canHold(position, cells.withoutFirst(), digits - digit)) return true;
  }
  return false;
}

/// ", which leaves 3+9 or 5+7", for the open cells of a cage.
string describeCombinations(const Position& position, const Sum& cage) {
  const Sum rest = restOf(cage, position);
  const DigitSet used = digitsIn(position.grid(), cage.added);
  std::vector<string> ways;
  for (const DigitSet digits : combinationsOf(rest.added.size(), rest.total)) {
    if (digits.meets(used) || !canHold(position, rest.added, digits)) continue;
    ways.push_back(joinNames(digits, digitName, "+"));
  }
  std::ranges::sort(ways);
  return rest.added.hasSeveral() && !ways.empty()
             ? ", which leaves " + listInWords(ways, std::identity(), " or ")
             : "";
}

/// Widens `range` to all that `cells` can add to `sum`, if those that see each other differ.
void findBounds(const Position& position, CellSet cells, int sum, PerDigit<CellSet>& barred, Range& range) {
  if (cells.empty()) {
    range = {std::min(range.least, sum), std::max(range.most, sum)};
    return;
  }
  const Cell cell = cells.first();
  for (const Digit digit : position[cell]) {
    const CellSet before = barred[digit];
    if (before.contains(cell)) continue;
    barred[digit] |= position.map().deductions()->constraints().peers(cell);
    findBounds(position, cells.withoutFirst(), sum + digit, barred, range);
    barred[digit] = before;
  }
}

/// ", and can make 7 to 31", where that is not plain to see.
string describeBounds(const Position& position, CellSet cells) {
  if (!Range{3, 5}.contains((cells & position.open()).size())) return "";
  PerDigit<CellSet> barred{};
  Range range{INT_MAX, 0};
  findBounds(position, cells & position.open(), sumIn(position.grid(), cells), barred, range);
  return range.least < range.most
             ? ", and can make " + std::to_string(range.least) + " to " + std::to_string(range.most)
             : "";
}

/// "r1c1 and r1c2 must differ by 1 (white dot)". The `cells` matter for a rule that is not drawn.
string stateMark(const MarkSource& source, CellSet cells, const CellNamer& name) {
  return source.rule->state(source.isDrawn ? *source.mark : Mark{source.mark->rule, listOf(cells)}, name) +
         " (" + source.name() + ')';
}

string describeDeduction(const Position& position, const Step& step) {
  const Deduction& deduction = *step.deduction;
  if (deduction.validator != nullptr)
    return "the rule " + string(deduction.validator->name()) +
           " allows nothing else beside the digits so far";
  const CellSet scope = step.pattern.cells;
  const bool isLastCell = !(scope & position.open()).hasSeveral() && !step.fails;
  const CellNamer name = [&](Cell cell) {
    return isLastCell && step.placement && cell == step.placement->cell ? cell.name()
                                                                        : withContent(position, cell);
  };
  const Sum& sum = deduction.derived.sum;
  if (deduction.technique == Technique::HouseSum)
    return describeStretch(position.map(), deduction.derived) + ", so " + sum.state(name);

  if (deduction.technique == Technique::LinkedPairs) {
    const auto& [one, other] = deduction.pairs;
    const auto stateOf = [&](const Sourced<CellPair>& pair) {
      return stateMark(pair.source, {pair.constraint.first, pair.constraint.second}, name);
    };
    return stateOf(one) +
           (one.source.mark == other.source.mark && one.source.isDrawn ? "" : "; " + stateOf(other)) +
           "; and " + allOf(CellSet{one.constraint.second, other.constraint.second}) + " see each other";
  }
  const MarkSource& source = deduction.source;
  const string named = " (" + source.name() + ')';
  if (deduction.technique == Technique::CageCombination)
    return sum.state(name) + named + describeCombinations(position, sum);
  if (deduction.technique == Technique::SumBounds)
    return sum.state(name) + named + describeBounds(position, sum.added);
  return stateMark(source, scope, name);
}

}  // namespace

string describeMarkReason(const Position& position, const Step& step) {
  const Pattern& pattern = step.pattern;
  const CellSet targets = step.eliminatedCells();
  const string digits = allOf(pattern.digits);
  if (step.technique == Technique::SeenDigit) {
    return allOf(pattern.cells) + " is " + digits + ", and sees " + (targets.hasSeveral() ? "them" : "it") +
           describeSight(position.map(), pattern.cells, targets);
  }
  if (step.technique == Technique::SeenPlaces) {
    const string sight = describeSight(position.map(), pattern.cells, targets);
    return "in " + position.map().houses()[pattern.houses[0]].house.name + ", " + digits + " fits only in " +
           anyOf(pattern.cells) + ", and each of those sees " + allOf(targets) +
           (sight.empty() ? "" : " in a house or" + sight);
  }
  string reason = describeDeduction(position, step);
  if (step.fails) return reason + ", which is impossible";
  if (step.technique != Technique::MarkPointing) return reason;
  return reason + "; so " + digits + " must be among them, and in no cell that sees all " +
         (pattern.digits.hasSeveral() ? "their" : "its") + " places there";
}

string nameMarkOf(const Step& step) {
  return step.deduction != nullptr && step.deduction->source.rule != nullptr ? step.deduction->source.name()
                                                                             : "";
}

}  // namespace sudoku
