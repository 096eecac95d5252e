#pragma once

#include <string>

#include "tools/benchmark/benchmark.hpp"

namespace sudoku {

/// The CPU, the kernel and the build, on one line.
std::string describeMachine();

// The benchmark on one screen: each job from file to file, on the first and the last number of threads.
std::string summaryHeader(const BenchPlan& plan);
/// The row that the last of `results` completes; empty if it completes none.
std::string summaryRow(const BenchPlan& plan, const std::vector<Measurement>& results);
/// The machine, and what limits more cores, in lines of at most 80 columns.
std::string summaryFooter(const Benchmark& benchmark);

// The table of --detail.
std::string tableHeader(bool compares);
/// A `comparison` stands in place of the cores.
std::string tableRow(const Measurement& row, const std::optional<std::string>& comparison);

std::string toJson(const Benchmark& benchmark);

/// The best rates file to file, by workload and thread count, on a logarithmic axis.
std::string toSvgChart(const Benchmark& benchmark);

}  // namespace sudoku
