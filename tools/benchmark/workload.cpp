#include "tools/benchmark/workload.hpp"

#include <algorithm>

#include "engine/generator/puzzle_generator.hpp"
#include "engine/logic/difficulty_goal.hpp"
#include "engine/solver/rule_solver.hpp"
#include "engine/symmetry/transformation.hpp"
#include "pipeline/files/file_source.hpp"
#include "pipeline/memory/memory_sink.hpp"
#include "pipeline/run/run.hpp"

namespace sudoku {
namespace {

std::uint8_t countByRules(const Grid& puzzle) {
  return static_cast<std::uint8_t>(
      classicRuleSolver().search(Candidates::of(puzzle), {.solutions = 2}).count);
}

Workload makeWorkload(std::string name, const std::vector<Grid>& originals, std::size_t size,
                      std::uint64_t seed) {
  Workload workload{std::move(name), {}, {}};
  Random random(seed);
  for (std::size_t i = 0; i < size; ++i) {
    const Grid& original = originals[i % originals.size()];
    workload.puzzles.push_back(Transformation(random)(original));
    workload.counts.push_back(i < originals.size() ? countByRules(original)
                                                   : workload.counts[i % originals.size()]);
  }
  return workload;
}

}  // namespace

Workload readWorkload(std::string name, const std::string& path, std::size_t size) {
  FileSource source({path}, {});
  Job read;
  MemorySink sink({}, 0, size);
  run(source, read, sink);
  Workload workload{std::move(name), {}, {}, path};
  for (const Result& record : sink.results()) {
    const std::uint8_t count =
        isFailure(record.status) || !record.rules->isClassic() ? 0 : countByRules(record.puzzle);
    if (count == 0) continue;
    workload.puzzles.push_back(record.puzzle);
    workload.counts.push_back(count);
  }
  return workload;
}

std::vector<Workload> makeBuiltInWorkloads(std::size_t size, std::uint64_t seed) {
  const auto make = [&](const char* name, PuzzleRequest request) {
    request.seed = seed;
    return makeWorkload(name, PuzzleGenerator(request).generate(0, std::min<std::size_t>(size, 4096)).puzzles,
                        size, seed);
  };
  return {make("easy", {.clues = Range{36, 36}}),
          make("blanked", {.clues = Range{21, 51}, .unique = false, .classroom = true}), make("minimal", {}),
          make("diabolical", {.goal = {DifficultyGoal{kDifficulties.back().least}}})};
}

}  // namespace sudoku
