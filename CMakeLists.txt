cmake_minimum_required(VERSION 3.20)
project(fourfall LANGUAGES CXX)

option(FOURFALL_WERROR "Treat compiler warnings as errors" OFF)
option(FOURFALL_THIS_PROCESSOR "Build only the code that this processor runs, which takes half as long" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
if(CMAKE_CROSSCOMPILING AND NOT SKBUILD)  # the other platform's interpreter cannot be asked
  find_package(Python 3.10 REQUIRED COMPONENTS Development.Module)
else()
  find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
set(PYBIND11_NOPYTHON ON)  # only its headers are used
find_package(pybind11 CONFIG REQUIRED)

include(cpp/sources.cmake)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" FOURFALL_X86_64)

function(set_core_options target module)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE cpp)
  target_compile_definitions(${target} PRIVATE FOURFALL_MODULE=${module})
  target_compile_options(${target} PRIVATE ${ARGN})
  if(MSVC)
    # A std::mutex with the constexpr constructor crashes if another package has loaded an older msvcp140.dll.
    target_compile_definitions(${target} PRIVATE NOMINMAX _DISABLE_CONSTEXPR_MUTEX_CONSTRUCTOR)
    # Files that are compiled together have more sections than the plain object format allows.
    target_compile_options(${target} PRIVATE /bigobj)
  else()
    # Fused multiply-adds would make estimates differ between the modules.
    # GCC 12 warns falsely of overlap in string concatenation.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Wno-missing-braces
                           $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                           -ffp-contract=off $<$<BOOL:${FOURFALL_WERROR}>:-Werror>)
  endif()
endfunction()

# Each instruction set gets a whole module. Linked into one, the linker could keep the AVX2 copy of
# a shared inline function and run it on a processor without AVX2.
#
# Only the `hot` sources are compiled for the last bit of speed, which takes several times as long.
function(add_core_module name hot)
  set(others ${core_sources} ${binding_sources})
  list(REMOVE_ITEM others ${hot})
  add_library(${name}_hot OBJECT ${hot})
  set_core_options(${name}_hot ${name} ${ARGN})
  Python_add_library(${name} MODULE WITH_SOABI $<TARGET_OBJECTS:${name}_hot> ${others})
  set_core_options(${name} ${name} ${ARGN} $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O2>)
  target_compile_definitions(${name} PRIVATE FOURFALL_QUICK_COMPILE)
  # With less inlining, GCC takes the unused half of an empty std::optional for a fault.
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_libraries(${name} PRIVATE pybind11::headers Threads::Threads)
  install(TARGETS ${name} LIBRARY DESTINATION fourfall)
endfunction()

Python_add_library(_cpu MODULE WITH_SOABI cpp/bindings/cpu_module.cpp)
target_include_directories(_cpu PRIVATE cpp)
install(TARGETS _cpu LIBRARY DESTINATION fourfall)

if(NOT FOURFALL_X86_64)
  add_core_module(_core_baseline "${hot_sources}")
  return()
endif()

set(with_avx2 ON)
set(with_baseline ON)
if(MSVC)
  set(avx2_options /arch:AVX2)
else()
  # Some processors slow their clock for 512-bit vectors, so the AVX-512 copies keep to 256.
  # PREFETCHW needs no check: a processor with AVX2 that lacks it skips it.
  set(avx2_options -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mprfchw -mprefer-vector-width=256)
endif()

if(FOURFALL_THIS_PROCESSOR)
  include(CheckCXXSourceRuns)
  set(CMAKE_REQUIRED_INCLUDES "${CMAKE_CURRENT_SOURCE_DIR}/cpp")
  set(probe "#include <platform/cpu.hpp>\nint main() { return !fourfall::cpu_runs_")
  check_cxx_source_runs("${probe}avx2_module(); }" FOURFALL_RUNS_AVX2)
  check_cxx_source_runs("${probe}avx512(); }" FOURFALL_RUNS_AVX512)
  if(FOURFALL_RUNS_AVX2)
    set(with_baseline OFF)
  else()
    set(with_avx2 OFF)
  endif()
  list(APPEND avx2_options -DFOURFALL_NO_DISPATCH)
  if(FOURFALL_RUNS_AVX512 AND NOT MSVC)
    list(APPEND avx2_options -mavx512f -mavx512dq -mavx512bw -mavx512vl)
    target_compile_definitions(_cpu PRIVATE FOURFALL_NEEDS_AVX512)
  endif()
endif()

if(with_avx2)
  add_core_module(_core_avx2 "${hot_sources}" ${avx2_options})
endif()
if(with_baseline)
  # Few x86 processors lack AVX2, so their module is tuned for the drop search alone.
  list(FILTER hot_sources INCLUDE REGEX "/drop/")
  add_core_module(_core_baseline "${hot_sources}")
endif()
