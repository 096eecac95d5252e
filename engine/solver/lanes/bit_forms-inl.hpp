// The two forms in which vectors hold one set of digits for each of many puzzles. The sweep and the guess are
// written once for both, and give the same results in both.
//
// A set of digits is `kPlanes` vectors, so code treats a digit at a time and gathers over the planes with
// AND, OR or XOR. The functions named `if...` finish such a gathering, and return a mask: all ones in the
// lanes for which the answer is yes.

HWY_BEFORE_NAMESPACE();
namespace sudoku::HWY_NAMESPACE {

/// Each puzzle has one bit of a vector, and each digit a vector of its own.
struct BitForm {
  using Tag = hn::CappedTag<std::uint64_t, 8>;
  using Vector = hn::Vec<Tag>;
  static constexpr int kPlanes = 9;

  static HWY_INLINE Vector none() { return hn::Zero(Tag()); }
  static HWY_INLINE Vector ifAny(Vector some) { return some; }
  static HWY_INLINE Vector ifAll(Vector every) { return every; }
  static HWY_INLINE Vector ifOdd(Vector parity) { return parity; }
  /// `twice` has gathered each plane that met one before it.
  static HWY_INLINE Vector ifSeveral(Vector /*once*/, Vector twice) { return twice; }

  /// Adds the digit with that index in the lanes of the mask.
  static HWY_INLINE void insert(std::array<Vector, kPlanes>& digits, int index, Vector mask) {
    digits[index] = digits[index] | mask;
  }

  /// A number below 64 in each lane, as six binary places.
  class Number {
   public:
    static HWY_INLINE Number greatest() {
      Number number;
      number.places_.fill(hn::Not(none()));
      return number;
    }

    /// Counts the digits in three planes once, and those in three others twice.
    HWY_INLINE void add(const std::array<Vector, 3>& once, const std::array<Vector, 3>& twice) {
      const Vector two = atLeastTwo(once[0], once[1], once[2]);
      const Vector four = atLeastTwo(twice[0], twice[1], twice[2]);
      const Vector alsoTwo = addTo(places_[0], hn::Xor3(once[0], once[1], once[2]));
      const Vector alsoFour = addTo(places_[1], hn::Xor3(twice[0], twice[1], twice[2]), two);
      Vector carry = addTo(places_[2], addTo(places_[1], alsoTwo));
      carry = addTo(places_[3], carry, addTo(places_[2], four, alsoFour));
      for (int i = 4; i < kPlaces; ++i) carry = addTo(places_[i], carry);
    }

    /// Takes `other` in the lanes where that is less but not zero, and returns those lanes.
    HWY_INLINE Vector lowerTo(const Number& other) {
      Vector isLess = none();
      Vector isPositive = none();
      for (int i = 0; i < kPlaces; ++i) {
        isLess = atLeastTwo(hn::Not(other.places_[i]), places_[i], isLess);
        isPositive = isPositive | other.places_[i];
      }
      const Vector mask = isLess & isPositive;
      for (int i = 0; i < kPlaces; ++i) places_[i] = places_[i] ^ ((places_[i] ^ other.places_[i]) & mask);
      return mask;
    }

   private:
    static constexpr int kPlaces = 6;

    /// Returns the carry.
    static HWY_INLINE Vector addTo(Vector& place, Vector a, Vector b) {
      const Vector either = a ^ b;
      const Vector carry = kHasLogicOfThree ? atLeastTwo(a, b, place) : (a & b) | (either & place);
      place = kHasLogicOfThree ? hn::Xor3(a, b, place) : place ^ either;
      return carry;
    }
    static HWY_INLINE Vector addTo(Vector& place, Vector a) {
      const Vector carry = place & a;
      place = place ^ a;
      return carry;
    }

    std::array<Vector, kPlaces> places_{};
  };
};

/// Each puzzle has a 16-bit word of a vector, with all nine digits in it. A sweep serves a sixteenth of the
/// puzzles in about a quarter of the time, which is better when few are left.
struct WordForm {
  using Vector = Words;
  static constexpr int kPlanes = 1;

  static HWY_INLINE Vector none() { return hn::Zero(kWordTag); }
  static HWY_INLINE Vector ifAny(Vector some) { return hn::Not(hn::VecFromMask(kWordTag, isEmpty(some))); }
  static HWY_INLINE Vector ifAll(Vector every) {
    return hn::VecFromMask(kWordTag, hn::Eq(every, hn::Set(kWordTag, 511)));
  }
  static HWY_INLINE Vector ifOdd(Vector parity) {
    // Each step folds the upper half of what is left onto the sign.
    parity = parity ^ hn::ShiftLeft<8>(parity);
    parity = parity ^ hn::ShiftLeft<4>(parity);
    parity = parity ^ hn::ShiftLeft<2>(parity);
    parity = parity ^ (parity + parity);
    return hn::BitCast(kWordTag, hn::ShiftRight<15>(hn::BitCast(hn::RebindToSigned<WordTag>(), parity)));
  }
  static HWY_INLINE Vector ifSeveral(Vector once, Vector /*twice*/) { return ifAny(withoutLowest(once)); }

  static HWY_INLINE void insert(std::array<Vector, kPlanes>& digits, int index, Vector mask) {
    digits[0] = digits[0] | (mask & hn::Set(kWordTag, static_cast<std::uint16_t>(1 << index)));
  }

  class Number {
   public:
    static HWY_INLINE Number greatest() {
      Number number;
      number.value_ = hn::Set(kWordTag, 63);
      return number;
    }

    HWY_INLINE void add(const std::array<Vector, 3>& once, const std::array<Vector, 3>& twice) {
      for (int i = 0; i < 3; ++i)
        value_ = value_ + hn::PopulationCount(once[i] | twice[i]) + hn::PopulationCount(twice[i]);
    }

    HWY_INLINE Vector lowerTo(const Number& other) {
      const auto mask = hn::AndNot(isEmpty(other.value_), hn::Lt(other.value_, value_));
      value_ = hn::IfThenElse(mask, other.value_, value_);
      return hn::VecFromMask(kWordTag, mask);
    }

   private:
    Vector value_{};
  };
};

}  // namespace sudoku::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
