#pragma once

#include <string>

#include "tools/benchmark/benchmark.hpp"

namespace sudoku {

/// The CPU, the kernel and the build, on one line.
std::string describeMachine();

std::string tableHeader(bool compares);
/// A `comparison` stands in place of the cores.
std::string tableRow(const Measurement& row, const std::optional<std::string>& comparison);

std::string toJson(const Benchmark& benchmark);

/// The best rates file to file, by workload and thread count, on a logarithmic axis.
std::string toSvgChart(const Benchmark& benchmark);

}  // namespace sudoku
