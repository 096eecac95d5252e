// Solves the lines of standard input, through the installed headers alone.

#include <iostream>
#include <sudoku/generate.hpp>
#include <sudoku/rate.hpp>
#include <sudoku/solve.hpp>

int main() {
  std::vector<sudoku::Grid> puzzles;
  for (std::string line; std::getline(std::cin, line);) {
    const std::optional<sudoku::Grid> puzzle = sudoku::Grid::parse(line);
    if (!puzzle) return 2;
    puzzles.push_back(*puzzle);
  }
  std::vector<sudoku::SearchResult> results(puzzles.size());
  std::vector<sudoku::Grid> solutions(puzzles.size());
  sudoku::solveBatch(puzzles, {.solutions = 2}, results, solutions);
  for (const sudoku::Grid& solution : solutions) std::cout << solution.toString() << '\n';

  const auto made = sudoku::generate({.seed = 1, .rating = sudoku::Range{25, 49}}, 1);
  const std::optional<sudoku::Rating> rating = sudoku::rate(made[0].puzzle);
  return rating && rating->difficulty() == "hard" && sudoku::makeEngine({}).runAll(made[0].solution).empty()
             ? 0
             : 1;
}
