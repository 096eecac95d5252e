#include "tools/cli/shared_files.hpp"

#include "pipeline/files/bytes/same_file.hpp"
#include "pipeline/support/error.hpp"

namespace sudoku {

void refuseSharedFiles(const Arguments& arguments, std::initializer_list<std::string_view> options) {
  for (const std::string_view option : options) {
    const std::optional<std::string> path = arguments.text(option);
    if (!path) continue;
    if (const auto input = findAmong(*path, arguments.operands))
      throw Error("{} would overwrite {}; give it another file name", option, *input);
    refuseToOverwrite(arguments, option,
                      {"--output", "--against", "--answers", "--pattern", "--stats", "--chart"});
  }
}

void refuseToOverwrite(const Arguments& arguments, std::string_view option,
                       std::initializer_list<std::string_view> others) {
  for (const std::string_view other : others) {
    for (const std::string& path : arguments.all(other)) {
      if (other != option && isSameFile(arguments.text(option).value_or("-"), path))
        throw Error("{} would overwrite {}; give it another file name", option, path);
    }
  }
}

}  // namespace sudoku
