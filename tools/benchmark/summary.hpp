#pragma once

#include <string>

#include "tools/benchmark/benchmark.hpp"

// The benchmark on one screen: each job from file to file, on the first and the last number of threads.
namespace sudoku {

std::string summaryHeader(const BenchPlan& plan);
/// The row that the last of `results` completes; empty if it completes none.
std::string summaryRow(const BenchPlan& plan, const std::vector<Measurement>& results);
/// The machine, and what limits more cores, in lines of at most 80 columns.
std::string summaryFooter(const Benchmark& benchmark);

}  // namespace sudoku
