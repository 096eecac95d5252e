#include "pipeline/jobs/derived.hpp"

#include "pipeline/support/text.hpp"

namespace sudoku {

Derived::Derived(std::shared_ptr<const Batch> from, Records& records, IfFailed ifFailed)
    : originals(*from), records_(records), ifFailed_(ifFailed) {
  records.setNotation(originals.notation());
  if (originals.settings().needs.original) records.originals = &originals.records();
  records.owners.push_back(std::move(from));
}

Searcher Derived::searcherFor(std::size_t original) {
  const RuleSet* rules = originals.rulesOf(original);
  return {rules != nullptr ? &compile_(rules)->solver() : nullptr, originals.settings().limits,
          originals.shape()};
}

Digit* Derived::add(std::size_t original, GridView solution, bool copiesColumns) {
  Findings& known = records_.known;
  const bool keepsSolution = solution && originals.settings().needs.solution;
  known.outcomes.push_back({.hasSolution = keepsSolution, .isExtra = true});
  if (!originals.searches.empty()) {
    known.searches.push_back({.count = originals.searches[original].count});
    if (originals.settings().needs.solution)
      known.solutions.add(solution ? solution : originals.puzzle(original));
  }
  last_ = original;
  if (records_.originals != nullptr)
    records_.originalIndexes.push_back(static_cast<std::uint32_t>(originals.first() + original));
  Digit* puzzle = records_.addCopy(originals.records(), originals.first() + original);
  for (const Column& column : copiesColumns ? originals.columnsOf(original) : std::span<const Column>())
    records_.addColumn(column);
  return puzzle;
}

void Derived::addUnwritten(std::size_t original) {
  originals.puzzle(original).copyTo(add(original));
  records_.known.outcomes.back().dropped = true;
}

void Derived::fail(std::size_t original, Status status, std::string problem) {
  addUnwritten(original);
  records_.known.outcomes.back().dropped = ifFailed_ == IfFailed::Nothing;
  records_.markFailed(std::move(problem), status);
}

void Derived::repeatFailure(std::size_t original) {
  const Status status = originals.outcomes[original].status;
  std::string problem(originals.problemOf(original));
  if (ifFailed_ != IfFailed::Original) return fail(original, status, std::move(problem));
  originals.puzzle(original).copyTo(add(original, originals.solutionOf(original)));
  records_.known.fail(records_.size() - 1, status, std::move(problem));
}

void Derived::note(std::size_t original, std::string message) {
  records_.known.remarks.push_back({Diagnostic::Kind::Note, records_.size(), std::move(message)});
  addUnwritten(original);
}

void Derived::end(std::size_t original) {
  if (last_ != original) addUnwritten(original);
  records_.known.outcomes.back().isExtra = false;
  for (const Remark& remark : originals.remarks) {
    if (std::min(remark.index, originals.size() - 1) == original)
      records_.warn(remark.message,
                    remark.kind == Diagnostic::Kind::Note ? Diagnostic::Kind::Warning : remark.kind);
  }
}

std::size_t endOfSameRules(const Batch& batch, std::size_t first, std::size_t end) {
  if (!batch.hasRules()) return end;
  const RuleSet* rules = batch.rulesOf(first);
  const auto isSame = [&](const RuleSet* other) {
    return other == rules || (other != nullptr && rules != nullptr && *other == *rules);
  };
  std::size_t next = first + 1;
  while (next < end && (!batch.isLive(next) || isSame(batch.rulesOf(next)))) ++next;
  return next;
}

Chunk deriveFrom(const Batch& batch, std::span<const std::size_t> partCounts, IfFailed ifFailed,
                 std::function<void(std::span<const Part>, Derived&, JobContext&)> derive) {
  // Item `starts[i]` is the first part of record i.
  std::vector<std::size_t> starts = {0};
  for (const std::size_t count : partCounts)
    starts.push_back(starts.back() + std::max<std::size_t>(count, 1));

  const auto load = [=, originals = std::make_shared<const Batch>(batch), derive = std::move(derive)](
                        const Chunk& chunk, Records& records, JobContext& context) {
    const Stopwatch watch;
    Derived results(originals, records, ifFailed);
    const auto originalOf = [&](std::size_t item) -> std::size_t {
      return std::ranges::upper_bound(starts, item) - starts.begin() - 1;
    };
    const std::size_t end = chunk.first + chunk.count;
    std::vector<Part> parts;
    std::size_t item = chunk.first;
    for (; item < end && (item == chunk.first || !(isHeavy(watch.seconds()) || records.isFull()));
         parts.clear()) {
      std::size_t original = originalOf(item);
      for (const std::size_t stop =
               std::min(end, starts[endOfSameRules(*originals, original, originalOf(end - 1) + 1)]);
           item < stop; ++item) {
        parts.push_back({original, item - starts[original], item + 1 == starts[original + 1]});
        original += parts.back().isLast ? 1 : 0;
      }
      derive(parts, results, context);
    }
    if (const std::size_t part = item - starts[originalOf(item)]; part > 0)
      records.continuation = std::make_shared<const std::string>(std::to_string(part));
    return item < end ? Rest{Chunk(chunk).splitOff(item - chunk.first)} : Rest();
  };
  Chunk all(load, starts.back());
  return batch.continuation ? all.splitOff(parseNumber<std::size_t>(*batch.continuation).value_or(0)) : all;
}

}  // namespace sudoku
