#include "platform/thread.hpp"

#include <cerrno>
#include <cstdint>
#include <system_error>

#ifdef _WIN32
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#endif

namespace fourfall {
namespace {

// Twice what a search may use, since sanitizers enlarge every frame. Untouched pages cost nothing.
constexpr std::size_t kThreadStackBytes = 2 * kSearchStackBytes;

// The addresses of a stack, which grows downwards. Both are 0 if the system does not tell.
struct StackBounds {
  std::uintptr_t low = 0;
  std::uintptr_t high = 0;
};

StackBounds stack_of_this_thread() {
#if defined(_WIN32)
  ULONG_PTR low = 0;
  ULONG_PTR high = 0;
  GetCurrentThreadStackLimits(&low, &high);
  return {low, high};
#elif defined(__APPLE__)
  const auto high = reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
  return {high - pthread_get_stacksize_np(pthread_self()), high};
#elif defined(__linux__)
  pthread_attr_t attributes;
  if (pthread_getattr_np(pthread_self(), &attributes) != 0) return {};
  void* low = nullptr;
  std::size_t size = 0;
  pthread_attr_getstack(&attributes, &low, &size);
  pthread_attr_destroy(&attributes);
  return {reinterpret_cast<std::uintptr_t>(low), reinterpret_cast<std::uintptr_t>(low) + size};
#else
  return {};
#endif
}

void run_work(void* work) { (*static_cast<std::function<void()>*>(work))(); }

}  // namespace

bool has_stack_for_search() {
  thread_local const StackBounds stack = stack_of_this_thread();
  const char local = 0;
  // A coroutine may run on a stack of its own, outside the bounds.
  const auto here = reinterpret_cast<std::uintptr_t>(&local);
  return stack.low + kSearchStackBytes <= here && here < stack.high;
}

#ifdef _WIN32
struct SearchThread::Handle {
  HANDLE thread;
};

SearchThread::SearchThread(std::function<void()> work)
    : work_(std::move(work)), handle_(std::make_unique<Handle>()) {
  const auto entry = [](void* argument) -> unsigned {
    run_work(argument);
    return 0;
  };
  handle_->thread = reinterpret_cast<HANDLE>(_beginthreadex(
      nullptr, kThreadStackBytes, entry, &work_, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr));
  if (handle_->thread == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot start a thread");
}

SearchThread::~SearchThread() {
  WaitForSingleObject(handle_->thread, INFINITE);
  CloseHandle(handle_->thread);
}
#else
struct SearchThread::Handle {
  pthread_t thread;
};

SearchThread::SearchThread(std::function<void()> work)
    : work_(std::move(work)), handle_(std::make_unique<Handle>()) {
  const auto entry = [](void* argument) -> void* {
    run_work(argument);
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  int error = pthread_attr_setstacksize(&attributes, kThreadStackBytes);
  if (error == 0) error = pthread_create(&handle_->thread, &attributes, entry, &work_);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a thread");
}

SearchThread::~SearchThread() { pthread_join(handle_->thread, nullptr); }
#endif

}  // namespace fourfall
