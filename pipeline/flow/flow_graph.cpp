//             tickets: a few chunks for each thread, reused
//    +-------------------------------------------------+
//    v                                                 |
//  reader --> workers --> sequencer --> writer --------+
//
// Only the writer returns a ticket. If a worker did, the sequencer could pile up chunks without bound.

#include "pipeline/flow/flow_graph.hpp"

#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/task_arena.h>
#include <sched.h>

#include <chrono>
#include <fstream>
#include <utility>

#include "pipeline/io/error.hpp"

namespace sudoku {
namespace {

namespace flow = tbb::flow;
using StageNode = flow::function_node<Chunk*, Chunk*>;
using GateNode = flow::multifunction_node<Chunk*, std::tuple<Chunk*>>;

/// Linux may start a worker on its parent's core, where the two take turns for milliseconds while another
/// core is idle. Called on such a worker, this moves it off, once, and leaves it free to run anywhere.
void leaveCoreOfParent(int core) {
  thread_local bool isNew = true;
  if (!std::exchange(isNew, false) || tbb::this_task_arena::current_thread_index() == 0) return;
  cpu_set_t allowed;
  if (sched_getcpu() != core || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(core, &others);
  if (sched_setaffinity(0, sizeof others, &others) == 0) sched_setaffinity(0, sizeof allowed, &allowed);
}

class FlowGraph {
 public:
  FlowGraph(const Stages& stages, unsigned threads, std::stop_source& stop)
      // With one thread, a second ticket would let a blocked read hold back finished results.
      : stages_(stages), stop_(stop), chunks_(threads == 1 ? 1 : 3 * threads) {}

  void run() {
    flow::graph graph;
    GateNode reader(graph, flow::serial, [this](Chunk* chunk, GateNode::output_ports_type& out) {
      if (read(*chunk)) std::get<0>(out).try_put(chunk);
    });
    StageNode workers(graph, flow::unlimited, [this](Chunk* chunk) { return perform(stages_.work, chunk); });
    const auto sequenceOf = [](const Chunk* chunk) { return chunk->sequence; };
    flow::sequencer_node<Chunk*> sequencer(graph, sequenceOf);
    GateNode writer(graph, flow::serial, [this](Chunk* chunk, GateNode::output_ports_type& out) {
      if (write(*chunk)) std::get<0>(out).try_put(chunk);
    });
    flow::sequencer_node<Chunk*> midSequencer(graph, sequenceOf);
    StageNode inOrder(graph, flow::serial, [this](Chunk* chunk) { return perform(stages_.inOrder, chunk); });
    StageNode finishers(graph, flow::unlimited,
                        [this](Chunk* chunk) { return perform(stages_.finish, chunk); });

    make_edge(flow::output_port<0>(reader), workers);
    if (stages_.inOrder) {
      make_edge(workers, midSequencer);
      make_edge(midSequencer, inOrder);
      make_edge(inOrder, finishers);
    }
    make_edge(stages_.inOrder ? finishers : workers, sequencer);
    make_edge(sequencer, writer);
    make_edge(flow::output_port<0>(writer), reader);

    for (Chunk& chunk : chunks_) reader.try_put(&chunk);
    graph.wait_for_all();

    if (failure_) std::rethrow_exception(failure_);
    // The graph would also come to rest, without a word, if a chunk had gone missing.
    if (written_ != read_)
      throw Error("internal error: {} chunks were read, but {} written", read_, written_);
  }

 private:
  bool read(Chunk& chunk) {
    if (ended_ || stop_.stop_requested()) return false;
    try {
      ended_ = !stages_.read(chunk);
      if (ended_) return false;
    } catch (...) {
      chunk.error = std::current_exception();
      ended_ = true;
    }
    chunk.sequence = read_++;
    chunk.seconds = 0;
    return true;
  }

  Chunk* perform(const std::function<void(Chunk&)>& stage, Chunk* chunk) const {
    if (chunk->error || stop_.stop_requested()) return chunk;
    leaveCoreOfParent(parentCore_);
    const auto start = std::chrono::steady_clock::now();
    try {
      stage(*chunk);
    } catch (...) {
      chunk->error = std::current_exception();
    }
    chunk->seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    return chunk;
  }

  bool write(Chunk& chunk) {
    ++written_;
    if (stop_.stop_requested()) return false;
    try {
      if (stages_.write(chunk)) return true;
    } catch (...) {
      failure_ = std::current_exception();
    }
    stop_.request_stop();
    return false;
  }

  const Stages& stages_;
  std::stop_source& stop_;
  std::vector<Chunk> chunks_;
  int parentCore_ = sched_getcpu();
  // The reader's.
  bool ended_ = false;
  std::uint64_t read_ = 0;
  // The writer's.
  std::uint64_t written_ = 0;
  std::exception_ptr failure_;
};

/// The tightest quota of this process's cgroup and those above it, in cores.
std::optional<unsigned> cgroupQuota() {
  std::optional<unsigned> tightest;
  const auto consider = [&](std::istream& quotaFile, std::istream& periodFile) {
    std::int64_t quota = 0;
    std::int64_t period = 0;
    if (!(quotaFile >> quota) || !(periodFile >> period) || quota <= 0 || period <= 0) return;
    const auto cores = static_cast<unsigned>((quota + period - 1) / period);
    tightest = std::min(tightest.value_or(cores), cores);
  };

  std::string path;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (line.starts_with("0::")) path = line.substr(3);
  }
  for (path += '/'; contains(path, '/');) {
    path.erase(path.rfind('/'));
    std::ifstream limit("/sys/fs/cgroup" + path + "/cpu.max");
    consider(limit, limit);
  }
  std::ifstream oldQuota("/sys/fs/cgroup/cpu/cpu.cfs_quota_us");
  std::ifstream oldPeriod("/sys/fs/cgroup/cpu/cpu.cfs_period_us");
  consider(oldQuota, oldPeriod);
  return tightest;
}

}  // namespace

void runFlowGraph(const Stages& stages, unsigned threads, std::stop_source& stop) {
  // More threads than cores need both of these, and the graph must be built inside the arena.
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(static_cast<int>(threads)).execute([&] { FlowGraph(stages, threads, stop).run(); });
}

unsigned availableCores() {
  const auto allowed = static_cast<unsigned>(tbb::info::default_concurrency());
  return std::min(allowed, cgroupQuota().value_or(allowed));
}

}  // namespace sudoku
