#include "tools/benchmark/report.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>

#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/run/cores.hpp"
#include "pipeline/support/json.hpp"
#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"
#include "tools/cli/version.hpp"

namespace sudoku {
namespace {

std::string cpuName() {
  std::ifstream info("/proc/cpuinfo");
  std::string model;
  for (std::string line; std::getline(info, line) && !line.empty();) {
    const std::string value(trim(line.substr(line.find(':') + 1)));
    if (line.starts_with("cpu family") || line.starts_with("CPU part")) model = "family " + value;
    if (line.starts_with("model\t")) model += ", model " + value;
    if (line.starts_with("model name")) return fmt::format("{} ({})", value, model);
  }
  return model.empty() ? "an unknown CPU" : model;
}

std::string rounded(double number) { return withCommas(static_cast<std::uint64_t>(std::llround(number))); }
double guessesEach(const Measurement& row) {
  return static_cast<double>(row.guesses) / static_cast<double>(row.records);
}

std::string toXmlText(std::string_view text) {
  std::string safe;
  for (const char c : printable(text))
    safe += contains("<>&\"", c) ? fmt::format("&#{};", int{c}) : std::string(1, c);
  return safe;
}

}  // namespace

std::string describeMachine() {
  return fmt::format("sudoku {} ({}); kernel {}; {}, {} cores", programVersion(), buildDescription(),
                     activeKernel().name, cpuName(), availableCores());
}

std::string tableHeader(bool compares) {
  return fmt::format("{:<20} {:<8} {:<11} {:>7} {:>14} {:>14} {:>6} {:>7}  {:<32} speed-up\n", "workload",
                     "task", "scope", "threads", "best /s", "median /s", "spread", "guesses",
                     compares ? " old median /s  ratio" : "cores that it can keep busy");
}

std::string tableRow(const Measurement& row, const std::optional<std::string>& comparison) {
  const std::string cores = row.ceilingToFile && row.ceilingToNull
                                ? fmt::format("{} to a file, {} to /dev/null", rounded(*row.ceilingToFile),
                                              rounded(*row.ceilingToNull))
                                : "";
  const std::string text = fmt::format(
      "{:<20} {:<8} {:<11} {:>7} {:>14} {:>14} {:>5.0f}% {:>7}  {:<32} {:>8}", printable(row.workload),
      row.task, row.scope, row.threads, rounded(row.best), rounded(row.median), 100 * row.spread(),
      row.scope.starts_with("serial") ? "" : fmt::format("{:.2f}", guessesEach(row)),
      comparison.value_or(cores), row.speedUp ? fmt::format("{:.2f}x", *row.speedUp) : "");
  return text.substr(0, text.find_last_not_of(' ') + 1) + '\n';
}

std::string toJson(const Benchmark& benchmark) {
  std::vector<std::string> rows;
  for (const Measurement& row : benchmark.results()) {
    const std::string ceilings = !row.ceilingToFile
                                     ? ""
                                     : fmt::format(R"(, "ceiling_cores": {{"file": {:.1f}, "null": {:.1f}}})",
                                                   *row.ceilingToFile, row.ceilingToNull.value_or(0));
    rows.push_back(fmt::format(
        R"({{"workload": {}, "task": "{}", "scope": "{}", "threads": {}, "records": {}, "guesses": {}, )"
        R"("best": {:.0f}, "median": {:.0f}, "worst": {:.0f}{}{}}})",
        toJsonString(row.workload), row.task, row.scope, row.threads, row.records, row.guesses, row.best,
        row.median, row.worst, ceilings,
        row.speedUp ? fmt::format(R"(, "speed_up": {:.2f})", *row.speedUp) : ""));
  }
  const std::time_t now = std::time(nullptr);
  std::tm utc{};
  std::array<char, 32> date{};
  std::strftime(date.data(), date.size(), "%FT%TZ", gmtime_r(&now, &utc));
  return fmt::format(
      R"({{"version": "{}", "command": "bench", "commit": {}, "date": "{}", "build": {}, "cpu": {}, "cores": {}, )"
      R"("kernel": "{}", "seed": {}, "repeats": {}, "signature": {}, "results": [)"
      "\n{}\n]}}\n",
      programVersion(), sourceCommit().empty() ? "null" : toJsonString(sourceCommit()), date.data(),
      toJsonString(buildDescription()), toJsonString(cpuName()), availableCores(), activeKernel().name,
      benchmark.plan().seed, benchmark.plan().repeats, benchmark.signature(), fmt::join(rows, ",\n"));
}

std::string toSvgChart(const Benchmark& benchmark) {
  constexpr int kLeft = 230;
  constexpr int kPlotWidth = 520;
  constexpr int kTop = 70;
  constexpr int kRowHeight = 17;
  constexpr std::array kColours = {"#1f5fa8", "#d9730d", "#2e8540", "#8a4baf", "#666666"};

  std::vector<Measurement> rows = benchmark.results();
  std::erase_if(rows, [](const Measurement& row) { return row.scope != "file"; });
  const auto [slowest, fastest] = std::ranges::minmax(rows, {}, &Measurement::best);
  const int firstPower = static_cast<int>(std::floor(std::log10(slowest.best)));
  const int lastPower = static_cast<int>(std::floor(std::log10(fastest.best))) + 1;
  const auto xOf = [&](double rate) {
    return kLeft + kPlotWidth * (std::log10(rate) - firstPower) / (lastPower - firstPower);
  };

  std::string marks;
  int y = kTop;
  std::size_t inGroup = 0;
  for (std::size_t i = 0; i < rows.size(); ++i, ++inGroup) {
    const Measurement& row = rows[i];
    if (i == 0 || row.workload != rows[i - 1].workload || row.task != rows[i - 1].task) {
      inGroup = 0;
      y += 8;
      marks += fmt::format(R"(<text x="{}" y="{}" text-anchor="end">{}, {}</text>)"
                           "\n",
                           kLeft - 12, y + kRowHeight + 4, toXmlText(row.workload), row.task);
    }
    y += kRowHeight;
    marks += fmt::format(
        R"(<g fill="{0}"><path d="M{1} {3}H{2:.1f}" stroke="{0}" opacity=".3"/><circle cx="{2:.1f}" cy="{3}" r="4.5"/>)"
        R"(<text x="{2:.1f}" y="{3}" dx="9" dy="4">{4} on {5}</text></g>)"
        "\n",
        kColours[inGroup % kColours.size()], kLeft, xOf(row.best), y, abbreviated(row.best),
        counted(row.threads, "thread"));
  }
  std::string axis;
  for (int power = firstPower; power <= lastPower; ++power) {
    axis += fmt::format(
        R"(<path d="M{0:.1f} {1}V{2}" stroke="#ddd"/><text x="{0:.1f}" y="{2}" dy="16" text-anchor="middle">{3}</text>)"
        "\n",
        xOf(std::pow(10, power)), kTop, y + 16, abbreviated(std::pow(10, power)));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="900" height="{}" font-family="sans-serif" font-size="12">)"
      "\n"
      R"(<rect width="100%" height="100%" fill="white"/><text x="20" y="30" font-size="16" font-weight="bold">Puzzles a second, file to file</text>)"
      "\n"
      R"(<text x="20" y="50" fill="#555">{}</text>)"
      "\n{}{}</svg>\n",
      y + 50, toXmlText(describeMachine()), axis, marks);
}

}  // namespace sudoku
