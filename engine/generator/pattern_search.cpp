#include "engine/generator/pattern_search.hpp"

#include <bit>
#include <climits>

#include "engine/generator/clue_counts.hpp"
#include "engine/logic/ladder.hpp"

namespace sudoku {
namespace {

class PatternSearch {
 public:
  PatternSearch(const HouseMap& map, CellSet pattern, int ceiling, const Grid& grid, Random random)
      : map_(map), cells_(listOf(pattern)), ceiling_(ceiling), random_(random) {
    for (const Cell cell : pattern) puzzle_[cell] = grid[cell];
    visited_.push_back(puzzle_);
  }

  std::optional<GeneratedPuzzle> run(Searcher& searcher) {
    constexpr int kRounds = 20;
    constexpr int kMovesEach = 64;
    for (int round = 0; round < kRounds; ++round) {
      const Grid start = puzzle_;
      for (int moves = 0; moves < kMovesEach && !isSolved_; ++moves) move();
      // Singles show neither all puzzles that have one solution, nor all that have none.
      std::vector<Query> queries;
      for (const Grid& puzzle : visited_) queries.push_back({.givens = puzzle.digits.data(), .limit = 2});
      const std::vector<SearchResult> results = searcher.answerEach(queries);
      Grid last = start;
      for (std::size_t i = 0; i < results.size(); ++i) {
        if (results[i].count == 0 || results[i].gaveUp) continue;
        last = visited_[i];
        if (results[i].count > 1 || (isCapped() && countLeft(Position(map_, last)) != 0)) continue;
        GeneratedPuzzle found{last, {}};
        searcher.search(last, 1, found.solution.digits.data());
        return found;
      }
      puzzle_ = last;
      visited_.clear();
    }
    return std::nullopt;
  }

 private:
  bool isCapped() const { return ceiling_ < leastRatingOf(Technique::NakedSingle); }

  /// The candidates that singles leave; none at a contradiction.
  std::optional<int> countLeft(const Position& start) const {
    Position position = start;
    if (!position.fillSingles()) return std::nullopt;
    if (isCapped()) fillWithin(position = start, ceiling_, CellSet::all());
    int count = 0;
    for (const Digit digit : kDigits) count += position.places(digit).size();
    return count;
  }

  /// Lets a worse digit win now and then: half as often for each further nine candidates. With much less
  /// noise the search stays in the first local minimum, and with twice as much it reaches none.
  int drawNoise() {
    constexpr int kHalfLife = 9;
    const int halvings = std::countr_zero(random_.next());
    return kHalfLife * halvings + random_.below(kHalfLife);
  }

  void move() {
    if (next_ == 0) random_.shuffle(cells_);
    const Cell cell = cells_[next_];
    next_ = (next_ + 1) % cells_.size();
    const Digit before = std::exchange(puzzle_[cell], kBlank);
    Position gap(map_, puzzle_);
    if (!isCapped()) gap.fillSingles();
    puzzle_[cell] = before;
    int least = INT_MAX;
    for (const Digit digit : gap[cell]) {
      Position filled = gap;
      filled.place({cell, digit});
      const std::optional<int> left = countLeft(filled);
      if (!left) continue;
      isSolved_ |= left == 0;
      const int score = left == 0 ? INT_MIN : *left - drawNoise();
      if (score >= least) continue;
      least = score;
      puzzle_[cell] = digit;
    }
    if (puzzle_[cell] != before) visited_.push_back(puzzle_);
  }

  const HouseMap& map_;
  std::vector<Cell> cells_;
  int ceiling_;
  std::size_t next_ = 0;
  Random random_;
  Grid puzzle_;
  bool isSolved_ = false;
  std::vector<Grid> visited_;
};

}  // namespace

std::string findPatternFault(CellSet pattern) {
  if (pattern.size() < kFewestClassicClues)
    return "has " + std::to_string(pattern.size()) +
           " givens, and a puzzle with one solution needs at least 17";
  for (const auto& [lines, name] : {std::pair{&kRows, "rows"}, {&kColumns, "columns"}}) {
    for (int one = 0; one < 9; ++one) {
      for (int other = one + 1; other % 3 != 0; ++other) {
        if (!pattern.meets((*lines)[one] | (*lines)[other]))
          return std::string("has no given in ") + name + ' ' + std::to_string(one + 1) + " and " +
                 std::to_string(other + 1) + ", which could swap places in any solution";
      }
    }
  }
  return {};
}

std::optional<GeneratedPuzzle> fitPattern(const HouseMap& map, CellSet pattern, int ceiling, const Grid& grid,
                                          Random random, Searcher& searcher) {
  return PatternSearch(map, pattern, ceiling, grid, random).run(searcher);
}

}  // namespace sudoku
