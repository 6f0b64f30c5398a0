# Sets core_sources, the hot_sources among them, and binding_sources, for targets with UNITY_BUILD_MODE GROUP.
file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
set(binding_sources ${core_sources})
list(FILTER binding_sources INCLUDE REGEX "/bindings/[^/]*$")
list(REMOVE_ITEM core_sources ${binding_sources})
list(FILTER binding_sources EXCLUDE REGEX "/cpu_module.cpp$")

# Most files take less time to compile than their headers do, so they are compiled together. The
# hot loops stay apart, where the compiler's budget for inlining is their own.
set(hot_sources ${core_sources})
list(FILTER hot_sources INCLUDE REGEX "/(exact_search|environment|play/search|perft|search/quatro/.*).cpp$")
set(plain_sources ${core_sources})
list(REMOVE_ITEM plain_sources ${hot_sources})
list(FILTER plain_sources EXCLUDE REGEX "/(pages|thread).cpp$")  # they include the system's headers
set_source_files_properties(${plain_sources} PROPERTIES UNITY_GROUP plain)
set_source_files_properties(${binding_sources} PROPERTIES UNITY_GROUP bindings)
