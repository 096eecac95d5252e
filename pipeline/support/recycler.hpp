#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace sudoku {

/// Hands out objects that come back when their last owner lets go, so that their memory stays mapped and
/// warm. They come back cleared. Threads may share it, and it must outlive what it has handed out.
template <class Object>
class Recycler {
 public:
  explicit Recycler(std::size_t mostSpare) : mostSpare_(mostSpare) { spare_.reserve(mostSpare); }

  std::shared_ptr<Object> take() {
    std::unique_ptr<Object> object;
    if (const std::scoped_lock lock(mutex_); !spare_.empty()) {
      object = std::move(spare_.back());
      spare_.pop_back();
    }
    if (!object) object = std::make_unique<Object>();
    return {object.release(), [this](Object* used) { keep(std::unique_ptr<Object>(used)); }};
  }

 private:
  void keep(std::unique_ptr<Object> object) {
    object->clear();
    const std::scoped_lock lock(mutex_);
    if (spare_.size() < mostSpare_) spare_.push_back(std::move(object));
  }

  std::size_t mostSpare_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Object>> spare_;
};

}  // namespace sudoku
