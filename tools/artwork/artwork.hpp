#pragma once

#include <string>
#include <vector>

#include "engine/rules/figures.hpp"
#include "sudoku/rules.hpp"

namespace sudoku {

/// What there is to draw of some rules, on a screen or on paper.
struct Artwork {
  explicit Artwork(const RuleSet& rules);

  /// Equal for the cells of one box or region.
  PerCell<int> region{};
  /// Each fits the grid: a line's cells touch, and so on.
  Figures figures;
  /// A mark without such a figure gets a letter, and each of its cells that and its place, as in "a2".
  PerCell<std::string> tags{};
  /// What the letters stand for: "a: thermo".
  std::vector<std::string> legend;
  /// The marks that lie on each cell, in words.
  PerCell<std::vector<std::string>> marksAt{};
  /// The extra rules in words, since not all can be drawn.
  std::string caption;

  template <class Kind>
  std::vector<Kind> all() const {
    std::vector<Kind> found;
    for (const Figure& figure : figures) {
      if (const Kind* each = std::get_if<Kind>(&figure)) found.push_back(*each);
    }
    return found;
  }

 private:
  void addTags(const Mark& mark, const std::string& description);
};

}  // namespace sudoku
