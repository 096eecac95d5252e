// Writes the manual page and the bash completion from the table of commands, when the program is built.

#include <fmt/ranges.h>

#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/support/text.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/version.hpp"
#include "tools/program/command_line.hpp"

namespace sudoku {
namespace {

std::string toRoff(std::string_view text) {
  std::string escaped = "\\&";
  for (const char c : text)
    escaped += c == '-' ? "\\-" : c == '\\' ? "\\e" : c == '\'' ? "\\(aq" : std::string(1, c);
  return escaped;
}

std::string describeOptions(const Options& options) {
  std::string text;
  for (const Option& option : options) {
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n",
                        toRoff(fmt::format("{}", fmt::join(split(option.names, ','), ", "))),
                        toRoff(option.value), toRoff(option.help));
  }
  return text;
}

std::string manualPage() {
  std::string page = fmt::format(R"(.TH SUDOKU 1 "" "sudoku {}" "User Commands"
.SH NAME
sudoku \- solve, generate and rate Sudoku puzzles in bulk
.SH SYNOPSIS
.B sudoku
.I COMMAND
[\fIOPTION\fR...] [\fIINPUT\fR...]
.SH DESCRIPTION
Most commands read puzzles and write one result for each, in the same order.
An INPUT is a file, \- for standard input (the default), or a puzzle typed out as 81 cells.
Its format is detected from its content.
.PP
A record is one puzzle of the input, with its rules and its other columns.
If a record fails, for example because it has no solution, a message on standard error names its line.
The output then has a status such as \fBunsolvable\fR in place of its result, so that later results stay in step.
Commands that select or order records leave it out instead.
.PP
If a long run with \fB\-o\fR \fIFILE\fR is stopped, its finished results stay in \fIFILE\fR.partial.
Run the same command again to go on from there.
.SH COMMANDS
)",
                                 programVersion());
  for (const Command& command : allCommands()) {
    page += fmt::format(".SS {} {}\n{}.\n{}.PP\n.nf\n", command.name,
                        command.operands == Command::Operands::Count            ? "N"
                        : command.operands == Command::Operands::CountAndInputs ? "N [INPUT...]"
                                                                                : "[INPUT...]",
                        toRoff(command.summary), describeOptions(command.options));
    for (const std::string& example : command.examples) page += toRoff(example) + '\n';
    page += ".fi\n";
  }
  return page + ".SH WITHOUT A COMMAND\n" + describeOptions(classroomOptions()) + R"(.SH EXIT STATUS
0 if every record succeeded, 1 if some failed, and 2 if the run could not be done.
.SH ENVIRONMENT
.TP
.B SUDOKU_KERNEL
makes the solver use another instruction set (kernel); \fBsudoku \-\-version\fR lists them.
.TP
.B NO_COLOR
turns colour off.
.TP
.B XDG_STATE_HOME
is the folder in which \fBplay\fR saves its game (default: ~/.local/state).
.TP
.B SUDOKU_KEEP_AFTER
is the number of seconds after which a run starts to keep its results in \fIFILE\fR.partial (default: 5).
.TP
.B SUDOKU_SORT_BYTES
is how much memory \fBsort\fR, \fBshuffle\fR and \fBsample\fR fill with records before they use a temporary file.
.SH SEE ALSO
The manual in share/doc/sudoku, under the prefix of the installation.
)";
}

std::string namesOf(const Options& options) {
  std::string names = "--help";
  for (const Option& option : options) names += fmt::format(" {}", fmt::join(split(option.names, ','), " "));
  return names;
}

std::string bashCompletion() {
  std::string commands;
  std::string cases;
  for (const Command& command : allCommands()) {
    commands += ' ' + command.name;
    cases += fmt::format("    {}) words='{}' ;;\n", command.name, namesOf(command.options));
  }
  return fmt::format(R"sh(_sudoku() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words
  case ${{COMP_WORDS[1]}} in
{}    *) words='--version {}' ;;
  esac
  if [[ $word != -* ]]; then
    ((COMP_CWORD == 1)) || return 0
    words='{}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _sudoku sudoku
)sh",
                     cases, namesOf(classroomOptions()), commands);
}

}  // namespace
}  // namespace sudoku

int main() {
  try {
    sudoku::writeFile("sudoku.1", sudoku::manualPage());
    sudoku::writeFile("sudoku.bash", sudoku::bashCompletion());
    return 0;
  } catch (const std::exception& error) {
    sudoku::printMessage(error.what());
    return 1;
  }
}
