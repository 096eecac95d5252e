// Compiles the lane solver for each instruction set, and picks one at run time.
//
// Only Highway's headers are used. Its shared library, which would do the picking, calibrates a timer
// whenever it is loaded, and that takes longer than solving several thousand puzzles.

#include "engine/solver/lanes/kernel.hpp"

#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "engine/core/once.hpp"

#define HWY_IS_DEBUG_BUILD 0  // its assertions would need that library
#if defined(__x86_64__)
#define HWY_DISABLE_PCLMUL_AES  // unused, and the first CPUs with SSE4 lack them
#define HWY_DISABLE_F16C
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_EMU128 | HWY_SCALAR))
#else
#define HWY_COMPILE_ONLY_STATIC  // NEON is part of every AArch64 CPU
// This turns off Highway's dispatch on Arm, and so its target attribute. GCC would not give that to implicit
// constructors, and could then not inline those of the vectors into them.
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/solver/lanes/kernel.cpp"
#include <hwy/foreach_target.h>

// The line above includes this file again for each instruction set, and with it these parts. So they have no
// include guards, and only this file includes them, each after those that it uses.
// clang-format off
#include "engine/solver/lanes/words-inl.hpp"
#include "engine/solver/lanes/logic-inl.hpp"
#include "engine/solver/lanes/bit_forms-inl.hpp"
#include "engine/solver/lanes/bit_sweep-inl.hpp"
#include "engine/solver/lanes/bit_guess-inl.hpp"
#include "engine/solver/lanes/bit_transpose-inl.hpp"
#include "engine/solver/lanes/bit_cells-inl.hpp"
#include "engine/solver/lanes/bit_lanes-inl.hpp"
#include "engine/solver/lanes/bit_easy-inl.hpp"
#include "engine/solver/lanes/cell_sweep-inl.hpp"
#include "engine/solver/lanes/cell_guess-inl.hpp"
#include "engine/solver/lanes/cell_lanes-inl.hpp"
#include "engine/solver/lanes/search-inl.hpp"
#include "engine/solver/lanes/trials-inl.hpp"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

inline std::uint64_t search(Client& client, Shape shape, const LaneRules* rules, const Fallback& fallback) {
  if (shape.isClassic() && rules == nullptr) return Search<BitLanes>(client, fallback).run();
  return Search<CellLanes>(client, fallback, shape, rules).run();
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace sudoku::HWY_NAMESPACE {
constexpr Kernel kernelNamed(std::string_view name) {
  return {name, BitLanes::kCount, search, solveEasy, tryAll};
}
}  // namespace sudoku::HWY_NAMESPACE

#if HWY_ONCE
namespace sudoku {
namespace {

std::vector<Kernel> detectKernels() {
  std::vector<Kernel> kernels;
#if defined(__x86_64__)
  [[maybe_unused]] const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("popcnt");
  [[maybe_unused]] const bool avx2 = sse4 && __builtin_cpu_supports("avx2") &&
                                     __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
                                     __builtin_cpu_supports("fma");
#if HWY_TARGETS & HWY_AVX3
  if (avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw")) {
    kernels.push_back(N_AVX3::kernelNamed("avx512"));
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (avx2) kernels.push_back(N_AVX2::kernelNamed("avx2"));
#endif
#if HWY_TARGETS & HWY_SSE4
  if (sse4) kernels.push_back(N_SSE4::kernelNamed("sse4"));
#endif
#endif
  // What the compiler's own flags allow, so it runs wherever the program does.
  kernels.push_back(HWY_STATIC_DISPATCH(kernelNamed)(HWY_ARCH_ARM_A64 ? "neon" : "portable"));
  return kernels;
}

const Kernel& chooseKernel() {
  const std::span<const Kernel> kernels = availableKernels();
  const char* forced = std::getenv("SUDOKU_KERNEL");
  if (forced == nullptr || *forced == '\0') return kernels.front();

  std::string names;
  for (const Kernel& kernel : kernels) {
    if (kernel.name == forced) return kernel;
    names.append(names.empty() ? "" : ", ").append(kernel.name);
  }
  throw std::invalid_argument(std::string("SUDOKU_KERNEL is '") + forced +
                              "', but this CPU runs only: " + names);
}

}  // namespace

std::span<const Kernel> availableKernels() {
  return makeOnce([] { return detectKernels(); });
}

const Kernel& activeKernel() {
  return *makeOnce([] { return &chooseKernel(); });
}

}  // namespace sudoku
#endif
