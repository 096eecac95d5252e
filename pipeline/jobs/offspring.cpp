#include "pipeline/jobs/offspring.hpp"

#include <utility>

namespace sudoku {

void Offspring::add(std::size_t original, const PencilPuzzle& puzzle) {
  RuleSet rules = *originals_->rulesOf(original);
  rules.pencilMarks = puzzle.marks;
  ownRules_[size()] = std::make_shared<const RuleSet>(std::move(rules));
  add(original, puzzle.givens);
}

void Offspring::addUnwritten(std::size_t original) {
  add(original, ShapedGrid{grids_.shape()});
  entries_.back().outcome.dropped = true;
}

void Offspring::fail(std::size_t original, Status status, std::string problem, bool isWritten) {
  problems_.push_back({size(), std::move(problem)});
  addUnwritten(original);
  entries_.back().outcome = {.status = status, .dropped = !isWritten, .isExtra = true};
}

void Offspring::note(std::size_t original, std::string message) {
  notes_.push_back({size(), std::move(message)});
  addUnwritten(original);
}

void Offspring::end(std::size_t original) {
  if (entries_.empty() || entries_.back().original != original) addUnwritten(original);
  entries_.back().outcome.isExtra = false;
}

void Offspring::handOver(Batch& batch) {
  const auto whole = std::make_shared<const Offspring>(std::exchange(*this, emptyCopy()));
  if (whole->size() > 0) batch.replaceBy({whole->size(), std::bind_front(&Offspring::show, whole)});
}

void Offspring::show(Batch& batch, std::size_t first, std::size_t count) const {
  const Originals& originals = *originals_;
  Records& made = batch.scratchRecords(originals.notation());
  auto problem = std::ranges::lower_bound(problems_, first, {}, &Remark::index);
  while (made.size() < count && !made.isFull()) {
    const auto& [outcome, original] = entries_[first + made.size()];
    const GridView puzzle =
        kind_ == Kind::Solutions ? originals.puzzle(original) : grids_[first + made.size()];
    puzzle.copyTo(made.addCopy(*originals.records, originals.first + original));
    if (const auto own = ownRules_.find(first + made.size() - 1); own != ownRules_.end())
      made.setRules(own->second);
    for (const Column& column : originals.records->columnsOf(originals.record(original)))
      made.addColumn(column);
    if (isFailure(outcome.status)) made.markFailed(problem++->message, outcome.status);
  }
  batch.view(made, 0, made.size());
  for (const Remark& note : notes_) {
    if (note.index >= first && note.index < first + made.size())
      batch.notes.push_back({note.index - first, note.message});
  }
  batch.handBack(made.size());

  Facts& facts = batch.facts;
  if (kind_ != Kind::Puzzles) facts.solutions.reset(batch.shape(), batch.size());
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const auto& [outcome, original] = entries_[first + index];
    batch.outcomes[index] = outcome;
    if (kind_ == Kind::Puzzles) continue;
    batch.outcomes[index].hasSolution = outcome.isLive();
    if (outcome.isLive())
      facts.solutions.set(index,
                          kind_ == Kind::Solutions ? grids_[first + index] : originals.solutions[original]);
    facts.searches.push_back({.count = originals.searches[original].count});
  }
}

void breedInPlace(Batch& batch, const Offspring& empty, std::size_t items, std::size_t atOnce,
                  Breeder breed) {
  constexpr double kMostSeconds = 0.04;
  constexpr std::size_t kMostResults = 4096;
  for (const SearchResult& search :
       std::span(batch.facts.searches).first(std::min(batch.size(), batch.facts.searches.size())))
    batch.guesses += search.guesses;
  batch.replaceBy({items, [=, breed = std::move(breed)](Batch& own, std::size_t first, std::size_t count) {
                     const Stopwatch watch;
                     Offspring offspring = empty;
                     std::size_t done = 0;
                     do {
                       const std::size_t some = std::min(atOnce, count - done);
                       breed(offspring, own, first + done, some);
                       done += some;
                     } while (done < count && watch.seconds() < kMostSeconds &&
                              offspring.size() < kMostResults && own.sequels().empty());
                     own.handBack(done);
                     offspring.handOver(own);
                   }});
}

}  // namespace sudoku
