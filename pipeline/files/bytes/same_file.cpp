#include "pipeline/files/bytes/same_file.hpp"

#include <algorithm>
#include <filesystem>

namespace sudoku {

bool isSameFile(const std::string& one, const std::string& other) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (one == "-" || other == "-") return false;
  if (fs::exists(one, ignored))
    return fs::is_regular_file(one, ignored) && fs::equivalent(one, other, ignored);
  const fs::path place = fs::weakly_canonical(fs::absolute(one, ignored), ignored);
  return !place.empty() && place == fs::weakly_canonical(fs::absolute(other, ignored), ignored);
}

bool readsStandardInput(std::span<const std::string> inputs) {
  return inputs.empty() || std::ranges::count(inputs, "-") != 0;
}

std::optional<std::string> findAmong(const std::string& path, std::span<const std::string> inputs) {
  if (readsStandardInput(inputs) && isSameFile(path, "/dev/stdin")) return "standard input";
  const auto input =
      std::ranges::find_if(inputs, [&](const std::string& each) { return isSameFile(path, each); });
  return input != inputs.end() ? std::optional(*input) : std::nullopt;
}

}  // namespace sudoku
