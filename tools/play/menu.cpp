#include "tools/play/menu.hpp"

#include "engine/compiled_rules.hpp"
#include "engine/generator/drawn_rules.hpp"
#include "engine/rules/registry.hpp"

namespace sudoku {
namespace {

/// The item chosen, or none on `q`. Where the menu `canGoBack`, Escape gives the number of items.
std::optional<std::size_t> choose(const Terminal& terminal, std::string_view title,
                                  const std::vector<std::string>& items, const std::string& notice,
                                  bool canGoBack) {
  constexpr int kLeftMargin = 22;
  for (std::size_t chosen = 0;;) {
    Screen screen;
    screen.write(4, kLeftMargin, title, Ink::Strong);
    for (std::size_t i = 0; i < items.size(); ++i) {
      const int row = 7 + 2 * static_cast<int>(i);
      screen.write(row, kLeftMargin, fmt::format(" {}  {}", i + 1, items[i]));
      for (int column = 0; column < 40 && i == chosen; ++column)
        screen.at(row, kLeftMargin + column).paper = Paper::Cursor;
    }
    screen.write(17, kLeftMargin,
                 fmt::format("Enter or a number chooses, {}q quits", canGoBack ? "Esc goes back, " : ""),
                 Ink::Faint);
    screen.writeWrapped(20, 0, Screen::kHeight, notice);
    terminal.show(screen);

    const int key = terminal.readKey();
    if (key == 'q' || key == kInterrupt) return std::nullopt;
    if (key == '\x1b' && canGoBack) return items.size();
    if (key == '\n' || key == ' ') return chosen;
    if (key >= '1' && key < '1' + std::ssize(items)) return key - '1';
    if (key == kDown || key == 'j') chosen = (chosen + 1) % items.size();
    if (key == kUp || key == 'k') chosen = (chosen + items.size() - 1) % items.size();
  }
}

/// In the order of the menu.
enum class MenuItem { Resume, Classic, Diagonal, Killer };

Game generateGame(PuzzleRequest request, const DrawnRules& rules) {
  CompiledRules compiled(rules.ofGrids());
  if (!compiled.rules().isClassic()) request.rules = &compiled.solver();
  if (rules.drawsMarks()) request.drawMarks = rules;
  const GeneratedPuzzles made = PuzzleGenerator(request).generate(0, 1);
  if (made.shortfall) throw std::runtime_error("no such puzzle was found");
  return {made.puzzles.front(), rules.drawsMarks() ? made.rules.front() : compiled.rules()};
}

}  // namespace

std::optional<Game> chooseGame(const Terminal& terminal, const std::optional<Game>& saved,
                               const std::string& notice, std::uint64_t seed) {
  std::vector<std::string> kinds = {"Classic", "Diagonal", "Killer"};
  if (saved) {
    const std::string rules = describeExtraRules(saved->rules());
    kinds.insert(kinds.begin(), fmt::format("Resume ({}, {})", rules.empty() ? "classic" : rules,
                                            formatClock(saved->seconds)));
  }
  const std::vector<std::string> levels = {"Easy", "Medium", "Hard", "Diabolical"};

  while (const std::optional<std::size_t> chosen = choose(terminal, "Sudoku", kinds, notice, false)) {
    const auto item = static_cast<MenuItem>(*chosen + (saved ? 0 : 1));
    if (item == MenuItem::Resume) return saved;
    if (item == MenuItem::Killer)
      return generateGame({.seed = seed}, DrawnRules({}, std::vector<std::string>{"killer"}));

    const std::optional<std::size_t> level = choose(terminal, kinds[*chosen], levels, "", true);
    if (!level) break;
    if (*level == levels.size()) continue;
    const RuleSet rules = item == MenuItem::Diagonal ? RuleSet{.names = {"diagonal"}} : RuleSet{};
    // Fewer givens would make an easy puzzle no harder, only longer.
    const PuzzleRequest request{
        .seed = seed,
        .clues = *level == 0 ? std::optional(Range{32, 38}) : std::nullopt,
        .symmetry = kClueSymmetries[1],
        .goal = {DifficultyGoal{kDifficulties[*level].least, kDifficulties[*level].most}}};
    return generateGame(request, DrawnRules(rules));
  }
  return std::nullopt;
}

}  // namespace sudoku
