#include "tools/cli/batch_command.hpp"
#include "tools/commands/commands.hpp"
#include "tools/options/puzzle_options.hpp"

namespace sudoku {

Command generateCommand() {
  return {"generate",
          "Write N distinct puzzles with one solution; minimal unless an option says otherwise",
          Command::Operands::Count,
          Options{{"--clues", "A-B", "the number of givens"},
                  {"--spread", "", "every number of givens in the range comes equally often"},
                  symmetryOption(),
                  {"--blanks", "A-B",
                   "classroom puzzles with that many blanks, two or more in every box; they may have several "
                   "solutions"},
                  {"--unique", "", "with --blanks: exactly one solution"},
                  depthOption(),
                  {"--max-seconds", "S", "give up if one core finds no puzzle in S seconds (default: 45)"},
                  firstDigitOption(),
                  rulesOption(true)} +
              shapeOptions() + difficultyOptions() + batchOptions(),
          {"sudoku generate 1e5 --seed 7 --fields puzzle,solution -o set.csv",
           "sudoku generate 10 --clues 28-32 --symmetry rotate180 --to pretty",
           "sudoku generate 30 --clues 20-34 --spread --fields puzzle,clues",
           "sudoku generate 100 --shape 6x6 --clues 14"},
          [](const Arguments& arguments) { return BatchCommand(arguments, true).generate(puzzlesFrom); }};
}

}  // namespace sudoku
