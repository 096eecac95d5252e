#include <fmt/format.h>

#include <thread>

#include "engine/generator/drawn_rules.hpp"
#include "engine/rules/registry.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/support/text.hpp"
#include "tests/support/reference.hpp"
#include "tests/support/sandbox.hpp"
#include "tools/play/saved_game.hpp"

namespace sudoku::test {
namespace {

TEST(GameModel, KeepsGivensAndUndoesEveryChange) {
  Game game(gridOf(kPuzzle), {});
  game.cursor = Cell(0, 2);
  EXPECT_FALSE(game.enter(1) || game.clear() || game.toggleMark(1) || game.undo());

  game.moveCursor(0, -2);
  EXPECT_TRUE(game.toggleMark(4) && game.toggleMark(5) && game.toggleMark(4) && game.enter(3));
  EXPECT_EQ(game.conflicts().cells, (CellSet{Cell(0, 0), Cell(0, 2)}));
  EXPECT_TRUE(game.clear());
  EXPECT_EQ(game.sheet().pencilled[Cell(0)], DigitSet::of(5));
  EXPECT_TRUE(game.undo() && game.undo() && game.redo());
  EXPECT_EQ(game.sheet().digits[Cell(0)], 3);
  EXPECT_TRUE(game.enter(4));
  EXPECT_FALSE(game.redo());
  EXPECT_THAT(game.hint().lines[0], HasSubstr("hidden single"));
}

TEST(GameModel, HintsLeadFromAnyStateToTheSolution) {
  for (const std::string& puzzle :
       {std::string("8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."),
        kEmptyPuzzle}) {
    Game game(gridOf(puzzle), {});
    game.cursor = Cell(0, 1);
    game.enter(8);
    EXPECT_EQ(game.hint().lines[0] == "The 8 in r1c2 leads to no solution.", game.isUnique());
    game.cursor = Cell(0, 1);
    game.clear();
    for (int hints = 0; hints < 500 && !game.isSolved(); ++hints) {
      const std::string hint = game.hint().lines[0];
      if (hint.starts_with(game.cursor.name() + '=')) game.enter(static_cast<Digit>(hint[5] - '0'));
    }
    EXPECT_TRUE(isSolutionOf(game.sheet().digits, gridOf(puzzle)));
  }
}

TEST(GameModel, HintsSolveEveryRuleByItsMarks) {
  for (const std::string_view name : generatedRuleNames()) {
    PuzzleRequest request{.seed = 1,
                          .drawMarks = DrawnRules({}, std::vector{std::string(name)}),
                          .goal = {DifficultyGoal{25, 49}}};
    const GeneratedPuzzles made = PuzzleGenerator(request).generate(0, 1);
    Game game(made.puzzles.at(0), made.rules.at(0));
    for (int hints = 0; hints < 1000 && !game.isSolved(); ++hints) {
      const std::string hint = game.hint().lines[0];
      ASSERT_THAT(hint, Not(HasSubstr("revealed"))) << name;
      if (hint.starts_with(game.cursor.name() + '=')) game.enter(static_cast<Digit>(hint[5] - '0'));
    }
    EXPECT_EQ(game.sheet().digits, made.solutions[0]) << name;
  }
}

TEST(GameModel, OpensASaveOfVersionOne) {
  const std::string text = readFile(kSourceFolder / "tests/released/1.0.0/game.json");
  const Game game = deserialise(text);
  EXPECT_EQ(game.rules().names, std::vector<std::string>{"diagonal"});
  EXPECT_FALSE(game.rules().cages.empty());
  EXPECT_EQ(game.sheet().digits[Cell(0)], 9);
  EXPECT_EQ(game.sheet().pencilled[Cell(1)], DigitSet::between(1, 2));
  EXPECT_EQ(serialise(game), text);
  EXPECT_THROW(deserialise(R"({"version":2)" + text.substr(text.find(','))), std::runtime_error);
}

/// The real program, in a tmux of its own.
class Board : public Sandbox {
 protected:
  /// A game saves itself when its terminal goes, and the folder can only be removed after that.
  void TearDown() override { run("tmux -S socket kill-server; flock --timeout 20 running true"); }

  void start(const std::string& command) const {
    write("start",
          "exec 9>running; flock 9; export XDG_STATE_HOME=$PWD/state; trap : INT; stty -g >before; " +
              command + "; echo ended with $?; stty -g | cmp - before && echo restored; read -r\n");
    output(R"(tmux -S socket kill-server 2>/dev/null || true; rm -f socket
      env -u NO_COLOR LC_ALL=C.UTF-8 tmux -u -S socket -f /dev/null new-session -d -x 80 -y 24 'bash start' ';' set status off)");
  }
  void press(const std::string& keys) const { output("tmux -S socket send-keys " + keys); }

