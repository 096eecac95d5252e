
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "pipeline/run/stages.hpp"

namespace sudoku {

void runOnPlainThreads(Stages& stages, unsigned threads) {
  std::mutex mutex;
  std::condition_variable changed;
  Due due{.claim = true};
  unsigned busy = 0;
  const auto isDue = [&] { return due.claim || due.write || due.workers > 0; };
  const Wake wake = [&](Due more) {
    const std::scoped_lock lock(mutex);
    due = {due.claim || more.claim, due.workers + more.workers, due.write || more.write};
    if (isDue()) changed.notify_all();
  };
  const auto serve = [&](unsigned worker) {
    for (std::unique_lock lock(mutex);; --busy) {
      changed.wait(lock, [&] { return isDue() || busy == 0; });
      if (!isDue()) return changed.notify_all();
      const bool writes = std::exchange(due.write, false);
      const bool claims = !writes && std::exchange(due.claim, false);
      due.workers -= writes || claims ? 0 : 1;
      ++busy;
      lock.unlock();
      writes ? stages.write(wake) : claims ? stages.claim(wake) : stages.work(worker, wake);
      lock.lock();
    }
  };
  std::vector<std::jthread> others;
  for (unsigned worker = 1; worker < threads; ++worker) others.emplace_back(serve, worker);
  serve(0);
}

}  // namespace sudoku
