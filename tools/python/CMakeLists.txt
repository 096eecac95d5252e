find_package(Python 3.10 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python_FOUND)
  sudoku_require("Python, with its headers," "" 3.10 python3-dev python)
endif()
sudoku_find(pybind11 2.10 pybind11-dev pybind11)

sudoku_sources(sources)
Python_add_library(_native MODULE WITH_SOABI ${sources})
sudoku_own_target(_native)
target_link_libraries(_native PRIVATE sudoku_options pybind11::headers)
target_compile_definitions(_native PRIVATE SUDOKU_VERSION="${PROJECT_VERSION}")
target_compile_options(_native PRIVATE -O1 -fvisibility=hidden)
target_link_options(_native PRIVATE LINKER:--exclude-libs,ALL)

# With the package's other files beside it, PYTHONPATH=build/python is enough to import it.
set(package ${PROJECT_BINARY_DIR}/python/sudoku_batch)
set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/sudoku_batch sudoku_batch/*.py*)
foreach(file IN LISTS files)
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/sudoku_batch/${file} ${package}/${file} SYMBOLIC)
endforeach()

install(TARGETS _native DESTINATION sudoku_batch COMPONENT python EXCLUDE_FROM_ALL)
