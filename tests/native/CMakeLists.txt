# The core and its checks as one program. Choose the compiler and the sanitizers with CXX and CXXFLAGS.
cmake_minimum_required(VERSION 3.20)
project(fourfall_checks LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(Threads REQUIRED)

set(core "${CMAKE_CURRENT_SOURCE_DIR}/../../cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${core}/*.cpp")
list(FILTER sources EXCLUDE REGEX "/(bindings|notation|batch)/[^/]*$")

add_executable(checks checks.cpp ${sources})
target_include_directories(checks PRIVATE "${core}")
target_compile_definitions(checks PRIVATE FOURFALL_CHECKED)
target_link_libraries(checks PRIVATE Threads::Threads)
