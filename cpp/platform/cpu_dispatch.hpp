// Run-time choice of instructions for a hot method, which becomes a real call. The AVX2 module
// compiles it a second time for AVX-512, whose three-input logic and extra registers help even on
// the same four lanes. Only that copy gets those instructions, so shared inline functions run
// without them.
#pragma once

#include <cstdlib>
#include <string_view>

#include "platform/compiler.hpp"
#include "platform/cpu.hpp"

#if defined(__AVX2__) && defined(__GNUC__) && !defined(__AVX512VL__) && \
    !defined(FOURFALL_NO_DISPATCH)
#define FOURFALL_AVX512 __attribute__((target("avx512f,avx512dq,avx512bw,avx512vl")))
#endif

namespace fourfall {

class CpuDispatch {
 public:
  template <auto kMethod, class Object, class... Arguments>
  static FOURFALL_INLINE auto call(Object& object, Arguments&... arguments) {
#ifdef FOURFALL_AVX512
    if (use_avx512) return avx512_copy<kMethod>(object, arguments...);
#endif
    return plain_copy<kMethod>(object, arguments...);
  }

 private:
  template <auto kMethod, class Object, class... Arguments>
  static FOURFALL_NOINLINE auto plain_copy(Object& object, Arguments&... arguments) {
    return (object.*kMethod)(arguments...);
  }

#ifdef FOURFALL_AVX512
  template <auto kMethod, class Object, class... Arguments>
  static FOURFALL_AVX512 FOURFALL_NOINLINE auto avx512_copy(Object& object,
                                                            Arguments&... arguments) {
    return (object.*kMethod)(arguments...);
  }

  static inline const bool use_avx512 = []() noexcept {
    // NOLINTNEXTLINE(concurrency-mt-unsafe): this runs once, as the module loads
    const char* const setting = std::getenv("FOURFALL_AVX512");
    return cpu_runs_avx512() && (setting == nullptr || std::string_view(setting) != "0");
  }();
#endif
};

}  // namespace fourfall
