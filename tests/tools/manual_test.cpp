#include <fmt/ranges.h>

#include <fmt/format.h>

#include "tests/support/sandbox.hpp"
#include "tools/program/command_line.hpp"

namespace sudoku::test {
namespace {

class Manual : public Sandbox {
 protected:
  /// Returns how many blocks of examples the page has.
  int runExamples(const std::string& page) const {
    return std::stoi(output(
        fmt::format("$PYTHON '{0}/tests/tools/run_examples.py' '{0}/{1}'", kSourceFolder.string(), page)));
  }
};

class ManualPage : public Manual, public ::testing::WithParamInterface<std::string> {};

TEST_P(ManualPage, ItsExamplesPrintWhatItShows) { EXPECT_GT(runExamples("docs/" + GetParam() + ".md"), 0); }

INSTANTIATE_TEST_SUITE_P(, ManualPage,
                         ::testing::Values("books", "clusters", "commands", "corpora", "formats",
                                           "generation", "rules", "scoring", "sizes", "techniques"),
                         [](const auto& page) { return page.param; });

TEST_F(Manual, TheReadmesExamplesRun) { EXPECT_GT(runExamples("README.md"), 4); }

TEST_F(Manual, TheRecipesMakeWhatTheySay) {
  EXPECT_GT(runExamples("docs/recipes.md"), 10);
  // There the long runs make 12 puzzles.
  EXPECT_EQ(output("sudoku filter train.npy test.npy --difficulty 9.0-11.9 | wc -l"), "12\n");
  EXPECT_EQ(output("sudoku dedupe train-x10.npy | wc -l"), output("sudoku convert train.npy | wc -l"));
  EXPECT_EQ(output("sudoku dedupe train-x10.npy --against test.npy --common"), "");
  EXPECT_EQ(output("sudoku stats spread.csv | cut -f 2 | uniq -c | xargs"), "1 records 12 1\n");
  EXPECT_THAT(output("pdftotext killers.pdf - | grep -oiE 'easy|medium|hard' | uniq | xargs"),
              StartsWith("easy medium hard"));
}

TEST_F(Manual, ItsLinksLeadSomewhere) {
  EXPECT_EQ(output(fmt::format(R"sh(cd '{}'
    for page in README.md docs/*.md; do
      for link in $(grep -oP '\]\(\K[^):]+(?=\))' $page); do
        file=${{link%#*}}; file=$(dirname $page)/${{file:-${{page##*/}}}}
        [ -e $file ] || echo $page: $link
        [[ $link != *#* ]] || sed -n 's/^#* //p' $file | tr 'A-Z ' 'a-z-' | tr -dc 'a-z0-9\n-' |
          grep -x -- "${{link#*#}}" >/dev/null || echo $page: $link
      done
    done)sh",
                               kSourceFolder.string())),
            "");
}

TEST_F(Manual, EveryHelpHasExamplesThatRun) {
  for (const Command& command : allCommands()) {
    const std::string help = output(fmt::format("sudoku {} --help", command.name));
    EXPECT_THAT(help, HasSubstr("Examples:\n  " + command.examples.at(0)));
    if (command.name == "bench") continue;
    // With few records, and without the commands that need a terminal.
    output(fmt::format(R"(cp '{0}/data/sample.txt' puzzles.txt; cp '{0}/data/rated.csv' set.csv
      sudoku() {{ [ "$1" = play ] || command sudoku "${{@/%1e[4-9]/40}}"; }}
      {1})",
                       kSourceFolder.string(), fmt::join(command.examples, "\n")));
  }
}

TEST_F(Manual, TheHelpGroupsTheCommandsByJob) {
  EXPECT_THAT(
      output("sudoku --help | grep -A 1 -iE '^(solve|generate|measure):' | tr -s ' \\n' ' ' | tr A-Z a-z"),
      AllOf(HasSubstr("solve: solve "), HasSubstr("generate: generate "), HasSubstr("measure: bench ")));
}

TEST_F(Manual, ThePagesAndTheCompletionKnowEveryOption) {
  const std::string page = readFile(kSourceFolder / "docs/commands.md");
  const std::string roff = output("tr -d '\\\\' <'" SUDOKU_BUILD_DIR "/tools/sudoku.1'");
  for (const Command& command : allCommands()) {
    const std::string offered = output(fmt::format(
        "source '" SUDOKU_BUILD_DIR
        R"(/tools/sudoku.bash'; COMP_WORDS=(sudoku {} --) COMP_CWORD=2; _sudoku; echo "${{COMPREPLY[@]}}")",
        command.name));
    const std::size_t start = roff.find(".SS " + command.name);
    const std::string section = roff.substr(start, roff.find("\n.S", start) - start);
    for (const Option& option : command.options) {
      EXPECT_THAT(offered, HasSubstr(option.longName()));
      EXPECT_THAT(section, HasSubstr(option.longName()));
      EXPECT_THAT(page, HasSubstr(option.longName()));
    }
  }
}

TEST_F(Manual, TheSamplesAreWhatTheirCommandsMake) {
  const std::filesystem::path data = kSourceFolder / "data";
  output(
      fmt::format("grep '^sudoku ' '{0}/README.md' | bash -e; diff -r -x README.md . '{0}'", data.string()));
}

}  // namespace
}  // namespace sudoku::test
