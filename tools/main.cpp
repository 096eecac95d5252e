#include "pipeline/io/temporary_name.hpp"
#include "tools/cli/command_line.hpp"

int main(int argc, char** argv) {
  sudoku::installSignalHandlers();
  return static_cast<int>(sudoku::runCommandLine(argc, argv));
}
