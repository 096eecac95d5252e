#include "tools/cli/process.hpp"

#include <execinfo.h>
#include <fcntl.h>
#include <malloc.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <exception>
#include <new>

#include "pipeline/files/bytes/temporary_name.hpp"
#include "pipeline/files/kept_work.hpp"
#include "tools/commands/command.hpp"

namespace sudoku {
namespace {

void cleanUpAndDie(int signal) {
  removeTemporaryFiles();
  mentionKeptWork();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool endsProcess(int signal) {
  for (const int harmless : {SIGCHLD, SIGCONT, SIGURG, SIGWINCH, SIGTSTP, SIGTTIN, SIGTTOU}) {
    if (signal == harmless) return false;
  }
  return true;
}

/// For an error on a thread where nobody can catch it.
[[noreturn]] void exitOnUncaughtError() {
  // Several threads may fail at once, and one message is enough.
  static std::atomic_flag isTaken;
  while (isTaken.test_and_set()) pause();
  removeTemporaryFiles();
  try {
    if (std::current_exception()) throw;
    std::fputs("sudoku: internal error\n", stderr);
  } catch (const std::bad_alloc&) {
    std::fputs("sudoku: out of memory; try a smaller -j\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "sudoku: a thread could not go on (%s); try a smaller -j\n", error.what());
  }
  _exit(static_cast<int>(ExitCode::CannotRun));
}

void installSignalHandlers() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (int signal = 1; signal <= SIGRTMAX; ++signal) {
    // One that is ignored, as under nohup, stays so, and a sanitizer or a profiler keeps its handlers.
    struct sigaction before {};
    if (endsProcess(signal) && sigaction(signal, nullptr, &before) == 0 && before.sa_handler == SIG_DFL)
      std::signal(signal, cleanUpAndDie);
  }
}

/// Left to itself, glibc keeps large freed buffers with each thread that once had one.
void returnLargeBuffers() {
#ifdef M_MMAP_THRESHOLD
  mallopt(M_MMAP_THRESHOLD, 1 << 20);
  mallopt(M_TRIM_THRESHOLD, 2 << 20);
#endif
}

/// glibc loads the stack unwinder when an exception first passes through its own code, and aborts if memory
/// has run out by then.
void loadUnwinder() {
  void* frame = nullptr;
  backtrace(&frame, 1);
}

}  // namespace

void prepareProcess() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Opened the wrong way round, it takes the number, and using it still fails.
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
  std::set_terminate(exitOnUncaughtError);
  installSignalHandlers();
  returnLargeBuffers();
  loadUnwinder();
}

}  // namespace sudoku
