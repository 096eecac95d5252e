#include "tools/play/menu.hpp"

#include <algorithm>

#include "engine/rules/registry.hpp"
#include "pipeline/jobs/producers.hpp"
#include "pipeline/memory/memory_sink.hpp"
#include "pipeline/run/run.hpp"
#include "tools/play/game_screen.hpp"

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

Game generateGame(Producer produce, const RuleSet& rules) {
  IndexSource source(0, 1, std::move(produce));
  Job job;
  MemorySink sink;
  if (!run(source, job, sink, {.rules = rules}).allSucceeded)
    throw std::runtime_error("no such puzzle was found");
  return {sink.results().at(0).puzzle.classic(), *sink.results().at(0).rules};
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
    const std::string& kind = kinds[*chosen];
    if (kind.starts_with("Resume")) return saved;
    if (kind == "Killer")
      return generateGame(puzzleProducer({.seed = seed}, DrawnRules({}, std::vector<std::string>{"killer"})),
                          {});

    const std::optional<std::size_t> level = choose(terminal, kind, levels, "", true);
    if (!level) break;
    if (*level == levels.size()) continue;
    const RuleSet rules = kind == "Diagonal" ? RuleSet{.names = {"diagonal"}} : RuleSet{};
    // Fewer givens would make an easy puzzle no harder, only longer.
    const PuzzleRequest request{
        .seed = seed,
        .clues = *level == 0 ? std::optional(Range{32, 38}) : std::nullopt,
        .symmetry = kClueSymmetries[1],
        .goal = {DifficultyGoal{kDifficulties[*level].least, kDifficulties[*level].most}}};
    return generateGame(puzzleProducer(request, DrawnRules(rules)), rules);
  }
  return std::nullopt;
}

}  // namespace sudoku
