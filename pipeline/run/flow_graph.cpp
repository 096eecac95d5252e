//  reader --> workers, one a core --> writer
// (serial)                           (serial)
//
// The messages only wake a stage; the schedule holds the work, and puts the results in order. A stage that
// frees memory or splits work wakes those before it, so edges also lead back.

#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <pthread.h>

#include <atomic>
#include <list>
#include <mutex>
#include <thread>

#include "pipeline/run/stages.hpp"

namespace sudoku {
namespace {

namespace flow = tbb::flow;
using Signal = flow::continue_msg;
/// Its ports lead to the reader, the workers and the writer.
using StageNode = flow::multifunction_node<Signal, std::tuple<Signal, Signal, Signal>>;

/// Threads of our own that work in an arena while it lives. oneTBB's would outlive the run, be missing after
/// a fork, and obey a limit for the whole process.
class Threads {
 public:
  Threads(tbb::task_arena& arena, unsigned most) : arena_(arena), left_(most) {}
  ~Threads() {
    for (Helper& helper : helpers_) helper.hold = {};
  }

  /// Starts up to `count` more, within the limit. If the system gives no more, the run goes on with those
  /// that it has.
  void start(unsigned count) {
    if (left_ == 0) return;
    const std::scoped_lock lock(mutex_);
    for (; count > 0 && left_ > 0; --count) {
      --left_;
      Helper& helper = helpers_.emplace_back();
      try {
        helper.thread = std::jthread([this, &helper] { serve(helper); });
      } catch (const std::system_error&) {
        left_ = 0;
        helper.hold = {};
      }
    }
  }

 private:
  /// It takes the arena's tasks while it waits for one that never runs.
  struct Helper {
    tbb::task_group group;
    tbb::task_handle hold = group.defer([] {});
    std::jthread thread;
  };

  void serve(Helper& helper) noexcept {
    try {
      arena_.execute([&] { helper.group.wait(); });
    } catch (const std::exception&) {
      // It had no memory to join the arena, which is as if it had not started.
      left_ = 0;
    }
  }

  tbb::task_arena& arena_;
  std::atomic<unsigned> left_;
  std::mutex mutex_;
  std::list<Helper> helpers_;
};

/// A child inherits whatever locks of oneTBB its parent's other threads held, and nobody will release them.
bool isForkedChild = false;
[[maybe_unused]] const int kWatchesForks = pthread_atfork(nullptr, nullptr, [] { isForkedChild = true; });

template <class Stage>
auto bodyFor(Threads& helpers, Stage stage) {
  return [&helpers, stage](Signal /*signal*/, StageNode::output_ports_type& ports) {
    stage([&](Due due) {
      // A thread goes on with what it woke last, so the writer gets bytes that are still in the cache.
      for (unsigned i = 0; i < due.workers; ++i) std::get<1>(ports).try_put({});
      if (due.claim) std::get<0>(ports).try_put({});
      if (due.write) std::get<2>(ports).try_put({});
      if (due.isWorthThreads) helpers.start(due.workers + (due.claim ? 1 : 0) + (due.write ? 1 : 0));
    });
  };
}

}  // namespace

void runFlowGraph(Stages& stages, unsigned threads) {
  if (isForkedChild) return runOnPlainThreads(stages, threads);
  tbb::task_arena arena(static_cast<int>(threads), threads);
  Threads helpers(arena, threads - 1);
  // The graph must be built inside the arena.
  arena.execute([&] {
    flow::graph graph;
    StageNode reader(graph, flow::serial, bodyFor(helpers, [&](const Wake& wake) { stages.claim(wake); }));
    StageNode workers(graph, flow::unlimited, bodyFor(helpers, [&](const Wake& wake) {
                        stages.work(tbb::this_task_arena::current_thread_index(), wake);
                      }));
    StageNode writer(graph, flow::serial, bodyFor(helpers, [&](const Wake& wake) { stages.write(wake); }));
    for (StageNode* node : {&reader, &workers, &writer}) {
      make_edge(flow::output_port<0>(*node), reader);
      make_edge(flow::output_port<1>(*node), workers);
      make_edge(flow::output_port<2>(*node), writer);
    }
    reader.try_put({});
    graph.wait_for_all();
  });
}

}  // namespace sudoku
