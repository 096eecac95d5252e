#include "pipeline/files/bytes/temporary_name.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <random>

namespace sudoku {
namespace {

/// What a signal handler may read: no lock, no allocation.
std::array<std::atomic<const char*>, 8> namesInUse;

}  // namespace

TemporaryName::TemporaryName(const std::string& beside) {
  constexpr std::size_t kLongestStem = 100;
  const std::filesystem::path target(beside);
  std::random_device device;
  path_ = target.parent_path() / fmt::format(".{}.{:08x}{:08x}.tmp",
                                             target.filename().string().substr(0, kLongestStem), device(),
                                             device());
  for (auto& slot : namesInUse) {
    if (const char* vacant = nullptr; slot.compare_exchange_strong(vacant, path_.c_str())) {
      slot_ = &slot;
      break;
    }
  }
}

TemporaryName::~TemporaryName() {
  unlink(path_.c_str());
  if (slot_ != nullptr) slot_->store(nullptr);
}

void removeTemporaryFiles() {
  for (const auto& slot : namesInUse) {
    if (const char* path = slot.load()) unlink(path);
  }
}

}  // namespace sudoku
