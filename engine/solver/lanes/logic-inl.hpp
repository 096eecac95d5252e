// Functions of three bits that Highway lacks. AVX-512 has one instruction for any such function, which
// compilers seldom find by themselves.

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

inline constexpr bool kHasLogicOfThree = HWY_TARGET == HWY_AVX3;

/// A function of these three is the truth table that the instruction takes.
enum TruthTable { A = 0xf0, B = 0xcc, C = 0xaa };

/// `plainly` is the same function, for other instruction sets.
template <int kTable, class Vector>
HWY_INLINE Vector byTable([[maybe_unused]] std::array<Vector, 3> of, [[maybe_unused]] Vector plainly) {
#if HWY_TARGET == HWY_AVX3
  return {_mm512_ternarylogic_epi64(of[0].raw, of[1].raw, of[2].raw, kTable & 0xff)};
#else
  return plainly;
#endif
}

template <class Vector>
HWY_INLINE Vector atLeastTwo(Vector a, Vector b, Vector c) {
  return byTable<(A & B) | ((A | B) & C)>({a, b, c}, (a & b) | ((a | b) & c));
}

template <class Vector>
HWY_INLINE Vector andEither(Vector a, Vector b, Vector c) {
  return byTable<A&(B | C)>({a, b, c}, a & (b | c));
}

template <class Vector>
HWY_INLINE Vector unlessBoth(Vector a, Vector b, Vector c) {
  return byTable<A & ~(B & C)>({a, b, c}, hn::AndNot(b & c, a));
}

template <class Vector>
HWY_INLINE Vector orAndNot(Vector a, Vector b, Vector c) {
  return byTable<A | (B & ~C)>({a, b, c}, a | hn::AndNot(c, b));
}

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
