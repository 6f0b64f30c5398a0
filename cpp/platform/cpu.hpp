// Which vector instructions this processor and its system can run.
#pragma once

#include <array>

#if defined(__x86_64__) && !defined(_MSC_VER)
#include <cpuid.h>
#elif defined(_M_X64)
#include <intrin.h>
#endif

namespace fourfall {

#if defined(__x86_64__) || defined(_M_X64)
// EAX, EBX, ECX and EDX.
inline std::array<unsigned, 4> cpu_leaf(unsigned leaf) noexcept {
  std::array<unsigned, 4> registers{};
#ifdef _MSC_VER
  __cpuidex(reinterpret_cast<int*>(registers.data()), static_cast<int>(leaf), 0);
#else
  __cpuid_count(leaf, 0, registers[0], registers[1], registers[2], registers[3]);
#endif
  return registers;
}

// The registers that the system preserves across a task switch.
inline unsigned saved_registers() noexcept {
#ifdef _MSC_VER
  return static_cast<unsigned>(_xgetbv(0));
#else
  unsigned low = 0;
  __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
  return low;
#endif
}

constexpr bool has_all(unsigned bits, unsigned wanted) noexcept {
  return (bits & wanted) == wanted;
}

inline bool cpu_runs_avx2_module() noexcept {
  constexpr unsigned kPopcntXsaveAvx = 1U << 23 | 1U << 27 | 1U << 28;
  constexpr unsigned kBmiAvx2Bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
  constexpr unsigned kLzcnt = 1U << 5;
  constexpr unsigned kVectorRegisters = 0b110;
  return cpu_leaf(0)[0] >= 7 && has_all(cpu_leaf(1)[2], kPopcntXsaveAvx) &&
         has_all(cpu_leaf(7)[1], kBmiAvx2Bmi2) && has_all(cpu_leaf(0x80000001)[2], kLzcnt) &&
         has_all(saved_registers(), kVectorRegisters);
}

inline bool cpu_runs_avx512() noexcept {
  constexpr unsigned kFoundationDqBwVl = 1U << 16 | 1U << 17 | 1U << 30 | 1U << 31;
  constexpr unsigned kMaskAndUpperRegisters = 0b11100000;
  return cpu_runs_avx2_module() && has_all(cpu_leaf(7)[1], kFoundationDqBwVl) &&
         has_all(saved_registers(), kMaskAndUpperRegisters);
}
#else
inline bool cpu_runs_avx2_module() noexcept { return false; }
inline bool cpu_runs_avx512() noexcept { return false; }
#endif

}  // namespace fourfall
