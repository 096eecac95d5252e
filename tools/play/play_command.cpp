
#include <unistd.h>

#include <utility>

#include "pipeline/memory/memory_sink.hpp"
#include "pipeline/support/error.hpp"
#include "tools/cli/console.hpp"
#include "tools/commands/commands.hpp"
#include "tools/play/game_screen.hpp"
#include "tools/play/menu.hpp"
#include "tools/play/saved_game.hpp"

namespace sudoku {
namespace {

/// The failures of other records are of no interest.
class OneRecordConsole final : public Console {
 public:
  explicit OneRecordConsole(std::uint64_t number) : Console(false), number_(number) {}

  void report(const Diagnostic& diagnostic) override {
    if (diagnostic.kind != Diagnostic::Kind::Failure || diagnostic.record == number_)
      Console::report(diagnostic);
  }

 private:
  std::uint64_t number_;
};

Game gameFromInput(const std::string& input, const Arguments& arguments) {
  const std::uint64_t number = arguments.count("--number", 1, kNoLimit - 1).value_or(1);
  FileSource source({input}, readOptionsFrom(arguments));
  MemorySink sink({}, number - 1, 1);
  OneRecordConsole console(number);
  run(source, Job(), sink, {.rules = rulesFrom(arguments), .observer = &console});
  const auto refuse = [&](std::string_view why) {
    return Error("there is no puzzle {} to play in {}: {}", number, input == "-" ? "standard input" : input,
                 why);
  };
  if (sink.results().empty()) throw refuse("it has fewer records");
  const Result& found = sink.results().front();
  if (isFailure(found.status)) throw refuse(fmt::format("that record is {}", nameOf(found.status)));
  if (!found.puzzle.shape().isClassic())
    throw refuse("the board is only for 9x9, and this is " + found.puzzle.shape().name());
  try {
    return {found.puzzle.classic(), *found.rules};
  } catch (const std::invalid_argument& error) {
    throw refuse(error.what());
  }
}

bool isSamePuzzle(const Game& game, const std::optional<Game>& other) {
  return other && other->givens() == game.givens() && other->rules() == game.rules();
}

ExitCode runPlay(const Arguments& arguments) {
  if (arguments.operands.size() > 1) throw Error("play takes one input; --number chooses a puzzle in it");
  const bool hasInput = !arguments.operands.empty() || isatty(STDIN_FILENO) == 0;
  if (!hasInput && (arguments.has("--rules") || arguments.has("--number")))
    throw Error("--rules and --number need an input, as in 'sudoku play puzzles.txt --number 3'");
  Terminal::require();
  std::optional<Game> game;
  if (hasInput) game = gameFromInput(arguments.operands.empty() ? "-" : arguments.operands[0], arguments);
  const SaveSlot slot;
  const auto [saved, problem] = slot.load();
  {
    const Terminal terminal;
    std::string notice = problem;
    if (!game) {
      game = chooseGame(terminal, saved, std::exchange(notice, {}), seedFrom(arguments));
    } else if (isSamePuzzle(*game, saved)) {
      game = saved;
      notice = "You have a saved game of this puzzle, and go on where you left off.";
    }
    if (game && saved && !isSamePuzzle(*game, saved))
      notice =
          "You have a saved game of another puzzle. If you write in this one, it replaces that game when you "
          "quit.";
    if (game) playGame(terminal, *game, notice);
  }

  if (!game) return ExitCode::Success;
  if (game->isSolved()) {
    if (isSamePuzzle(*game, saved)) slot.remove();
  } else if (!saved || isSamePuzzle(*game, saved) || game->sheet() != Sheet{game->givens()}) {
    slot.save(*game);
    printMessage(fmt::format("Saved to {}; 'sudoku play' offers to resume it.", slot.path().string()));
  }
  return ExitCode::Success;
}

}  // namespace

Command playCommand() {
  return {"play",
          "Play on a board in the terminal: a new puzzle, a saved game, or one from a file",
          Options{{"--number", "K", "play the input's Kth puzzle (default: the first)"},
                  {"--seed", "S", "the same seed makes the menu offer the same new puzzles"}} +
              inputOptions(),
          {"sudoku play", "sudoku play puzzles.txt --number 3"},
          nullptr,
          Command::Operands::OptionalInputs,
          runPlay,
          "Print and play"};
}

}  // namespace sudoku
