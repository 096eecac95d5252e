#include "tools/cli/command_line.hpp"
#include "tools/cli/process.hpp"

int main(int argc, char** argv) {
  sudoku::prepareProcess();
  return static_cast<int>(sudoku::runCommandLine(argc, argv));
}
