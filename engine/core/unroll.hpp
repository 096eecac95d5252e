#pragma once

// Put before a loop, SUDOKU_UNROLL(n) unrolls it n times. Under a sanitizer it does nothing, because with a
// check at every access the unrolled kernel takes many minutes to compile.

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SUDOKU_SANITIZED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer) || \
    __has_feature(undefined_behavior_sanitizer)
#define SUDOKU_SANITIZED
#endif
#endif

#ifdef SUDOKU_SANITIZED
#define SUDOKU_UNROLL(times)
#else
#define SUDOKU_PRAGMA(text) _Pragma(#text)
#define SUDOKU_UNROLL(times) SUDOKU_PRAGMA(GCC unroll times)
#endif
