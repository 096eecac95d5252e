#include "tools/cli/process.hpp"
#include "tools/program/command_line.hpp"

int main(int argc, char** argv) {
  sudoku::prepareProcess();
  return static_cast<int>(sudoku::runCommandLine(argc, argv));
}
