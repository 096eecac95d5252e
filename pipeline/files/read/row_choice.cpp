#include "pipeline/files/read/row_choice.hpp"

#include <fmt/ranges.h>

#include <map>

#include "engine/constraints/faults.hpp"
#include "pipeline/files/read/f_puzzles.hpp"

namespace sudoku {
namespace {

/// A message may have its text in a list of parts.
const Json* findGridIn(const Json& value, const Notation& notation) {
  if (!isTooShortForGrid(value, notation) && scanValue(value, notation).looksLikeGrid()) return &value;
  for (const Json& item : value.items) {
    if (const Json* grid = findGridIn(item, notation)) return grid;
  }
  return nullptr;
}

class Tallies {
 public:
  explicit Tallies(const ReadOptions& options) : options_(options) {}

  std::vector<ValueTally> all;

  void addRow(const Json& row) {
    if (row.is(Json::Kind::Object) || !scanValue(row, options_.notation).looksLikeGrid())
      addValuesOf(row, ColumnRole::Other);
  }

 private:
  void addValuesOf(const Json& holder, ColumnRole outer) {
    const bool inChat = isChat(holder);
    const bool inFPuzzle = isFPuzzle(holder);
    for (std::size_t index = 0; index < holder.items.size(); ++index) {
      const Json& item = holder.items[index];
      if (path_.empty()) position_ = index;
      const std::string name = nameOfValue(item, index, inChat);
      if (isRulesKey(name) || (inFPuzzle && !isOneOf(name, {"grid", "solution", options_.answerColumn})))
        continue;
      const ColumnRole role = outer == ColumnRole::Solution ? outer
                              : inChat && isUser(name)      ? ColumnRole::PerhapsPuzzle
                                                            : roleOfColumn(name);
      path_.push_back(name);
      if (inFPuzzle && name == "grid") {
        ++tallyFor(role, false).open;
      } else if ((name == options_.answerColumn && (hasName(item) || inChat)) ||
                 (options_.holdsAnswers && namesReply(name))) {
        // Whatever it holds is an answer.
        ++tallyFor(role, false).complete;
      } else if (const Json* value = inChat ? findGridIn(item, options_.notation) : &item) {
        add(*value, role, !inChat && !hasName(item));
      }
      path_.pop_back();
    }
  }

  void add(const Json& value, ColumnRole role, bool isNameless) {
    const Notation& notation = options_.notation;
    const ScannedText scanned = role == ColumnRole::Solution ? scanSolution(value, notation)
                                : role == ColumnRole::Other && isTooShortForGrid(value, notation)
                                    ? ScannedText()
                                    : scanValue(value, notation);
    const bool isGrid =
        scanned.looksLikeGrid() || (role != ColumnRole::Other && scanned.kind == ScannedText::Kind::Damaged);
    if (!isGrid && (value.is(Json::Kind::Object) || isChat(value))) return addValuesOf(value, role);
    // A list of puzzles, or their number, is no puzzle.
    if (!isGrid && value.isSet() && !value.is(Json::Kind::String) && role != ColumnRole::Solution &&
        role != ColumnRole::Other)
      return;
    ValueTally& tally = tallyFor(role, isNameless);
    if (!isGrid) {
      tally.others += value.isVacant() ? 0 : 1;
    } else if (role == ColumnRole::Other && scanned.isPuzzle() && !hasNoRepeats(scanned.puzzle) &&
               isCellMap(value, notation)) {
      ++tally.maps;
    } else {
      ++(scanned.isCompleteGrid() ? tally.complete : tally.open);
    }
  }

  ValueTally& tallyFor(ColumnRole role, bool isNameless) {
    const auto [place, isNew] = places_.try_emplace(path_, all.size());
    if (isNew) all.push_back({path_, role, position_, isNameless});
    ++all[place->second].rows;
    return all[place->second];
  }

