#include "tools/benchmark/workload.hpp"

#include <algorithm>

#include "engine/equivalence/transformation.hpp"
#include "engine/generator/puzzle_generator.hpp"
#include "engine/generator/shaped_generator.hpp"
#include "engine/logic/difficulty_goal.hpp"
#include "engine/solver/learner.hpp"
#include "engine/solver/rule_solver.hpp"
#include "pipeline/files/file_source.hpp"
#include "pipeline/memory/memory_sink.hpp"
#include "pipeline/run/run.hpp"

namespace sudoku {
namespace {

Workload makeWorkload(std::string name, const GridList& originals, std::size_t size, std::uint64_t seed) {
  Workload workload{std::move(name), GridList(originals.shape(), size), {}, {}, {originals.shape()}};
  Random random(seed);
  for (std::size_t i = 0; i < size; ++i) {
    const GridView original = originals[i % originals.size()];
    Transformation(random, original.shape()).apply(original, workload.puzzles.at(i));
    workload.counts.push_back(i < originals.size() ? countByFallback(original)
                                                   : workload.counts[i % originals.size()]);
  }
  return workload;
}

std::vector<Workload> makeShapedWorkloads(Shape shape, std::size_t size, std::uint64_t seed) {
  const auto make = [&](const std::string& name, std::optional<Range> clues) {
    const std::size_t originals = std::min<std::size_t>(size, shape.side() < 10 ? 4096 : 128);
    return makeWorkload(name + '-' + shape.name(),
                        ShapedGenerator(shape, {seed, clues}).generate(0, originals).puzzles, size, seed);
  };
  return {make("easy", Range{shape.cellCount() / 2, shape.cellCount() / 2}), make("minimal", std::nullopt)};
}

}  // namespace

void readInParts(const std::string& path, const std::function<void(std::string_view)>& take) {
  const InputFile file(path);
  const std::unique_ptr<ByteStream> stream = file.whole();
  Buffer bytes;
  for (bool goesOn = true; goesOn; bytes.clear()) {
    goesOn = readUpTo(*stream, bytes, std::size_t{1} << 20);
    take(view(bytes));
  }
}

std::uint8_t countByFallback(GridView puzzle) {
  if (puzzle.shape().isClassic())
    return static_cast<std::uint8_t>(
        classicRuleSolver().search(Candidates::of(puzzle.classic()), {.solutions = 2}).count);
  Learner learner(puzzle.shape(), ShapedCandidates::of(puzzle), nullptr);
  std::uint8_t count = 0;
  while (count < 2 && learner.next({}) == Learner::Found::Solution) ++count;
  return count;
}

Workload readWorkload(std::string name, const std::string& path, const NotationWish& wish, std::size_t size) {
  FileSource source({path}, {.wish = wish});

  MemorySink sink({}, 0, size);
  run(source, Job(), sink);
  Workload workload{std::move(name), GridList(source.firstInput().notation().shape()), {}, path, wish};
  for (const Result& record : sink.results()) {
    const std::uint8_t count =
        isFailure(record.status) || !record.rules->isClassic() ? 0 : countByFallback(record.puzzle);
    if (count == 0) continue;
    workload.puzzles.add(record.puzzle);
    workload.counts.push_back(count);
  }
  return workload;
}

std::vector<Workload> makeBuiltInWorkloads(Shape shape, std::size_t size, std::uint64_t seed) {
  if (!shape.isClassic()) return makeShapedWorkloads(shape, size, seed);
  const auto make = [&](const char* name, PuzzleRequest request) {
    request.seed = seed;
    GridList originals;
    for (const Grid& puzzle : PuzzleGenerator(request).generate(0, std::min<std::size_t>(size, 4096)).puzzles)
      originals.add(puzzle);
    return makeWorkload(name, originals, size, seed);
  };
  return {make("easy", {.clues = Range{36, 36}}),
          make("blanked", {.clues = Range{21, 51}, .unique = false, .classroom = true}), make("minimal", {}),
          make("diabolical", {.goal = {DifficultyGoal{kDifficulties.back().least}}})};
}

}  // namespace sudoku
