#include "tests/support/sandbox.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "tests/support/reference.hpp"

namespace sudoku::test {

std::string readFile(const std::filesystem::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

std::vector<std::string> linesOf(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

std::vector<Grid> gridsOf(const std::string& text) {
  std::vector<Grid> grids;
  for (const std::string& line : linesOf(text)) grids.push_back(gridOf(line));
  return grids;
}

std::string textOf(const std::vector<Grid>& grids) {
  std::string text;
  for (const Grid& grid : grids) text += grid.toString() + '\n';
  return text;
}

Sandbox::Sandbox() {
  std::string name = std::filesystem::temp_directory_path() / "sudoku-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
  std::filesystem::create_directory(folder_ / "work");
}

Sandbox::~Sandbox() { std::filesystem::remove_all(folder_); }

Outcome Sandbox::run(const std::string& script) const {
  std::string shell = "bash";
  std::string file = folder_ / "script";
  std::ofstream(file) << "set -o pipefail; cd '" << path("").string()
                      << "'; exec </dev/null >../out 2>../err\n"
                      << "export PATH='" SUDOKU_BUILD_DIR "/bin':$PATH PYTHON='" SUDOKU_PYTHON "' SAMPLES='"
                      << kSamples.string() << "'\n"
                      << script << '\n';
  const std::array<char*, 3> arguments = {shell.data(), file.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, "bash", nullptr, nullptr, arguments.data(), environ) != 0 ||
      waitpid(child, &status, 0) < 0) {
    throw std::runtime_error("cannot run bash");
  }
  Outcome outcome{WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), readFile(folder_ / "out"),
                  readFile(folder_ / "err")};
  // A sanitizer's exit code is 1, which some tests expect.
  EXPECT_THAT(outcome.err, AllOf(Not(HasSubstr("Sanitizer")), Not(HasSubstr("runtime error")))) << script;
  return outcome;
}

std::string Sandbox::output(const std::string& script) const {
  const Outcome outcome = run("set -e\n" + script);
  EXPECT_EQ(outcome.exitCode, 0) << script << '\n' << outcome.err;
  return outcome.out;
}

void Sandbox::expectRefusal(const std::string& script, const std::string& message) const {
  const Outcome outcome = run(script);
  EXPECT_EQ(outcome.exitCode, 2) << script;
  EXPECT_EQ(outcome.out, "") << script;
  EXPECT_THAT(outcome.err, HasSubstr(message)) << script;
}

void Sandbox::write(const std::string& name, const std::string& content) const {
  std::ofstream(path(name), std::ios::binary) << content;
}

void Corpora::SetUp() {
  if (std::getenv("SUDOKU_CORPORA") == nullptr) GTEST_SKIP() << "SUDOKU_CORPORA is not set";
}

std::string Corpora::corpus(const std::string& name) {
  return std::filesystem::path(std::getenv("SUDOKU_CORPORA")) / name;
}

}  // namespace sudoku::test
