#pragma once

#include <functional>
#include <span>

#include "engine/core/random.hpp"
#include "engine/rules/rule.hpp"

namespace sudoku {

/// A solution on which rules draw their marks, one rule after another. It keeps them out of each other's way:
/// a cell has one line, lines neither cross nor turn sharply, and a side has one line or sign.
class MarkLayout {
 public:
  /// `kinds` is the number of rules that share the room.
  MarkLayout(const Grid& grid, RuleSet given, Random stream, int kinds)
      : solution(grid), rules(std::move(given)), random(stream), kinds_(kinds) {}

  Grid solution;
  RuleSet rules;
  Random random;
  std::uint64_t guesses = 0;
  /// For marks that leave no givens: steps up to this rating must solve the puzzle.
  std::optional<int> level;

  bool hasOneKind() const { return kinds_ == 1; }

  /// Whether a line with these digits may still become one of `length` cells that obeys the rule.
  using MayBecomeLine = std::function<bool(std::span<const Digit> digits, int length)>;
  /// Draws lines of `rule` on about `cells` cells, or on its share of them.
  void addLines(const Rule& rule, int cells, Range lengths, const MayBecomeLine& mayBecomeLine);

  /// Puts signs of `rule` on `count` random sides that it fits, or on its share of them.
  void addSigns(const Rule& rule, int count);
  /// Puts one on this side if the rule fits it, either way round. Returns whether it does.
  bool addSign(const Rule& rule, CellPair side);

 private:
  bool extend(Mark& line, const Rule& rule, int length, const MayBecomeLine& mayBecomeLine);
  bool canStep(const Mark& line, Cell next) const;
  void join(Cell first, Cell second);
  int shareOf(int amount) const;

  int kinds_;
  CellSet lined_;
  /// For each cell, the neighbours with which it shares a line or a sign.
  PerCell<CellSet> joined_{};
  /// Bounds the search for one line.
  int stepsLeft_ = 0;
};

}  // namespace sudoku
