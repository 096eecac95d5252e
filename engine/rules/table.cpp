#include "engine/rules/registry.hpp"

// Made by the build: it includes every file in kinds/.
#include "all_kinds.hpp"
#include "engine/core/once.hpp"

namespace sudoku {

std::span<const std::unique_ptr<const Rule>> allRules() {
  return makeOnce([] {
    return std::to_array<std::unique_ptr<const Rule>>({
        std::make_unique<JigsawRule>(),
        std::make_unique<DiagonalRule>(DiagonalRule::kBoth),
        std::make_unique<DiagonalRule>(DiagonalRule::kDown),
        std::make_unique<DiagonalRule>(DiagonalRule::kUp),
        std::make_unique<WindokuRule>(),
        std::make_unique<DisjointRule>(),
        std::make_unique<AntiKnightRule>(),
        std::make_unique<AntiKingRule>(),
        std::make_unique<NonConsecutiveRule>(),
        std::make_unique<AllWhiteDotsRule>(),
        std::make_unique<AllBlackDotsRule>(),
        std::make_unique<AllDotsRule>(),
        std::make_unique<AllXvRule>(),
        std::make_unique<ArrowRule>(),
        std::make_unique<ThermoRule>(),
        std::make_unique<RenbanRule>(),
        std::make_unique<WhisperRule>(),
        std::make_unique<PalindromeRule>(),
        std::make_unique<BetweenRule>(),
        std::make_unique<RegionSumRule>(),
        std::make_unique<SignRule>(kVSign),
        std::make_unique<SignRule>(kXSign),
        std::make_unique<SignRule>(kBlackDot),
        std::make_unique<SignRule>(kWhiteDot),
        std::make_unique<GreaterRule>(),
        std::make_unique<LittleKillerRule>(),
        std::make_unique<SandwichRule>(),
        std::make_unique<QuadrupleRule>(),
        std::make_unique<ParityRule>(ParityRule::kOdd),
        std::make_unique<ParityRule>(ParityRule::kEven),
        std::make_unique<PencilMarksRule>(),
        std::make_unique<KillerRule>(),
    });
  });
}

}  // namespace sudoku
