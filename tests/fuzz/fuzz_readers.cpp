#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/read_anything.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (!sudoku::test::readsConsistently({reinterpret_cast<const char*>(data), size})) std::abort();
  return 0;
}
