#include "engine/logic/depth.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/logic/trial_rounds.hpp"

namespace sudoku {
namespace {

/// Most puzzles need only a few trials, each of which decides a cell with two candidates.
void tryPairs(Position& position, const Grid& solution) {
  for (CellSet tried; !position.open().empty();) {
    const CellSet pairs = position.cellsWith(2, 2) - tried;
    const auto fails = [&](Cell cell) {
      tried.insert(cell);
      Position trial = position;
      trial.place({cell, (position[cell] - solution[cell]).lowest()});
      return !trial.fillSingles();
    };
    const auto decided = std::ranges::find_if(pairs, fails);
    if (decided == CellSet::end()) return;
    position.place({*decided, solution[*decided]});
    position.fillSingles();
  }
}

bool isSolvedByNestedTrials(Position& position, const Grid& solution, TrialRounds& rounds) {
  for (bool hasDropped = true; hasDropped;) {
    hasDropped = false;
    for (const Candidate wrong : rounds.listWrong(solution)) {
      if (!position[wrong.cell].contains(wrong.digit)) continue;
      Position trial = position;
      trial.place(wrong);
      if (rounds.run(trial) != TrialRounds::End::Contradiction) continue;
      position.eliminate({wrong.cell}, wrong.digit);
      hasDropped = true;
      if (rounds.run(position) == TrialRounds::End::Solved) return true;
    }
    rounds.run(position);
  }
  return false;
}

}  // namespace

int findDepth(const HouseMap& map, GridView puzzle, GridView shapedSolution, int ceiling) {
  const Grid solution = map.embed(shapedSolution);
  Position position(map, map.embed(puzzle));
  position.fillSingles();
  if (position.open().empty()) return 0;
  if (ceiling == 0) return 1;
  tryPairs(position, solution);
  if (position.open().empty()) return 1;
  TrialRounds& rounds = TrialRounds::ofThisThread(position);
  if (rounds.run(position) == TrialRounds::End::Solved) return 1;
  return ceiling == 1 || isSolvedByNestedTrials(position, solution, rounds) ? 2 : kGreatestDepth;
}

void requireOnlyHouses(const HouseMap& map) {
  if (map.deductions() == nullptr) return;
  throw std::invalid_argument("the depth of trials is not defined under the rule " +
                              std::string(map.deductions()->constraints().beyondHouses().front()->name()) +
                              "; the rating is");
}

bool isSolvedByTrials(Position position) {
  return TrialRounds::ofThisThread(position).run(position) == TrialRounds::End::Solved;
}

}  // namespace sudoku
