#include "engine/logic/textbook_search.hpp"

#include <algorithm>

namespace sudoku {
namespace {

class TextbookSearch {
 public:
  TextbookSearch(const HouseMap& map, const ValidationEngine* rules,
                 const std::function<void(const Position&, const Step&)>& observe)
      : rules_(rules), observe_(observe) {
    using enum HouseMap::Kind;
    for (const HouseMap::Kind kind : {Row, Column, Box, Other}) {
      for (HouseId house = 0; house < map.size(); ++house) {
        if (map.houses()[house].kind == kind) houses_.push_back(house);
      }
    }
  }

  /// Leaves `position` solved, or as it was at the dead end.
  bool solve(Position& position) {
    while (!hasGivenUp() && !isDeadEnd(position)) {
      if (position.open().empty()) return true;
      const std::optional<Step> single = findSingle(position);
      if (!single) return guess(position);
      take(position, *single);
    }
    return false;
  }

 private:
  bool hasGivenUp() const { return steps_ >= kMostSearchSteps; }

  bool isDeadEnd(const Position& position) const {
    const auto lacksDigit = [&](const HouseMap::Entry& house) {
      return !position.impossibleIn(house).empty();
    };
    return position.cellsWith(1, 9) != position.open() ||
           std::ranges::any_of(position.map().houses(), lacksDigit) ||
           (rules_ != nullptr && !rules_->runAll(position.grid()).empty());
  }

  std::optional<Step> findSingle(const Position& position) const {
    if (const CellSet lone = position.cellsWith(1, 1); !lone.empty()) {
      const Cell cell = lone.first();
      return Step{.technique = Technique::NakedSingle,
                  .pattern = {{cell}, position[cell]},
                  .placement = Candidate{cell, position[cell].lowest()}};
    }
    for (const HouseId house : houses_) {
      for (const Digit digit : kDigits) {
        const CellSet places = position.places(digit) & position.map().cellsOf(house);
        if (places.empty() || places.hasSeveral()) continue;
        return Step{.technique = Technique::HiddenSingle,
                    .pattern = {places, DigitSet::of(digit), {house}},
                    .placement = Candidate{places.first(), digit}};
      }
    }
    return std::nullopt;
  }

  bool guess(Position& position) {
    const Position before = position;
    const Cell cell =
        std::ranges::min(listOf(before.open()), {}, [&](Cell each) { return before[each].size(); });
    for (const Digit digit : before[cell]) {
      take(position, {.technique = Technique::Guess,
                      .pattern = {{cell}, before[cell]},
                      .placement = Candidate{cell, digit}});
      if (solve(position)) return true;
      if (hasGivenUp()) return false;
      Step back{.technique = Technique::Backtrack, .pattern = {before.open() - position.open()}};
      back.eliminations[digit] = {cell};
      take(position, back);
      position = before;
    }
    return false;
  }

  void take(Position& position, const Step& step) {
    observe_(position, step);
    position.apply(step);
    ++steps_;
  }

  const ValidationEngine* rules_;
  const std::function<void(const Position&, const Step&)>& observe_;
  /// Rows, columns, boxes or regions, and others.
  std::vector<HouseId> houses_;
  int steps_ = 0;
};

}  // namespace

bool searchByTextbook(const HouseMap& map, GridView puzzle, const ValidationEngine* rules,
                      const std::function<void(const Position&, const Step&)>& observe) {
  Position position(map, map.embed(puzzle));
  return TextbookSearch(map, rules, observe).solve(position);
}

}  // namespace sudoku
