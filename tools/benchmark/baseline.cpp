#include "tools/benchmark/baseline.hpp"

#include <cmath>

#include "pipeline/support/error.hpp"
#include "pipeline/support/json.hpp"

namespace sudoku {

Baseline::Baseline(const std::string& path) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  const auto refuse = [&](std::string_view why) {
    return Error("--compare: {} is no JSON of 'sudoku bench --stats': {}", path, why);
  };
  std::string text;
  readInParts(path, [&](std::string_view bytes) {
    if (text.append(bytes).size() > kMostBytes) throw refuse("it is too large");
  });

  JsonParser parser;
  const Json* run = parser.parse(text);
  if (run == nullptr) throw refuse(parser.problem());
  const auto member = [&](const Json& object, std::string_view key) -> const Json& {
    if (const Json* found = object.find(key)) return *found;
    throw refuse(fmt::format("it has no {}", key));
  };
  for (const Json& row : member(*run, "results").items) {
    const auto word = [&](std::string_view key) { return std::string(member(row, key).text); };
    const auto rate = [&](std::string_view key) { return parseNumber<double>(word(key)).value_or(0); };
    rows_.push_back({word("workload"), word("task"), word("scope"),
                     parseNumber<unsigned>(word("threads")).value_or(0), 0, 0, rate("best"), rate("median"),
                     rate("worst")});
  }
  repeats_ = member(*run, "repeats").toInt().value_or(0);
  for (const char* key : {"version", "commit", "date", "kernel", "cpu"}) {
    if (const Json* value = run->find(key))
      description_.append(description_.empty() ? "" : "; ").append(printable(value->text));
  }
}

std::string Baseline::compare(const Measurement& row, int repeats) const {
  // Fewer runs do not show their spread.
  constexpr int kFewestRepeats = 3;
  const auto old = std::ranges::find_if(
      rows_, [&](const Measurement& each) { return each.isSameTask(row) && each.threads == row.threads; });
  if (old == rows_.end() || old->median <= 0) return {};
  const double ratio = row.median / old->median;
  const bool differs = std::min(repeats, repeats_) >= kFewestRepeats &&
                       std::max(ratio, 1 / ratio) - 1 > std::max(row.spread(), old->spread()) &&
                       (row.worst > old->best || row.best < old->worst);
  return fmt::format("{:>14} {:>5.2f}x {}", withCommas(static_cast<std::uint64_t>(std::llround(old->median))),
                     ratio,
                     !differs    ? ""
                     : ratio > 1 ? "faster"
                                 : "slower");
}

}  // namespace sudoku
