#include "pipeline/files/read/row.hpp"

#include <algorithm>
#include <utility>

#include "pipeline/files/read/f_puzzles.hpp"
#include "pipeline/files/read/unused.hpp"

namespace sudoku {

const Json& JoinedCells::join(const Json& row, const Notation& notation) {
  const std::vector<CellColumns> grids = findCellMembers(row, notation);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the result is a view of the row either way
  if (grids.empty()) return row;
  cells_.clear();
  cells_.reserve(grids.size() * notation.cellCount());
  members_.assign(row.items.begin(), row.items.end());
  for (const CellColumns& grid : grids) {
    for (const std::size_t index : grid) cells_.push_back(std::exchange(members_[index], {}));
    members_[grid[0]] = {.kind = Json::Kind::Array, .items = std::span(cells_).last(grid.size())};
  }
  std::erase_if(members_, [](const Json& member) { return !hasName(member) && member.is(Json::Kind::Null); });
  return object_ = {.kind = Json::Kind::Object, .items = members_};
}

Row::Row(const Json& value, const RowPlan& plan, const ReadOptions& options)
    : value_(value), options_(options), plan_(&plan) {
  const Notation& notation = options.notation;
  if (value.isCut()) {
    puzzle_ = ScannedText::damaged(
        fmt::format("this record has more values than the limit of {}", withCommas(kMostJsonValues)));
    return;
  }
  if (!value.is(Json::Kind::Object)) {
    puzzle_ = scanValue(value, notation);
    if (value.isScalar() || puzzle_.looksLikeGrid()) {
      puzzleValue_ = &value;
      return;
    }
  }
  if (!plan.puzzle || findValue(value, plan.puzzle->path, notation) == nullptr) planAlone(plan);
  if (plan_->puzzle) readPuzzle();
  if (plan_->solution)
    solutionValue_ = findValue(value, plan_->solution->path, options.notationOfSolutions());
  if (solutionValue_ != nullptr || !options.answerColumn.empty() || plan_->isReply) return;
  // The sample may have had no solutions.
  for (const Json& member : value.items) {
    if (&member != puzzleValue_ && !isTooShortForGrid(member, notation) &&
        roleOfColumn(member.key) == ColumnRole::Solution && scanSolution(member, notation).isRecord())
      solutionValue_ = &member;
  }
}

void Row::planAlone(const RowPlan& shared) {
  plan_ = &ownPlan_;
  ownPlan_ = chooseValues(sampleOf({&value_, 1}), options_);
  const std::optional<ValueTally>& own = ownPlan_.puzzle;
  if (!options_.column.empty() && !ownPlan_.hasAskedPuzzle) {
    puzzle_ = {.problem = formatMessage("this record has no key {}, which --column names",
                                        excerpt(options_.column))};
  } else if (ownPlan_.rival) {
    puzzle_ = ScannedText::damaged(formatMessage("both {} and {} hold a puzzle; choose one with --column",
                                                 excerpt(own->name()), excerpt(ownPlan_.rival->name())));
  } else if (!own || !own->holdsGrids()) {
    puzzle_ = {.problem = holdsOtherPuzzles(value_, options_.notation)
                              ? "this record holds a collection of puzzles, where one is expected"
                              : "no puzzle in this record"};
  } else if (own->role == ColumnRole::Solution || shared.isOther(own->path) ||
             (own->open == 0 && !own->namesPuzzle() && shared.puzzle && shared.puzzle->open > 0 &&
              std::ranges::any_of(value_.items, &Json::isVacant)) ||
             (shared.solution && shared.solution->path == own->path)) {
    puzzle_ = {.problem = "this record has a solution, but no puzzle"};
  } else {
    // No note has named this row's further grids, so `remarks` must.
    return ownPlan_.others.clear();
  }
  ownPlan_ = {.solution = shared.solution};
}

void Row::readPuzzle() {
  puzzleValue_ = &value_;
  for (const std::string& name : plan_->puzzle->path) {
    holders_.push_back(puzzleValue_);
    puzzleValue_ = findValue(*puzzleValue_, name, options_.notation);
  }
  const bool isForeign = isFPuzzle(*holders_.back());
  puzzle_ = isForeign ? scanVariant([&] { return readFPuzzle(*holders_.back()); })
                      : scanValue(*puzzleValue_, options_.notation);
  for (const Json* holder : std::span(holders_).first(holders_.size() - (isForeign ? 1 : 0)))
    readRulesIn(*holder);
}

void Row::readRulesIn(const Json& holder) {
  const auto rules = std::ranges::find_if(
      holder.items, [](const Json& member) { return statesRules(member) && member.isSet(); });
  if (rules == holder.items.end()) return;
  const std::size_t size = puzzleValue_->isScalar() ? puzzleValue_->text.size() : puzzleValue_->items.size();
  const auto isOfSize = [&](std::size_t side) {
    return size == side * side || (size == side && !puzzleValue_->isScalar());
  };
  const auto describeSize = [&] {
    return fmt::format("{} are only for 9x9, and this grid has another size", toLower(rules->key));
  };
  if (!puzzle_.isPuzzle() && std::ranges::any_of(std::array{4, 6, 12, 16}, isOfSize))
    puzzle_ = ScannedText::damaged(describeSize());
  if (!puzzle_.isPuzzle()) return;
  try {
    RuleSet read = readRules(holder);
    if (puzzle_.needsJson())
      throw BadRules("rules are given both inside the puzzle and in keys beside it; give them in one place");
    if (puzzle_.rules) read.pencilMarks = puzzle_.rules->pencilMarks;
    puzzle_.rules = std::make_shared<const RuleSet>(std::move(read));
  } catch (const BadRules& error) {
    puzzle_ = ScannedText::damaged(options_.notation.isClassic() ? error.what() : describeSize());
  }
}

void Row::forEachColumn(const std::function<void(std::string name, const Json&)>& use) const {
  if (puzzleValue_ == &value_ || (puzzleValue_ == nullptr && !value_.is(Json::Kind::Object))) return;
  const bool isForeign = isFPuzzle(value_);
  const bool hasOwnPuzzle = holders_.size() == 1 && !isChat(value_);
  bool isSolutionNamed = false;
  for (std::size_t index = 0; index < value_.items.size(); ++index) {
    const Json& member = value_.items[index];
    isSolutionNamed |= &member == solutionValue_;
    if (isForeign ? !isFPuzzleRemark(member.key) : puzzle_.isPuzzle() && statesRules(member)) continue;
    // An object with a key for each cell may hold more than the puzzle.
    const bool isPuzzle =
        hasOwnPuzzle && (hasName(member) ? member.key == puzzleValue_->key : &member == puzzleValue_);
    if (isPuzzle && !member.is(Json::Kind::Object)) continue;
    use(hasName(member)             ? std::string(member.key)
        : &member == solutionValue_ ? "solution"
                                    : nameOfColumn(index),
        member);
  }
  if (solutionValue_ != nullptr && !isSolutionNamed) use("solution", *solutionValue_);
}

std::vector<Remark> Row::remarks() const {
  std::vector<Remark> found;
  ValuePath path;
  for (std::size_t depth = 0; depth < holders_.size() && !isFPuzzle(*holders_[depth]); ++depth) {
    const Json& holder = *holders_[depth];
    const Json* inner = depth + 1 < holders_.size() ? holders_[depth + 1] : puzzleValue_;
    const bool inChat = isChat(holder);
    for (std::size_t index = 0; index < holder.items.size(); ++index) {
      const Json& member = holder.items[index];
      if (&member == inner || &member == solutionValue_ || statesRules(member)) continue;
      // Of the other messages, only a further puzzle matters.
      if (inChat && !holdsOtherPuzzles(member, options_.notation, puzzle_)) continue;
      path.push_back(nameOfValue(member, index, inChat));
      if (auto remark =
              plan_->isOther(path) ? std::nullopt : remarkOnUnused(path.back(), member, puzzle_, options_))
        found.push_back(std::move(*remark));
      path.pop_back();
    }
    if (inner != puzzleValue_) path.push_back(plan_->puzzle->path[depth]);
  }
  return found;
}

void Row::addTo(Records& records, Place place, std::string_view key) const {
  const Notation& notation = options_.notation;
  const Json& source = puzzleValue_ != nullptr ? *puzzleHolder() : value_;
  for (Remark& remark : remarks()) records.warn(std::move(remark.message), remark.kind);
  addScanned(records, place, puzzle_,
             puzzle_.isPuzzle() || source.is(Json::Kind::Null) ? "" : records.keep(source.toText()));
  if (options_.wantsStatedSolution && (solutionValue_ != nullptr || !options_.answerColumn.empty()))
    addStatedSolution(records, scanSolution(solutionValue_ != nullptr ? *solutionValue_ : Json(),
                                            options_.notationOfSolutions()));
  if (!options_.wantsColumns) return;

  forEachColumn([&](std::string name, const Json& member) {
    const bool isText = member.is(Json::Kind::String);
    // A reply is carried as it is.
    const bool isReply =
        isText && !options_.answerColumn.empty() && std::ranges::any_of(member.text, isLetter);
    const ScannedText solution =
        &member == solutionValue_ && !isReply ? scanValue(member, notation) : ScannedText{};
    records.addColumn({records.keep(std::move(name)),
                       records.keep(solution.isPuzzle() ? notation.textOf(solution.puzzle) : member.toText()),
                       solution.isPuzzle() ? Column::Kind::Solution
                       : isText            ? Column::Kind::Text
                                           : Column::Kind::Json});
  });
  if (options_.wantsKey && !key.empty() && findValue(value_, "key", notation) == nullptr)
    records.addColumn({"key", records.keep(std::string(key))});
}

}  // namespace sudoku
