#include "platform/pages.hpp"

#include <memory>

#ifdef _WIN32
#include <windows.h>
#else
#include <sys/mman.h>
#endif

namespace fourfall {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

void* map(std::size_t bytes) {
#ifdef _WIN32
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
#else
  void* mapping = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return mapping == MAP_FAILED ? nullptr : mapping;
#endif
}

}  // namespace

Pages::Pages(std::size_t bytes, [[maybe_unused]] bool huge)
    : mapped_bytes_(bytes + kHugePage), mapping_(map(mapped_bytes_)), data_(mapping_) {
  if (mapping_ == nullptr) throw OutOfMemory(bytes);
  std::size_t space = mapped_bytes_;
  std::align(kHugePage, bytes, data_, space);
#ifdef MADV_HUGEPAGE
  // With small pages, nearly every probe of a large table would also miss the TLB.
  if (huge) madvise(data_, bytes, MADV_HUGEPAGE);
#endif
}

Pages::~Pages() {
#ifdef _WIN32
  VirtualFree(mapping_, 0, MEM_RELEASE);
#else
  munmap(mapping_, mapped_bytes_);
#endif
}

}  // namespace fourfall
