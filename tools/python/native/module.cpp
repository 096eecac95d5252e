// Takes calls from Python and gives it the replies. Arrays cross by the buffer protocol, which suits every
// NumPy.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <future>
#include <list>

#include "pipeline/batch/grid_rows.hpp"
#include "pipeline/batch/rules_json.hpp"
#include "pipeline/support/error.hpp"
#include "tools/python/native/calls.hpp"

namespace sudoku::python {
namespace {

namespace py = pybind11;

/// Holds on to what the views that it makes point into.
class BufferHolder {
 public:
  /// From an array of three dimensions, a list of strings, or Arrow's two buffers.
  std::optional<GridArray> view(const py::object& grids) {
    if (grids.is_none()) return std::nullopt;
    if (py::isinstance<py::list>(grids)) return viewTexts(grids);
    if (py::isinstance<py::tuple>(grids)) {
      const py::buffer_info& starts = hold(grids[py::int_(0)]);
      return PackedTexts{
          {static_cast<const std::int64_t*>(starts.ptr), static_cast<std::size_t>(starts.size)},
          static_cast<const char*>(hold(grids[py::int_(1)]).ptr)};
    }
    const py::buffer_info& info = hold(grids);
    NumberArray array{static_cast<const char*>(info.ptr), static_cast<std::size_t>(info.itemsize), {}, {}};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      array.sizes[axis] = info.shape.at(axis);
      array.strides[axis] = info.strides.at(axis);
    }
    return array;
  }

 private:
  const py::buffer_info& hold(const py::object& owner) {
    return buffers_.emplace_back(py::buffer(owner).request());
  }

  std::vector<std::string_view> viewTexts(const py::object& list) {
    std::vector<std::string_view> texts;
    // A copy, since another thread may change the list.
    for (const py::handle item : tuples_.emplace_back(list)) {
      Py_ssize_t size = 0;
      if (PyUnicode_Check(item.ptr())) {
        const char* text = PyUnicode_AsUTF8AndSize(item.ptr(), &size);
        if (text == nullptr) PyErr_Clear();
        texts.emplace_back(text, text != nullptr ? size : 0);
      } else if (PyBytes_Check(item.ptr())) {
        texts.push_back(item.cast<std::string_view>());
      } else if (PyLong_Check(item.ptr())) {
        throw py::type_error(
            "expected strings, not numbers; read a column of grids as text, since its leading zeros count");
      } else {
        // A missing value, of which each library has its own.
        texts.emplace_back();
      }
    }
    return texts;
  }

  std::list<py::buffer_info> buffers_;
  std::list<py::tuple> tuples_;
};

std::string forPython(std::string_view message) {
  return printable(spellOptions(message, Spelling::Keywords));
}

class MessageCollector final : public Observer {
 public:
  void report(const Diagnostic& diagnostic) override {
    constexpr std::size_t kMostNotes = 100;
    const std::string note =
        forPython(diagnostic.location + (diagnostic.location.empty() ? "" : ": ") + diagnostic.message);
    if (notes.size() < kMostNotes && std::ranges::count(notes, note, &Note::first) == 0)
      notes.emplace_back(note, diagnostic.kind == Diagnostic::Kind::Failure);
  }
  void advance(std::uint64_t more, double share) override {
    records += more;
    done += share;
  }

