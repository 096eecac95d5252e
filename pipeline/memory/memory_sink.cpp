#include "pipeline/memory/memory_sink.hpp"

#include <cstring>

namespace sudoku {

std::size_t MemorySink::encode(Batch& batch, Buffer& out) {
  for (std::size_t index = 0; index < batch.size(); ++index) {
    const Outcome outcome = batch.outcomes[index];
    if (outcome.dropped) continue;
    Result result{.puzzle = batch.puzzles()[index], .status = outcome.status, .rules = &classic_};
    if (outcome.hasSolution) result.solution = batch.facts.solutions[index];
    if (!batch.facts.searches.empty()) result.count = batch.facts.searches[index].count;
    if (const std::shared_ptr<const RuleSet>& rules = batch.source().rulesOf(batch.record(index))) {
      const std::scoped_lock lock(mutex_);
      result.rules = rules_.emplace(rules.get(), rules)->first;
    }
    std::memcpy(extend(out, sizeof result), &result, sizeof result);
  }
  return out.size();
}

bool MemorySink::write(std::string_view bytes) {
  for (; !bytes.empty() && results_.size() < most_; bytes.remove_prefix(sizeof(Result))) {
    Result result;
    std::memcpy(&result, bytes.data(), sizeof result);
    result.number = ++seen_;
    if (seen_ > skip_) {
      results_.push_back(result);
    } else if (result.rules != &classic_) {
      const std::scoped_lock lock(mutex_);
      rules_.erase(rules_.find(result.rules));
    }
  }
  return results_.size() < most_;
}

}  // namespace sudoku