  template <class Look>
  void waitFor(Look look, const std::string& expected) const {
    for (int tries = 0; tries < 1500 && look() != expected; ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    ASSERT_EQ(look(), expected) << output("tmux -S socket capture-pane -p");
  }
  void expectText(const std::string& text) const {
    waitFor([&] { return contains(output("tmux -S socket capture-pane -pJ"), text) ? text : ""; }, text);
  }
  void expectRed(const std::string& cells) const {
    waitFor([&] { return redCells(); }, cells);
  }

 private:
  /// Those whose middle has a red background.
  std::string redCells() const {
    std::string cells;
    int row = 0;
    bool isRed = false;
    for (const std::string& line : linesOf(output("tmux -S socket capture-pane -pe"))) {
      int column = 0;
      for (std::string_view rest = line; !rest.empty();) {
        if (rest.starts_with("\x1b[")) {
          for (const std::string_view code : split(rest.substr(2, rest.find('m') - 2), ';')) {
            if (code == "0" || (code.size() == 2 && code[0] == '4')) isRed = code == "41";
          }
          rest.remove_prefix(rest.find('m') + 1);
          continue;
        }
        if (isRed && column % 6 == 3) cells += Cell(row / 2 - 1, column / 6).name();
        rest.remove_prefix(firstCodePoint(rest).size);
        ++column;
      }
      ++row;
    }
    return cells;
  }
};

TEST_F(Board, DrawsMarksNamesThoseUnderTheCursorAndSavesThem) {
  write("in.jsonl",
        fmt::format(R"({{"puzzle": "{}", "rules": [{{"rule": "thermo", "cells": ["r1c1", "r1c2"]}},
    {{"rule": "whisper", "cells": ["r1c2", "r2c2"], "values": [4]}}]}})",
                    kEmptyPuzzle));
  start("sudoku play in.jsonl");
  expectText("(●)═══");
  press("5 l");
  expectText("r1c2  thermo  whisper 4");
  press("q");
  expectText("ended with 0");
  start("sudoku play state/sudoku/game.json");
  expectText("hjkl");
  press("3");
  expectText("Conflict: thermo");
  expectRed("r1c1r1c2");
}

TEST_F(Board, TurnsExactlyTheCellsInConflictRed) {
  write(
      "in.jsonl",
      fmt::format(
          R"({{"puzzle": "{}", "rules": ["diagonal"], "cages": [{{"sum": 10, "cells": ["r2c8", "r2c9"]}}]}})",
          kEmptyPuzzle));
  start("sudoku play in.jsonl");
  expectText("hjkl");
  press("5 Right Right Right Right 5");
  expectRed("r1c1r1c5");
  expectText("Conflict: row");
  press("BSpace");
  expectRed("");
  press("j j j j 5");
  expectRed("r1c1r5c5");
  expectText("Conflict: diagonal");
  press("DC");
  expectRed("");
  press("k k k l l l 3 l 4");
  expectRed("r2c8r2c9");
  expectText("Conflict: killer");
  press("0");
  expectRed("");
}

TEST_F(Board, MarksConflictsWithoutColour) {
  start("NO_COLOR=1 sudoku play " + kPuzzle);
  expectText("hjkl");
  press("3");
  expectText("[!3!]│     │ !3! ");
  expectRed("");
}

TEST_F(Board, PlaysAGameToTheEnd) {
  start("echo " + kPuzzle + " | sudoku play -");
  expectText("classic, easy");
  std::string keys;
  for (int i = 0; i < 81; ++i) keys += fmt::format("{} l {}", kSolution[i], i % 9 == 8 ? "j " : "");
  press(keys);
  expectText("Solved in");
  press("q");
  expectText("ended with 0");
  EXPECT_FALSE(std::filesystem::exists(path("state/sudoku/game.json")));
}

TEST_F(Board, ShowsTheReasonOfALongHintBesideTheBoard) {
  // The model says which keys lead to the first hint that the three lines under the board cannot hold.
  constexpr std::size_t kMostUnderBoard = 210;
  output("sudoku generate 1 --seed 1 --rules killer --difficulty hard --to jsonl >in.jsonl");
  JsonParser parser;
  const std::string record = read("in.jsonl");
  Game game(Grid{}, readRules(*parser.parse(record)));
  std::string keys = "?";
  std::string hint = game.hint().lines[0];
  for (; hint.size() <= kMostUnderBoard; hint = game.hint().lines[0]) {
    ASSERT_FALSE(game.isSolved());
    if (hint.starts_with(game.cursor.name() + '=') && game.enter(static_cast<Digit>(hint[5] - '0')))
      keys += hint[5];
    keys += '?';
  }

  start("sudoku play in.jsonl");
  expectText("hjkl");
  press("-l '" + keys + "'");
  const std::size_t colon = hint.find(": ");
  const auto readSidePanel = [&] {
    return output(
        R"(tmux -S socket capture-pane -p -S 1 -E 19 | LC_ALL=C.UTF-8 sed -E 's/^.{0,58}//' | tr -s ' \n' ' ')");
  };
  waitFor(readSidePanel, hint.substr(colon + 2) + ' ');
  expectText(hint.substr(0, std::min<std::size_t>(colon, 40)));
  press("l");
  expectText("hjkl");
}

TEST_F(Board, SavesOnCtrlCRestoresTheTerminalAndResumes) {
  start("sudoku play --seed 1");
  expectText("Killer");
  press("3 p 1 2 7 p l 9");
  expectText("127");
  press("C-c");
  expectText("restored");
  const std::string saved = read("state/sudoku/game.json");

  start("sudoku play");
  expectText("Resume (killer");
  press("Enter");
  expectText("127");
  press("q");
  expectText("Saved to");
  EXPECT_THAT(read("state/sudoku/game.json"), StartsWith(saved.substr(0, saved.find("seconds"))));
}

TEST_F(Board, SetsADamagedSaveAsideAndMindsItsWindow) {
  output("mkdir -p state/sudoku; echo '{\"version\":1,' >state/sudoku/game.json");
  start("sudoku play");
  expectText("The saved game is damaged");
  EXPECT_EQ(read("state/sudoku/game.json.damaged-1"), "{\"version\":1,\n");
  press("2 1");
  expectText("Diagonal, easy");
  output("tmux -S socket resize-window -x 70 -y 20");
  expectText("too small");
  output("tmux -S socket resize-window -x 100 -y 30");
  expectText("Diagonal, easy");
  expectRefusal("sudoku play", "needs a terminal");
}

}  // namespace
}  // namespace sudoku::test
