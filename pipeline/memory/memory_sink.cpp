#include "pipeline/memory/memory_sink.hpp"

#include <cstring>

#include "pipeline/batch/facts.hpp"
#include "pipeline/batch/grid_rows.hpp"

namespace sudoku {

std::size_t MemorySink::encode(Batch& batch, Buffer& out) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const Outcome outcome = batch.outcomes[index];
    if (outcome.dropped) continue;
    Result result{.puzzle = {batch.shape(), nullptr}, .status = outcome.status, .rules = &classic_};
    if (!batch.searches.empty()) result.count = batch.searches[index].count;
    if (const auto* found = batch.find<assessments>(); found != nullptr && !(*found)[index].isMissing)
      result.rating = (*found)[index].rating;
    if (const std::shared_ptr<const RuleSet>& rules = batch.records().rulesOf(batch.record(index))) {
      const std::scoped_lock lock(mutex_);
      result.rules = rules_.emplace(rules.get(), rules)->first;
    }
    const std::size_t cells = batch.notation().cellCount();
    std::memcpy(extend(out, sizeof result), &result, sizeof result);
    appendDigits(out, batch.puzzle(index), cells);
    appendDigits(out, batch.solutionOf(index), cells);
  }
  return out.size();
}

bool MemorySink::write(std::string_view bytes) {
  const std::size_t before = results_.size();
  for (bytes = keptBytes_.emplace_back(bytes); !bytes.empty() && results_.size() < most_;) {
    Result result;
    std::memcpy(&result, bytes.data(), sizeof result);
    result.puzzle = {result.puzzle.shape(), reinterpret_cast<const Digit*>(bytes.data()) + sizeof result};
    result.solution = {result.puzzle.shape(), result.puzzle.end()};
    bytes.remove_prefix(sizeof result + std::size_t{2} * result.puzzle.size());
    result.number = ++seen_;
    if (seen_ > skip_) {
      results_.push_back(result);
    } else if (result.rules != &classic_) {
      const std::scoped_lock lock(mutex_);
      rules_.erase(rules_.find(result.rules));
    }
  }
  if (results_.size() == before) keptBytes_.pop_back();
  return results_.size() < most_;
}

}  // namespace sudoku
