#include "tools/cli/run_identity.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include "pipeline/support/text.hpp"
#include "tools/cli/version.hpp"

namespace sudoku {

std::optional<std::string> identifyRun(const Arguments& arguments, bool hasInputs) {
  std::string identity =
      fmt::format("sudoku {} ({}) {}", programVersion(), sourceCommit(), arguments.command);
  bool readsPipe = false;
  const auto addWord = [&](const std::string& word, bool mayBeFile) {
    identity += ' ' + printable(word);
    struct stat status {};
    if (!mayBeFile || (word == "-" ? fstat(STDIN_FILENO, &status) : stat(word.c_str(), &status)) != 0 ||
        S_ISDIR(status.st_mode))
      return;
    readsPipe |= !S_ISREG(status.st_mode);
    identity +=
        fmt::format(" ({} bytes at {}.{:09})", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
  };
  if (hasInputs && arguments.operands.empty()) addWord("-", true);
  for (const std::string& operand : arguments.operands) addWord(operand, hasInputs);
  for (const auto& [name, value] : arguments.options) {
    if (isOneOf(name, {"--threads", "--quiet", "--stats", "--max-seconds", "--restart", "--output"}))
      continue;
    identity += ' ' + name;
    for (const std::string& word : arguments.all(name))
      addWord(word, isOneOf(name, {"--against", "--answers", "--pattern"}));
  }
  return readsPipe ? std::nullopt : std::optional(identity);
}

}  // namespace sudoku
