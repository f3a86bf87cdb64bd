cmake_minimum_required(VERSION 3.18...3.31)
project(meldpath LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)
find_package(Threads REQUIRED)

# The suit tables are computed while building, so that a cold start pays nothing for them.
add_executable(make_tables solvers/cpp/make_tables.cpp)
add_custom_command(OUTPUT tables.cpp COMMAND make_tables tables.cpp DEPENDS make_tables)

nanobind_add_module(_native NOMINSIZE solvers/cpp/bindings.cpp ${CMAKE_CURRENT_BINARY_DIR}/tables.cpp)
target_include_directories(_native PRIVATE solvers/cpp)
target_link_libraries(_native PRIVATE Threads::Threads)
install(TARGETS _native LIBRARY DESTINATION meldpath/solvers)
