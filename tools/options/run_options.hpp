#pragma once

#include "pipeline/files/file_run.hpp"
#include "pipeline/run/cores.hpp"
#include "tools/options/arguments.hpp"

// The options that say what to read and write, and how to run.
namespace sudoku {

inline constexpr std::uint64_t kMostThreads = 1024;

Options shapeOptions();
/// The options that say how to read.
Options inputOptions();
/// Those of every batch command.
Options batchOptions();
Option maxGuessesOption();
Option maxRatingOption();
Option seedOption();
Option restartOption();
Option statsOption();
Option quietOption();
Option rulesOption(bool drawsMarks = false);
Option threadsOption();
Option firstDigitOption();

/// `--limit`, where 0 means none.
std::uint64_t limitFrom(const Arguments& arguments, std::uint64_t otherwise);
NotationWish notationWishFrom(const Arguments& arguments);
/// For a command without input. Throws `Error` for another shape with one of the options in `onlyClassic`.
Notation notationToMake(const Arguments& arguments, std::initializer_list<std::string_view> onlyClassic);
ReadOptions readOptionsFrom(const Arguments& arguments);
std::optional<Digit> firstDigitFrom(const Arguments& arguments, Shape shape);
/// `--rules`, passing over those that draw marks, if the command does that.
RuleSet rulesFrom(const Arguments& arguments);
/// `--seed`, or one drawn from the system.
std::uint64_t seedFrom(const Arguments& arguments);

/// `--threads`, `--rules`, `--max-guesses` and `--max-rating`.
RunOptions runOptionsFrom(const Arguments& arguments);
FileRun fileRunFrom(const Arguments& arguments);

}  // namespace sudoku
