# A program written against a release works with every later one.

include("${CMAKE_CURRENT_LIST_DIR}/abilayout-installed.cmake")

set(PACKAGE_VERSION "${_abilayout_version}")
if(PACKAGE_VERSION VERSION_GREATER_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
