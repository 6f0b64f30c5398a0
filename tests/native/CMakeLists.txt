# The core and its checks as one program. Choose the compiler and the sanitizers with CXX and CXXFLAGS.
cmake_minimum_required(VERSION 3.20)
project(fourfall_checks LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Threads REQUIRED)
include(../../cpp/sources.cmake)

file(GLOB check_sources CONFIGURE_DEPENDS *.cpp)
add_executable(checks ${check_sources} ${core_sources})
set_source_files_properties(${check_sources} PROPERTIES UNITY_GROUP checks)
set_target_properties(checks PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
target_include_directories(checks PRIVATE ../../cpp .)
target_compile_definitions(checks PRIVATE FOURFALL_CHECKED FOURFALL_EXTRA_PART="extra_part.hpp" _GLIBCXX_ASSERTIONS)
target_link_libraries(checks PRIVATE Threads::Threads)
