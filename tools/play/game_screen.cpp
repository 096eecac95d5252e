#include "tools/play/game_screen.hpp"

#include <fmt/ranges.h>

#include <chrono>

#include "engine/compiled_rules.hpp"
#include "engine/logic/ladder.hpp"
#include "tools/play/board_panel.hpp"

namespace sudoku {
namespace {

std::string_view difficultyOf(const Game& game) {
  if (!game.isUnique()) return "several solutions";
  CompiledRules compiled(game.rules());
  return describeDifficulty(
      assess(compiled.houseMap(), game.givens(), {.ceiling = kDifficultyCeiling}).rating);
}

constexpr int kSideColumn = kBoardWidth + 3;
constexpr int kStatusRow = 1 + kBoardHeight;

class GameScreen {
 public:
  GameScreen(Game& game, const std::string& notice)
      : game_(game), artwork_(game.rules()), difficulty_(difficultyOf(game)), message_{{notice}, {}} {}

  Screen draw(bool hasColour) const {
    Screen screen;
    const Conflicts conflicts = game_.conflicts();
    std::string heading =
        fmt::format("Sudoku  {}{}{}", artwork_.caption.empty() ? "classic" : artwork_.caption,
                    difficulty_.empty() ? "" : ", ", difficulty_);
    constexpr int kClockColumn = Screen::kWidth - 9;
    if (heading.size() > kClockColumn) heading.replace(kClockColumn - 3, std::string::npos, "...");
    screen.write(0, 0, heading, Ink::Strong);
    screen.write(0, kClockColumn, fmt::format("{:>9}", formatClock(game_.seconds)));
    drawBoard(screen, 1, game_, artwork_, {conflicts.cells, message_.cells, hasColour});

    if (game_.isSolved()) {
      screen.write(kStatusRow, 0,
                   fmt::format("Solved in {}. Well done! Press q to quit.", formatClock(game_.seconds)),
                   Ink::Success);
    } else if (!conflicts.empty()) {
      screen.writeWrapped(kStatusRow, 0, kStatusRow + 1, "Conflict: " + nameBrokenRules(conflicts),
                          Ink::Strong);
    } else {
      screen.writeWrapped(kStatusRow, 0, message_.lines.front().empty() ? Screen::kHeight : kStatusRow + 1,
                          describeCursor(), Ink::Faint);
    }
    screen.writeWrapped(kStatusRow + 1, 0, Screen::kHeight, message_.lines.front());

    // A hint's chains take the legend's place.
    int row = 1;
    for (const std::string& chain : std::span(message_.lines).subspan(1))
      row = screen.writeWrapped(std::min(row, kStatusRow), kSideColumn, kStatusRow, chain) + 1;
    if (row == 1) drawLegend(screen);
    return screen;
  }

  void press(int key) {
    message_ = {{""}, {}};
    if (key == kUp || key == 'k') return game_.moveCursor(-1, 0);
    if (key == kDown || key == 'j') return game_.moveCursor(1, 0);
    if (key == kLeft || key == 'h') return game_.moveCursor(0, -1);
    if (key == kRight || key == 'l') return game_.moveCursor(0, 1);
    if (game_.isSolved()) return;

    const bool erases = key == '0' || key == kErase;
    const bool isDigitKey = key >= '1' && key <= '9';
    if ((erases || isDigitKey) && game_.givens()[game_.cursor] != kBlank)
      return say("A given cannot be changed.");
    if (erases) game_.clear();
    if (isDigitKey)
      pencils_ ? game_.toggleMark(static_cast<Digit>(key - '0')) : game_.enter(static_cast<Digit>(key - '0'));
    if (key == 'p') pencils_ = !pencils_;
    if (key == 'u' && !game_.undo()) say("There is nothing to undo.");
    if (key == 'r' && !game_.redo()) say("There is nothing to redo.");
    if (key == '?') showHint();
  }

 private:
  void say(const char* text) { message_.lines = {text}; }

  /// A reason that is too long for the lines under the board goes beside it.
  void showHint() {
    constexpr std::size_t kMostUnderBoard = (Screen::kHeight - kStatusRow - 1) * (Screen::kWidth - 10);
    message_ = game_.hint();
    const std::string first = message_.lines[0];
    const std::size_t colon = first.find(": ");
    if (first.size() <= kMostUnderBoard || colon == std::string::npos) return;
    message_.lines[0].resize(colon);
    message_.lines.insert(message_.lines.begin() + 1, first.substr(colon + 2));
  }

  static std::string nameBrokenRules(const Conflicts& conflicts) {
    std::vector<std::string> names;
    names.reserve(conflicts.rules.size());
    for (const Conflicts::BrokenRule& rule : conflicts.rules) names.push_back(rule.name);
    return fmt::format("{}", fmt::join(names, ", "));
  }

  /// The rules and pencil marks of the cell under the cursor, for which the board may have no room.
  std::string describeCursor() const {
    const Cell cell = game_.cursor;
    std::string text = cell.name();
    for (const std::string& mark : artwork_.marksAt[cell]) text += "  " + mark;
    if (!game_.sheet().pencilled[cell].empty()) text += "  marks ";
    for (const Digit digit : game_.sheet().pencilled[cell]) text += static_cast<char>('0' + digit);
    return text;
  }

  void drawLegend(Screen& screen) const {
    const std::array<std::array<const char*, 2>, 8> legend = {{{"arrows hjkl", "move"},
                                                               {"1-9", pencils_ ? "mark" : "fill"},
                                                               {"0 Del Bksp", "clear"},
                                                               {"p", pencils_ ? "pencil ON" : "pencil off"},
                                                               {"u", "undo"},
                                                               {"r", "redo"},
                                                               {"?", "hint"},
                                                               {"q", "save, quit"}}};
    for (int i = 0; i < std::ssize(legend); ++i) {
      screen.write(2 + 2 * i, kSideColumn, legend[i][0], Ink::Strong);
      screen.write(2 + 2 * i, kSideColumn + 12, legend[i][1], i == 3 && pencils_ ? Ink::Success : Ink::Plain);
    }
  }

  Game& game_;
  Artwork artwork_;
  std::string difficulty_;
  Game::Hint message_;
  bool pencils_ = false;
};

}  // namespace

void playGame(const Terminal& terminal, Game& game, const std::string& notice) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now() - std::chrono::seconds(game.seconds);
  GameScreen screen(game, notice);
  for (int key = kNoKey; key != 'q' && key != kInterrupt; key = terminal.readKey()) {
    if (!game.isSolved())
      game.seconds = std::chrono::duration_cast<std::chrono::seconds>(Clock::now() - start).count();
    if (key != kNoKey) screen.press(key);
    terminal.show(screen.draw(terminal.hasColour()));
  }
}

}  // namespace sudoku
