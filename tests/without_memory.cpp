// The program, in which the allocation that FAILING_ALLOCATION numbers fails. With 0, it prints how many it
// made.

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>

#include "tools/cli/process.hpp"
#include "tools/program/command_line.hpp"

namespace {

std::atomic<long> allocations = 0;
long failing = 0;

}  // namespace

void* operator new(std::size_t size) {
  void* memory = ++allocations == failing ? nullptr : std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

/// oneTBB's node leaks its body if its constructor runs out of memory.
extern "C" const char*
__lsan_default_suppressions() {  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
  return "leak:>::multifunction_node<\nleak:^multifunction_node<";
}
extern "C" const char*
__lsan_default_options() {  // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
  return "print_suppressions=0";
}

int main(int argc, char** argv) {
  sudoku::prepareProcess();
  const char* which = std::getenv("FAILING_ALLOCATION");
  allocations = 0;
  failing = which != nullptr ? std::strtol(which, nullptr, 10) : 0;
  const sudoku::ExitCode code = sudoku::runCommandLine(argc, argv);
  if (failing == 0) std::printf("%ld\n", allocations.load());
  return static_cast<int>(code);
}