  const ReadOptions& options_;
  std::map<ValuePath, std::size_t> places_;
  ValuePath path_;
  std::size_t position_ = 0;
};

/// By its name, in any case, or by its number from 1.
const ValueTally* findAsked(std::span<const ValueTally> tallies, const std::string& asked) {
  const std::string lower = toLower(asked);
  const ValueTally* found = nullptr;
  int best = 0;
  for (const ValueTally& tally : asked.empty() ? tallies.first(0) : tallies) {
    const int fit = tally.name() == asked                                                   ? 4
                    : toLower(tally.name()) == lower                                        ? 3
                    : toLower(tally.path.back()) == lower                                   ? 2
                    : tally.path.size() == 1 && std::to_string(tally.position + 1) == asked ? 1
                                                                                            : 0;
    if (fit > best) std::tie(found, best) = std::pair(&tally, fit);
  }
  return found;
}

enum class Evidence {
  None,
  OnlySolutions,
  Maps,
  CompleteGrids,
  OnlyALikelyName,
  OnlyItsName,
  Blanks,
  LikelyName,
  Name
};

Evidence evidenceFor(const ValueTally& tally) {
  if (tally.role == ColumnRole::Puzzle) return tally.holdsGrids() ? Evidence::Name : Evidence::OnlyItsName;
  if (tally.namesPuzzle()) return tally.holdsGrids() ? Evidence::LikelyName : Evidence::OnlyALikelyName;
  if (!tally.holdsGrids()) return tally.maps > 0 ? Evidence::Maps : Evidence::None;
  if (tally.role == ColumnRole::Solution) return Evidence::OnlySolutions;
  return tally.open >= tally.complete ? Evidence::Blanks : Evidence::CompleteGrids;
}

/// Good evidence in the row itself outweighs any in an object inside it.
std::pair<int, Evidence> weigh(const ValueTally& tally) {
  const Evidence evidence = evidenceFor(tally);
  return {evidence >= Evidence::Blanks ? static_cast<int>(kDeepestJson + 1 - tally.path.size()) : 0,
          evidence};
}

const ValueTally* chooseSolution(std::span<const ValueTally> tallies, const ValueTally& puzzle) {
  const ValueTally* named = nullptr;
  const ValueTally* complete = nullptr;
  const ValueTally* namedButEmpty = nullptr;
  for (const ValueTally& tally : tallies) {
    // It stands beside the puzzle, or beside an object around that.
    const bool isBeside = tally.path.size() <= puzzle.path.size() &&
                          std::equal(tally.path.begin(), tally.path.end() - 1, puzzle.path.begin());
    if (&tally == &puzzle || !isBeside) continue;
    if (tally.role == ColumnRole::Solution && tally.holdsGrids()) {
      named = &tally;
    } else if (tally.role == ColumnRole::Solution &&
               (tally.others == 0 || toLower(tally.path.back()) == "solution")) {
      namedButEmpty = &tally;
    } else if (tally.role == ColumnRole::Other && tally.holdsGrids() && tally.complete > tally.open &&
               complete == nullptr) {
      complete = &tally;
    }
  }
  return named != nullptr ? named : complete != nullptr ? complete : namedButEmpty;
}

RowPlan choose(std::span<const ValueTally> tallies, const ReadOptions& options) {
  const auto reply =
      std::ranges::find_if(tallies, [](const ValueTally& tally) { return namesReply(tally.path.back()); });
  if (options.holdsAnswers && reply != tallies.end()) return {.puzzle = *reply, .isReply = true};
  const ValueTally* puzzle = findAsked(tallies, options.column);
  const ValueTally* solution = findAsked(tallies, options.answerColumn);
  RowPlan plan{.hasAskedPuzzle = puzzle != nullptr, .hasAskedSolution = solution != nullptr};
  for (const ValueTally& tally : plan.hasAskedPuzzle ? tallies.first(0) : tallies) {
    if (&tally == solution || evidenceFor(tally) == Evidence::None) continue;
    if (puzzle == nullptr || weigh(tally) > weigh(*puzzle)) {
      puzzle = &tally;
      plan.rival.reset();
    } else if (weigh(tally) == weigh(*puzzle) && evidenceFor(tally) == Evidence::Blanks && !plan.rival) {
      plan.rival = tally;
    }
  }
  if (puzzle == nullptr) return plan;
  plan.puzzle = *puzzle;
  if (solution == nullptr) solution = chooseSolution(tallies, *puzzle);
  if (solution != nullptr && solution != puzzle) plan.solution = *solution;
  for (const ValueTally& tally : tallies) {
    if (&tally != puzzle && &tally != solution && tally.holdsGrids()) plan.others.push_back(tally);
  }
  return plan;
}

}  // namespace

const Json* findValue(const Json& holder, std::string_view name, const Notation& notation) {
  const bool inChat = isChat(holder);
  const std::size_t number =
      name.starts_with("column") ? parseNumber<std::size_t>(name.substr(6)).value_or(0) : 0;
  for (std::size_t index = holder.items.size(); index-- > 0;) {
    const Json& item = holder.items[index];
    if (!inChat && (hasName(item) ? item.key == name : index + 1 == number)) return &item;
    if (inChat && notation.isOfAnswers() && speakerOf(item) == name) return &item;
    if (const Json* grid = inChat && speakerOf(item) == name ? findGridIn(item, notation) : nullptr)
      return grid;
  }
  return nullptr;
}

const Json* findValue(const Json& row, const ValuePath& path, const Notation& notation) {
  const Json* value = &row;
  for (const std::string& name : path) value = value != nullptr ? findValue(*value, name, notation) : nullptr;
  return value;
}

std::string ValueTally::name() const { return fmt::format("{}", fmt::join(path, "/")); }

bool RowPlan::isOther(std::span<const std::string> path) const {
  return std::ranges::any_of(others,
                             [&](const ValueTally& other) { return std::ranges::equal(other.path, path); });
}

RowPlan chooseValues(const RowSample& sample, const ReadOptions& options) {
  Tallies all(options);
  std::size_t rows = 0;
  sample([&](const Json& row) {
    all.addRow(row);
    ++rows;
  });
  RowPlan plan = choose(all.all, options);
  if (!plan.puzzle || plan.puzzle->rows >= rows) return plan;
  // Rows of another kind say nothing of what stands beside this puzzle.
  Tallies alike(options);
  sample([&](const Json& row) {
    if (findValue(row, plan.puzzle->path, options.notation) != nullptr) alike.addRow(row);
  });
  return choose(alike.all, options);
}

}  // namespace sudoku
