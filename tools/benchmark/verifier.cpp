#include "tools/benchmark/verifier.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/constraints/faults.hpp"
#include "tools/benchmark/workload.hpp"

namespace sudoku {
namespace {

class Digest {
 public:
  Digest() { XXH64_reset(&state_, 0); }
  void add(std::string_view bytes) { XXH64_update(&state_, bytes.data(), bytes.size()); }
  std::uint64_t value() const { return XXH64_digest(&state_); }

 private:
  XXH64_state_t state_{};
};

class VerifyingSink final : public Sink {
 public:
  explicit VerifyingSink(std::vector<Field> fields)
      : fields_(std::move(fields)), writer_(makeWriter({.fields = fields_})) {}

  std::span<const Field> fields() const override { return fields_; }

  std::size_t encode(Batch& batch, Buffer& out) override {
    for (std::size_t index = 0; index < batch.size(); ++index) {
      if (!batch.outcomes[index].hasSolution) continue;
      const GridView solution = batch.solutions[index];
      const GridView puzzle = batch.puzzle(index);
      const bool isRight =
          batch.rulesOf(index) == nullptr
              ? isSolution(solution, puzzle)
              : solution.isComplete() && keepsGivens(solution, puzzle) &&
                    batch.compiledRulesOf(index)->engine().runAll(solution.classic()).empty();
      if (!isRight) batch.refuse(index, "a wrong solution");
    }
    writer_->write(batch, out);
    return out.size();
  }

  bool write(std::string_view bytes) override {
    digest.add(bytes);
    return true;
  }

  Digest digest;

 private:
  std::vector<Field> fields_;
  std::unique_ptr<RecordWriter> writer_;
};

}  // namespace

bool isSolution(GridView solution, GridView puzzle) {
  return solution.isComplete() && hasNoRepeats(solution) && keepsGivens(solution, puzzle);
}

ExpectedOutput verifyRun(Job& job, const std::string& input, const NotationWish& wish, unsigned threads) {
  FileSource source({input}, {.wish = wish});
  VerifyingSink sink(job.traits.results);
  const Tally tally = run(source, job, sink, {.threads = threads}).tally;
  return {tally.records, tally.guesses, sink.digest.value()};
}

std::uint64_t digestOfFile(const std::string& path) {
  Digest digest;
  readInParts(path, [&](std::string_view bytes) { digest.add(bytes); });
  return digest.value();
}

}  // namespace sudoku
