# What CPack makes: a Debian package, and an archive for machines on which nothing can be installed.

install(DIRECTORY docs data DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sudoku)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sudoku)
# Debian looks for it under the package's name.
install(FILES tools/cmake/copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/sudoku-batch)

execute_process(COMMAND git -C ${PROJECT_SOURCE_DIR} log -1 --max-parents=0 --format=%ae
  OUTPUT_VARIABLE address OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
if(NOT address)
  set(address root@localhost)
endif()
set(CPACK_PACKAGE_CONTACT "The Sudoku batch processor's maintainers <${address}>"
  CACHE STRING "The package's maintainer; by default with the address of the first commit")

# Debian has a game whose package, manual page and program are called sudoku too.
set(CPACK_PACKAGE_NAME sudoku-batch)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS sudoku)
set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "parallel, slurm-client")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "Solves, generates, rates and prints puzzles on every core, as a program and\nas a C++ library.")

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/bundle.cmake)
set(CPACK_SUDOKU_PROGRAM ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/sudoku)
set(CPACK_SUDOKU_FONT_DIR ${SUDOKU_FONT_DIR})
include(CPack)