  /// With whether it is the failure of a record.
  using Note = std::pair<std::string, bool>;
  std::vector<Note> notes;
  std::atomic<std::uint64_t> records = 0;
  std::atomic<double> done = 0;
};

/// Only Python's own thread can hear Ctrl-C, so it watches while another does the work.
Reply performOnThread(PlannedCall& call, MessageCollector& collector, const py::object& progress) {
  constexpr std::chrono::milliseconds kTick(50);
  std::stop_source stop;
  std::future<Reply> reply =
      std::async(std::launch::async, [&] { return call.perform(collector, stop.get_token()); });
  const auto isReady = [&] {
    const py::gil_scoped_release release;
    return reply.wait_for(kTick) == std::future_status::ready;
  };
  try {
    while (!isReady()) {
      if (PyErr_CheckSignals() != 0) throw py::error_already_set();
      if (!progress.is_none()) progress(collector.records.load(), collector.done.load());
    }
  } catch (const py::error_already_set&) {
    stop.request_stop();
    while (!isReady()) {
    }
    throw;
  }
  if (!progress.is_none()) progress(collector.records.load(), 1.0);
  return reply.get();
}

py::tuple perform(std::string command, std::vector<std::string> operands,
                  std::map<std::string, std::string> options, std::vector<std::string> wanted,
                  const py::object& puzzles, const py::object& solutions, std::string rules,
                  const py::object& progress) {
  BufferHolder holder;
  const Call given{std::move(command),   std::move(operands),    std::move(options), std::move(wanted),
                   holder.view(puzzles), holder.view(solutions), std::move(rules)};
  PlannedCall call(given);
  MessageCollector collector;
  Reply reply;
  if (call.isQuick() && progress.is_none()) {
    const py::gil_scoped_release release;
    reply = call.perform(collector, {});
  } else {
    reply = performOnThread(call, collector, progress);
  }
  return py::make_tuple(reply.arrays, reply.shape.name(), reply.seed, collector.notes, reply.records);
}

void translate(std::exception_ptr error) {
  try {
    std::rethrow_exception(std::move(error));
  } catch (const SystemError& system) {
    PyErr_SetObject(PyExc_OSError, py::make_tuple(system.code, forPython(system.what())).ptr());
  } catch (const Error& refusal) {
    PyErr_SetString(PyExc_ValueError, forPython(refusal.what()).c_str());
  } catch (const BadRules& bad) {
    PyErr_SetString(PyExc_ValueError, forPython(bad.what()).c_str());
  } catch (const ClosedPipe&) {
    PyErr_SetNone(PyExc_BrokenPipeError);
  }
}

void define(py::module_& module) {
  py::register_local_exception_translator(translate);
  py::class_<Buffer, std::shared_ptr<Buffer>>(module, "Bytes", py::buffer_protocol(), py::module_local())
      .def_buffer([](Buffer& bytes) {
        return py::buffer_info(reinterpret_cast<std::uint8_t*>(bytes.data()),
                               static_cast<py::ssize_t>(bytes.size()));
      });
  module.def("perform", perform);
  module.def("boxes_of", [](const std::string& name) {
    const std::optional<Shape> shape = Shape::parse(name);
    if (!shape)
      throw Error("shape must be a size from 4x4 to 16x16, such as '6x6' or '6x6:3x2', not {}",
                  excerpt(name));
    return std::pair(shape->boxHeight(), shape->boxWidth());
  });
  module.def("draw", [](const py::bytes& digits, const std::string& shape) {
    ShapedGrid grid{Shape::parse(shape).value()};
    std::string_view(digits).copy(reinterpret_cast<char*>(grid.digits.data()), grid.digits.size());
    Buffer text;
    appendFramedGrid(text, grid);
    return std::string(trim(sudoku::view(text)));
  });
  const auto listFields = [](std::optional<FieldKind::Type> type) {
    std::vector<std::string_view> names;
    for (const FieldKind& kind : computedFields()) {
      if (kind.name != "file" && kind.type == type.value_or(kind.type)) names.push_back(kind.name);
    }
    return names;
  };
  module.attr("FIELDS") = listFields(std::nullopt);
  module.attr("GRID_FIELDS") = listFields(FieldKind::Type::Grid);
  module.attr("INTEGER_FIELDS") = listFields(FieldKind::Type::Integer);
  module.attr("TECHNIQUE_NAMES") = kTechniqueNames;
  module.attr("FLAGS") = listFlags();
  module.attr("STATUS_NAMES") = kStatusNames;
  module.attr("VERSION") = SUDOKU_VERSION;
}

}  // namespace
}  // namespace sudoku::python

PYBIND11_MODULE(_native, module) { sudoku::python::define(module); }
