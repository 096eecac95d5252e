#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <ostream>
#include <string>
#include <vector>

#include "sudoku/grid.hpp"

namespace sudoku {

inline std::ostream& operator<<(std::ostream& out, const Grid& grid) { return out << grid.toString(); }
inline std::ostream& operator<<(std::ostream& out, Cell cell) { return out << cell.name(); }

}  // namespace sudoku

namespace sudoku::test {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

// Grids 1 and 2 of Project Euler problem 96.
inline const std::string kPuzzle =
    "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3..";
inline const std::string kSolution =
    "483921657967345821251876493548132976729564138136798245372689514814253769695417382";
inline const std::string kOtherPuzzle =
    "2...8.3...6..7..84.3.5..2.9...1.54.8.........4.27.6...3.1..7.4.72..4..6...4.1...3";
inline const std::string kOtherSolution =
    "245981376169273584837564219976125438513498627482736951391657842728349165654812793";
// Arto Inkala's puzzle of 2012.
inline const std::string kHardPuzzle =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
inline const std::string kEmptyPuzzle(81, '.');

inline const std::filesystem::path kSourceFolder = SUDOKU_SOURCE_DIR;
inline const std::filesystem::path kSamples = kSourceFolder / "tests/samples";

std::string readFile(const std::filesystem::path& path);
std::vector<std::string> linesOf(const std::string& text);
std::vector<Grid> gridsOf(const std::string& text);
std::string textOf(const std::vector<Grid>& grids);

struct Outcome {
  int exitCode;
  std::string out;
  std::string err;
};

/// A folder of its own in which to run the real program.
class Sandbox : public ::testing::Test {
 protected:
  Sandbox();
  ~Sandbox() override;

  /// In bash, with `sudoku` on the path and $SAMPLES and $PYTHON set. A pipe fails if any part of it does.
  Outcome run(const std::string& script) const;
  /// Standard output of a script that must succeed.
  std::string output(const std::string& script) const;
  /// Expects exit code 2, nothing on standard output, and `message` on standard error.
  void expectRefusal(const std::string& script, const std::string& message) const;
  bool hasProgram(const std::string& name) const { return run("command -v " + name).exitCode == 0; }

  void write(const std::string& name, const std::string& content) const;
  std::string read(const std::string& name) const { return readFile(path(name)); }
  std::filesystem::path path(const std::string& name) const { return folder_ / "work" / name; }

 private:
  std::filesystem::path folder_;
};

/// For tests on the public collections, which are skipped unless SUDOKU_CORPORA names their folder.
class Corpora : public Sandbox {
 protected:
  void SetUp() override;
  static std::string corpus(const std::string& name);
};

}  // namespace sudoku::test
