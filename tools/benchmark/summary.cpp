
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"
#include "tools/benchmark/report.hpp"

namespace sudoku {
namespace {

constexpr std::size_t kWidth = 80;
constexpr std::size_t kJobWidth = 38;

std::string nameJob(const Measurement& row) {
  const std::string name = row.task == "grids"   ? "generate random grids"
                           : row.task == "count" ? "count solutions: " + printable(row.workload)
                                                 : row.task + ": " + printable(row.workload);
  return fmt::format("{:.{}}", name, kJobWidth);
}

/// Three figures are more than a timing is good for.
std::string roughly(double number) {
  const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(std::max(number, 1.0))) - 2));
  return withCommas(static_cast<std::uint64_t>(std::llround(number / unit) * std::llround(unit)));
}

std::string wrapped(std::string_view text) {
  return fmt::format("{}\n", fmt::join(wrapLines(text, kWidth), "\n"));
}

std::string describeLimit(std::vector<Measurement> rows) {
  std::erase_if(rows, [](const Measurement& row) { return !row.ceilingToFile || !row.ceilingToNull; });
  if (rows.empty()) return {};
  const Measurement& worst = *std::ranges::min_element(rows, {}, &Measurement::ceilingToFile);
  const bool isWriter = *worst.ceilingToNull > 2 * *worst.ceilingToFile;
  const auto cores = static_cast<std::uint64_t>(std::max(1.0, std::round(*worst.ceilingToFile)));
  return fmt::format(R"(One thread {}. So "{}" would gain nothing beyond about {}; {}.)",
                     isWriter ? "writes the output" : "hands out the input", nameJob(worst),
                     counted(cores, "core"),
                     isWriter ? "slower jobs can use more, and so can several runs with --shard"
                              : "a larger file, plain or .zst, can use more");
}

}  // namespace

std::string summaryHeader(const BenchPlan& plan) {
  const std::string first = fmt::format("{:<{}} {:>14}", "Puzzles a second, file to file", kJobWidth,
                                        counted(plan.threadCounts.front(), "thread"));
  if (plan.threadCounts.size() == 1) return first + '\n';
  return fmt::format("{} {:>14} {:>10}\n", first, counted(plan.threadCounts.back(), "thread"), "speed-up");
}

std::string summaryRow(const BenchPlan& plan, const std::vector<Measurement>& results) {
  const std::size_t counts = plan.threadCounts.size();
  const Measurement& last = results.back();
  const auto done = static_cast<std::size_t>(
      std::ranges::count_if(results, [&](const Measurement& row) { return row.isSameTask(last); }));
  if (last.scope != "file" || done % counts != 0) return {};
  const Measurement& first = results[results.size() - counts];
  const std::string start = fmt::format("{:<{}} {:>14}", nameJob(last), kJobWidth, roughly(first.median));
  if (counts == 1) return start + '\n';
  return fmt::format("{} {:>14} {:>9.2f}x\n", start, roughly(last.median), last.median / first.median);
}

std::string summaryFooter(const Benchmark& benchmark) {
  return wrapped(fmt::format("{}. Medians of {}; every result verified.", describeMachine(),
                             benchmark.plan().repeats)) +
         wrapped(describeLimit(benchmark.results()));
}

}  // namespace sudoku
