cmake_minimum_required(VERSION 3.18...3.31)
project(meldpath LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

include_directories(solvers/cpp)

# The suit tables are computed while building, so that a cold start pays nothing for them.
add_executable(make_tables solvers/cpp/hand/make_tables.cpp)
add_custom_command(OUTPUT tables.cpp COMMAND make_tables tables.cpp DEPENDS make_tables)

# Each folder's bindings.cpp registers itself with the module: see Bindings in common/python.hpp.
file(GLOB bindings CONFIGURE_DEPENDS solvers/cpp/*/bindings.cpp)
nanobind_add_module(_native NOMINSIZE
  solvers/cpp/module.cpp ${bindings} ${CMAKE_CURRENT_BINARY_DIR}/tables.cpp)
target_link_libraries(_native PRIVATE Threads::Threads)
install(TARGETS _native LIBRARY DESTINATION meldpath/solvers)
