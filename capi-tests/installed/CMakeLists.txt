cmake_minimum_required(VERSION 3.16)
project(client C CXX)

find_package(abilayout 0.1 REQUIRED)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra -Werror)

foreach(kind IN ITEMS shared static)
  foreach(language IN ITEMS c cpp)
    add_executable(${kind}-${language} client.${language})
    target_link_libraries(${kind}-${language} abilayout::${kind})
  endforeach()
endforeach()
