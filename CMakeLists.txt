# For FetchContent and add_subdirectory. docs/building.md says what it gives; the Makefile builds
# the rest of the project.
cmake_minimum_required(VERSION 3.12...3.25)
if(CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
  message(FATAL_ERROR "CMake would overwrite the Makefile here; give it a folder with -B")
endif()
project(bytewright C)
include(packaging/cmake/subproject.cmake)
