cmake_minimum_required(VERSION 3.20)
project(fourfall LANGUAGES CXX)

option(FOURFALL_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

include(cpp/sources.cmake)

# Each instruction set gets a whole module. Linked into one, the linker could keep the AVX2 copy of
# a shared inline function and run it on a processor without AVX2.
function(add_core_module name)
  pybind11_add_module(${name} NO_EXTRAS ${core_sources} ${binding_sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_include_directories(${name} PRIVATE cpp)
  target_compile_definitions(${name} PRIVATE FOURFALL_MODULE=${name})
  target_compile_options(${name} PRIVATE ${ARGN})
  target_link_libraries(${name} PRIVATE Threads::Threads)
  if(MSVC)
    target_compile_definitions(${name} PRIVATE NOMINMAX)
  else()
    # Fused multiply-adds would make estimates differ between the modules.
    # GCC 12 warns falsely of overlap in string concatenation.
    target_compile_options(${name} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -Wno-missing-braces
                           $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>
                           -ffp-contract=off $<$<BOOL:${FOURFALL_WERROR}>:-Werror>)
  endif()
  install(TARGETS ${name} LIBRARY DESTINATION fourfall)
endfunction()

add_core_module(_core_baseline)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #if !defined(__x86_64__) && !defined(_M_X64)
  #error
  #endif
  int main() {}" FOURFALL_X86_64)
if(FOURFALL_X86_64)
  if(MSVC)
    add_core_module(_core_avx2 /arch:AVX2)
  else()
    # Some processors slow their clock for 512-bit vectors, so the AVX-512 copies keep to 256.
    add_core_module(_core_avx2 -mavx2 -mbmi -mbmi2 -mlzcnt -mpopcnt -mprefer-vector-width=256)
  endif()
endif()

Python_add_library(_cpu MODULE WITH_SOABI cpp/bindings/cpu_module.cpp)
target_include_directories(_cpu PRIVATE cpp)
install(TARGETS _cpu LIBRARY DESTINATION fourfall)
