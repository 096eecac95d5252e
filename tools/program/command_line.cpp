// The one file that knows CLI11. Every value is taken as text, and checked by the command.

#include "tools/program/command_line.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <CLI/CLI.hpp>

#include <algorithm>

#include "engine/generator/grids/random_grids.hpp"
#include "engine/generator/grids/template_grids.hpp"
#include "engine/solver/lanes/kernel.hpp"
#include "pipeline/files/bytes/output_file.hpp"
#include "pipeline/files/kept_work.hpp"
#include "pipeline/support/error.hpp"
#include "pipeline/support/phrases.hpp"
#include "pipeline/support/text.hpp"
#include "tools/cli/batch_command.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/version.hpp"
#include "tools/commands/commands.hpp"

namespace sudoku {
namespace {

void addOptions(CLI::App& app, const Options& options, Arguments& arguments) {
  // With the column of the names, that fills a terminal of 80 columns.
  constexpr std::size_t kHelpWidth = 50;
  for (const Option& option : options) {
    const std::string help = fmt::format("{}", fmt::join(wrapLines(option.help, kHelpWidth), "\n"));
    const auto store = [&arguments, name = option.longName()](const std::string& value) {
      arguments.options[name] = value;
    };
    if (option.value.empty()) {
      app.add_flag_callback(
             option.names, [store] { store(""); }, help)
          ->disable_flag_override();
    } else if (option.isRepeatable) {
      const auto storeAll = [store](const CLI::results_t& values) {
        store(fmt::format("{}", fmt::join(values, std::string_view("\0", 1))));
        return true;
      };
      app.add_option(option.names, storeAll, help)
          ->type_name(option.value)
          ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    } else {
      app.add_option_function<std::string>(option.names, store, help)->type_name(option.value);
    }
  }
}

void addCommand(CLI::App& program, const Command& command, std::span<const char* const> typed,
                Arguments& arguments) {
  CLI::App& app = *program.add_subcommand(command.name, command.summary)->group(command.group);
  // Adding the options of all commands would take longer than the rest of the program's start.
  if (std::ranges::count(typed, command.name) == 0) return;
  // A callback that sees the raw words, because CLI11 would split "[a,b]" in a vector.
  const auto storeOperands = [&arguments](const CLI::results_t& words) {
    arguments.operands.insert(arguments.operands.end(), words.begin(), words.end());
    return true;
  };
  const auto storeCount = [&arguments](const std::string& count) {
    arguments.operands.insert(arguments.operands.begin(), count);
  };
  if (command.operands == Command::Operands::Count || command.operands == Command::Operands::CountAndInputs)
    app.add_option_function<std::string>("N", storeCount, "how many to write: 1000000, 1_000_000 or 1e6")
        ->type_name("")
        ->required();
  if (command.operands != Command::Operands::Count) {
    app.add_option("INPUT", storeOperands, "a file, - for standard input, or a puzzle")
        ->expected(0, -1)
        ->allow_extra_args();
  }
  addOptions(app, command.options, arguments);
}

/// With examples that can be copied. As a footer, newer versions of CLI11 would break their lines.
std::string helpOf(const CLI::App& program) {
  std::vector<std::string> examples = {"sudoku solve puzzles.txt -o solutions.txt",
                                       "sudoku generate 1000 --fields puzzle,solution -o set.csv",
                                       "sudoku solve --help"};
  for (const Command& command : allCommands()) {
    if (program.got_subcommand(command.name)) examples = command.examples;
  }
  return fmt::format("{}\n\nExamples:\n  {}\n", trim(program.help()), fmt::join(examples, "\n  "));
}

/// Rewrites the classroom form as the command that it stands for. What the user gave is not overwritten.
void expandClassroomForm(Arguments& arguments) {
  arguments.refuseTogether("-c", {"-s", "-b"});
  arguments.refuseTogether("-s", {"-b", "--first-digit"});
  if (const auto grids = arguments.count("-c", 1, TemplateGrids::kCapacity)) {
    arguments.command = "grids";
    arguments.operands = {std::to_string(*grids)};
    arguments.options.insert({{"--method", "template"}, {"--first-digit", "4"}});
  } else if (const auto puzzles = arguments.count("-b", 1, RandomGrids::kCapacity)) {
    arguments.command = "generate";
    arguments.operands = {std::to_string(*puzzles)};
    arguments.options.insert({{"--blanks", "30-60"}, {"--output", "puzzles.txt"}});
  } else if (const auto path = arguments.text("-s")) {
    arguments.command = "solve";
    arguments.operands = {*path};
  } else {
    throw Error("give a command, or one of -c, -s and -b; see 'sudoku --help'");
  }
  arguments.options.insert({{"--to", "block"}, {"--output", "sudoku.txt"}});
}

std::string describeVersion() {
  std::vector<std::string_view> names;
  for (const Kernel& kernel : availableKernels()) names.push_back(kernel.name);
  return fmt::format("sudoku {} ({})\nkernel: {}, {} lanes (SUDOKU_KERNEL chooses among: {})\n",
                     programVersion(), buildDescription(), activeKernel().name, activeKernel().lanes,
                     fmt::join(names, ", "));
}

ExitCode parseAndRun(int argumentCount, const char* const* words) {
  Arguments arguments;
  arguments.typed.assign(words, words + argumentCount);
  CLI::App program("Solves, generates and rates Sudoku puzzles in bulk, on every core.", "sudoku");
  program.require_subcommand(0, 1);
  program.set_version_flag("-V,--version", describeVersion,
                           "print the version and the instruction set in use");
  addOptions(program, classroomOptions(), arguments);
  for (const Command& command : allCommands())
    addCommand(program, command, std::span(words, argumentCount), arguments);

  try {
    program.parse(argumentCount, words);
  } catch (const CLI::CallForVersion& version) {
    writeFile("-", version.what());
    return ExitCode::Success;
  } catch (const CLI::CallForHelp&) {
    writeFile("-", helpOf(program));
    return ExitCode::Success;
  } catch (const CLI::ParseError& error) {
    const auto chosen = program.get_subcommands();
    if (chosen.empty() && argumentCount > 1 && words[1][0] != '-')
      throw Error("{} is not a command; see 'sudoku --help'", excerpt(words[1]));
    throw Error("{}; see 'sudoku {}--help'", error.what(),
                chosen.empty() ? "" : chosen.front()->get_name() + " ");
  }

  if (!program.get_subcommands().empty()) {
    arguments.command = program.get_subcommands().front()->get_name();
    if (arguments.has("-c") || arguments.has("-s") || arguments.has("-b"))
      throw Error("-c, -s and -b cannot be combined with a command; use them alone, as in 'sudoku -c 100'");
  } else if (argumentCount > 1) {
    expandClassroomForm(arguments);
  }

  const auto command = std::ranges::find(allCommands(), arguments.command, &Command::name);
  const auto lacksInput = [&] {
    return command->operands == Command::Operands::Inputs
               ? arguments.operands.empty()
               : command->operands == Command::Operands::CountAndInputs && arguments.operands.size() == 1;
  };
  if (command == allCommands().end() || (lacksInput() && isatty(STDIN_FILENO) != 0)) {
    std::fputs(helpOf(program).c_str(), stderr);
    return ExitCode::CannotRun;
  }
  activeKernel();  // A wrong SUDOKU_KERNEL is reported before any work.
  return command->plan != nullptr ? runBatchCommand(*command, arguments) : command->run(arguments);
}

}  // namespace

std::span<const Command> allCommands() {
  static const std::vector<Command> kCommands = [] {
    std::vector<Command> all = batchCommands();
    for (const auto define : {benchCommand, printCommand, playCommand}) all.push_back(define());
    return all;
  }();
  return kCommands;
}

Options classroomOptions() {
  return {
      {"-c", "N", "classroom form: write N complete grids to sudoku.txt, nine lines each"},
      {"-s", "FILE",
       "classroom form: solve the puzzles in FILE, and write the solutions to sudoku.txt, nine lines each"},
      {"-b", "N",
       "classroom form: write N puzzles of 30 to 60 blanks to puzzles.txt; they may have several solutions"},
      {"-o,--output", "FILE", "with -c, -s or -b: write to FILE instead"},
      threadsOption(),
      seedOption(),
      {"--first-digit", "D", "put the digit D into the top-left cell of every solution (default for -c: 4)"},
      restartOption(),
      statsOption(),
      quietOption(),
  };
}

ExitCode runCommandLine(int argumentCount, const char* const* arguments) {
  try {
    return parseAndRun(argumentCount, arguments);
  } catch (const ClosedPipe&) {
    return ExitCode::Success;
  } catch (const std::bad_alloc&) {
    printMessage("sudoku: out of memory");
  } catch (const std::exception& error) {
    printMessage(fmt::format("sudoku: {}", error.what()));
  }
  mentionKeptWork();
  return ExitCode::CannotRun;
}

}  // namespace sudoku
