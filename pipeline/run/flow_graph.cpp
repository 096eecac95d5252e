//  reader --> workers, one a core --> writer
// (serial)                           (serial)
//
// The messages only wake a stage; the schedule holds the work, and puts the results in order. A stage that
// frees memory or splits work wakes those before it, so edges also lead back.

#include "pipeline/run/flow_graph.hpp"

#include <oneapi/tbb/flow_graph.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

namespace sudoku {
namespace {

namespace flow = tbb::flow;
using Signal = flow::continue_msg;
/// Its ports lead to the reader, the workers and the writer.
using StageNode = flow::multifunction_node<Signal, std::tuple<Signal, Signal, Signal>>;

template <class Stage>
auto bodyFor(Stage stage) {
  return [stage](Signal /*signal*/, StageNode::output_ports_type& ports) {
    stage([&ports](Due due) {
      // A thread goes on with what it woke last, so the writer gets bytes that are still in the cache.
      for (unsigned i = 0; i < due.workers; ++i) std::get<1>(ports).try_put({});
      if (due.claim) std::get<0>(ports).try_put({});
      if (due.write) std::get<2>(ports).try_put({});
    });
  };
}

}  // namespace

void runFlowGraph(Stages& stages, unsigned threads) {
  // The graph must be built inside the arena.
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    flow::graph graph;
    StageNode reader(graph, flow::serial, bodyFor([&](const Wake& wake) { stages.claim(wake); }));
    StageNode workers(graph, flow::unlimited, bodyFor([&](const Wake& wake) {
                        stages.work(tbb::this_task_arena::current_thread_index(), wake);
                      }));
    StageNode writer(graph, flow::serial, bodyFor([&](const Wake& wake) { stages.write(wake); }));
    for (StageNode* node : {&reader, &workers, &writer}) {
      make_edge(flow::output_port<0>(*node), reader);
      make_edge(flow::output_port<1>(*node), workers);
      make_edge(flow::output_port<2>(*node), writer);
    }
    reader.try_put({});
    graph.wait_for_all();
  });
}

std::shared_ptr<void> allowThreads(unsigned threads) {
  return std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism, threads);
}

}  // namespace sudoku
