#pragma once

#include <string>

#include "tools/benchmark/measurements.hpp"

namespace sudoku {

/// The CPU, the kernel and the build, on one line.
std::string describeMachine();

std::string tableHeader();
std::string tableRow(const Measurement& row);

std::string toJson(const Benchmark& benchmark, std::uint64_t seed, int repeats);

/// The best rates file to file, by workload and thread count, on a logarithmic axis.
std::string toSvgChart(const Benchmark& benchmark);

}  // namespace sudoku
