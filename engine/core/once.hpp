#pragma once

#include <mutex>

namespace sudoku {

/// What `make` returns, made at the first call for each lambda. A child that is forked while a plain `static`
/// is being made would wait for it for ever; here it starts again.
template <class Make>
const auto& makeOnce(Make make) {
  static std::once_flag flag;
  static const decltype(make())* made = nullptr;
  std::call_once(flag, [&] { made = new auto(make()); });
  return *made;
}

}  // namespace sudoku
