# Reads what `cargo cinstall` decided from the pkg-config file that it wrote. This file is in PREFIX/share/cmake/abilayout.

get_filename_component(_abilayout_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
file(GLOB _abilayout_pc "${_abilayout_prefix}/lib*/pkgconfig/abilayout.pc" "${_abilayout_prefix}/lib/*/pkgconfig/abilayout.pc")
if(_abilayout_pc)
  list(GET _abilayout_pc 0 _abilayout_pc)
  get_filename_component(_abilayout_libdir "${_abilayout_pc}/../.." ABSOLUTE)
  file(READ "${_abilayout_pc}" _abilayout_pc)
  string(REGEX MATCH "\nVersion: *([^\n]*)" _ "${_abilayout_pc}")
  set(_abilayout_version "${CMAKE_MATCH_1}")
  string(REGEX MATCH "\nLibs.private: *([^\n]*)" _ "${_abilayout_pc}")
  separate_arguments(_abilayout_system_libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
endif()
