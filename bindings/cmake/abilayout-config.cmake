# find_package(abilayout) gives the targets abilayout::shared and abilayout::static.

include("${CMAKE_CURRENT_LIST_DIR}/abilayout-installed.cmake")

foreach(_abilayout_kind IN ITEMS SHARED STATIC)
  string(TOLOWER "abilayout::${_abilayout_kind}" _abilayout_target)
  set(_abilayout_file "${_abilayout_libdir}/${CMAKE_${_abilayout_kind}_LIBRARY_PREFIX}abilayout")
  string(APPEND _abilayout_file "${CMAKE_${_abilayout_kind}_LIBRARY_SUFFIX}")
  if(EXISTS "${_abilayout_file}" AND NOT TARGET ${_abilayout_target})
    add_library(${_abilayout_target} ${_abilayout_kind} IMPORTED)
    set_target_properties(${_abilayout_target} PROPERTIES
      IMPORTED_LOCATION "${_abilayout_file}" INTERFACE_INCLUDE_DIRECTORIES "${_abilayout_prefix}/include")
    if(_abilayout_kind STREQUAL "STATIC")
      set_property(TARGET ${_abilayout_target} PROPERTY INTERFACE_LINK_LIBRARIES ${_abilayout_system_libraries})
    endif()
  endif()
endforeach()

if(NOT TARGET abilayout::shared AND NOT TARGET abilayout::static)
  set(abilayout_FOUND FALSE)
  set(abilayout_NOT_FOUND_MESSAGE "${_abilayout_prefix} has no libabilayout beside a pkgconfig/abilayout.pc")
endif()
