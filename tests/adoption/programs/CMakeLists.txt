cmake_minimum_required(VERSION 3.13)
project(adopter C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(PERFDATA REQUIRED IMPORTED_TARGET perfdata>=1.0)

add_executable(every_macro every_macro.c)
target_link_libraries(every_macro PkgConfig::PERFDATA)
