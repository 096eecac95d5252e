#include "pipeline/support/error.hpp"

#include "pipeline/support/text.hpp"

namespace sudoku {

std::string markOptions(std::string_view ours) {
  std::string marked;
  for (std::size_t at = 0; at < ours.size(); ++at) {
    if (ours.substr(at).starts_with("--") && at + 2 < ours.size() && isLetter(ours[at + 2]))
      marked += kOptionMark;
    marked += ours[at];
  }
  return marked;
}

std::string spellOptions(std::string_view message, Spelling spelling) {
  const std::string start = {kOptionMark, '-', '-'};
  std::string spelled;
  for (std::size_t mark = 0; (mark = message.find(start)) != std::string_view::npos;) {
    const std::size_t end =
        std::min(message.find_first_not_of("-abcdefghijklmnopqrstuvwxyz", mark + 1), message.size());
    std::string name(message.substr(mark + start.size(), end - mark - start.size()));
    if (spelling == Spelling::Keywords) std::ranges::replace(name, '-', '_');
    spelled.append(message.substr(0, mark)).append(spelling == Spelling::Keywords ? name + '=' : "--" + name);
    message.remove_prefix(end);
  }
  return spelled.append(message);
}

}  // namespace sudoku
