// The few compiler-specific spellings that the core needs.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#define FOURFALL_INLINE __forceinline
#define FOURFALL_INLINE_LAMBDA
#define FOURFALL_NOINLINE __declspec(noinline)
#define FOURFALL_UNROLL
#define FOURFALL_KEEP_LOOP
#define FOURFALL_RACY_HINT
#else
// Forced inlining makes the build several times slower, above all under a sanitizer.
#if defined(FOURFALL_QUICK_COMPILE) || defined(FOURFALL_CHECKED)
#define FOURFALL_INLINE inline
#define FOURFALL_INLINE_LAMBDA
#else
#define FOURFALL_INLINE __attribute__((always_inline)) inline
#define FOURFALL_INLINE_LAMBDA __attribute__((always_inline))
#endif
#define FOURFALL_NOINLINE __attribute__((noinline))
#define FOURFALL_UNROLL _Pragma("GCC unroll 32")
// GCC would unroll a short loop before it tries to vectorise it, and then often fail to.
#ifdef __clang__
#define FOURFALL_KEEP_LOOP
#else
#define FOURFALL_KEEP_LOOP _Pragma("GCC unroll 1")
#endif
// Marks a read that may race because its result is only a hint, checked again by an atomic load.
#define FOURFALL_RACY_HINT __attribute__((no_sanitize("thread")))
#endif

namespace fourfall {

FOURFALL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address);
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

// Also takes the cache line from other cores, which a write would otherwise have to wait for.
FOURFALL_INLINE void prefetch_for_write(const void* address) {
#if defined(__GNUC__) || defined(__clang__)
  __builtin_prefetch(address, 1);
#else
  prefetch(address);
#endif
}

}  // namespace fourfall
