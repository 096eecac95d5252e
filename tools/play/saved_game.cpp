#include "tools/play/saved_game.hpp"

#include <fmt/ranges.h>

#include <cstdlib>
#include <fstream>

#include "pipeline/batch/rules_json.hpp"
#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/read/grid_scanner.hpp"
#include "pipeline/files/read/record_reader.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {
namespace {

constexpr int kSaveVersion = 1;

const Json& member(const Json& save, std::string_view key) {
  const Json* value = save.find(key);
  if (value == nullptr) throw Error("\"{}\" is missing", key);
  return *value;
}

template <class Value>
Value required(std::optional<Value> value, std::string_view key) {
  if (!value) throw Error("\"{}\" cannot be read", key);
  return *value;
}

PerCell<DigitSet> readMarks(const Json& list) {
  if (list.items.size() != kCellCount) throw Error("\"marks\" does not have 81 items");
  PerCell<DigitSet> marks{};
  for (const Cell cell : kCells) {
    for (const char digit : list.items[cell.index()].text) {
      if (digit < '1' || digit > '9') throw Error("\"marks\" cannot be read");
      marks[cell] |= DigitSet::of(static_cast<Digit>(digit - '0'));
    }
  }
  return marks;
}

std::filesystem::path stateFolder() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && state[0] == '/') return state;
  const char* home = std::getenv("HOME");
  if (home == nullptr || home[0] == '\0')
    throw Error("neither XDG_STATE_HOME nor HOME is set, so there is no place to save a game");
  return std::filesystem::path(home) / ".local/state";
}

}  // namespace

std::string serialise(const Game& game) {
  Buffer rules;
  appendRules(rules, game.rules());
  std::array<std::string, kCellCount> marks;
  for (const Cell cell : kCells) {
    for (const Digit digit : game.sheet().pencilled[cell])
      marks[cell.index()] += static_cast<char>('0' + digit);
  }
  return fmt::format(
      R"({{"version":{},"puzzle":"{}",{}"digits":"{}","marks":["{}"],"cursor":{},"seconds":{}}})"
      "\n",
      kSaveVersion, textOf(game.givens(), pencilMarksOf(&game.rules())), view(rules),
      game.sheet().digits.toString(), fmt::join(marks, R"(",")"), game.cursor.index(), game.seconds);
}

Game deserialise(std::string_view text) {
  JsonParser parser;
  const Json* parsed = parser.parse(text);
  if (parsed == nullptr) throw Error("{}", parser.problem());
  const Json& save = *parsed;
  if (member(save, "version").toInt() != kSaveVersion)
    throw Error("version {} is not known to this program", excerpt(member(save, "version").text));

  const ScannedText puzzle = scanForGrid(member(save, "puzzle").text, Notation::classic());
  if (!puzzle.isPuzzle() || puzzle.needsJson()) throw Error("\"puzzle\" cannot be read");
  RuleSet rules = readRules(save);
  if (puzzle.rules) rules.pencilMarks = puzzle.rules->pencilMarks;
  Game game(
      GridView(puzzle.puzzle).classic(), std::move(rules),
      Sheet{required(Grid::parse(member(save, "digits").text), "digits"), readMarks(member(save, "marks"))});
  game.cursor = Cell(required(parseNumber<std::uint8_t>(member(save, "cursor").text), "cursor") % kCellCount);
  game.seconds = required(parseNumber<std::uint32_t>(member(save, "seconds").text), "seconds");
  return game;
}

SaveSlot::SaveSlot() : path_(stateFolder() / "sudoku/game.json") {}

SaveSlot::Loaded SaveSlot::load() const {
  if (!std::filesystem::exists(path_)) return {};
  try {
    std::string text(kLongestRecord, '\0');
    std::ifstream file(path_, std::ios::binary);
    text.resize(file.read(text.data(), kLongestRecord).gcount());
    return {deserialise(text), {}};
  } catch (const std::exception& error) {
    std::filesystem::path aside;
    for (int number = 1; aside.empty() || std::filesystem::exists(aside); ++number)
      aside = fmt::format("{}.damaged-{}", path_.string(), number);
    std::filesystem::rename(path_, aside);
    return {std::nullopt, fmt::format("The saved game is damaged ({}). It has been set aside as {}",
                                      error.what(), aside.string())};
  }
}

void SaveSlot::save(const Game& game) const {
  std::filesystem::create_directories(path_.parent_path());
  writeFile(path_, serialise(game));
}

void SaveSlot::remove() const { std::filesystem::remove(path_); }

}  // namespace sudoku
