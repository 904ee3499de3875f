cmake_minimum_required(VERSION 3.21)
project(mpi_pi CXX)
if(NOT TARGET cleat::cleat)
    find_package(cleat REQUIRED)
endif()
set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(NOT MPI_CXX_FOUND)
    message(STATUS "The mpi example is left out: it needs MPI (on Debian and Ubuntu: libopenmpi-dev)")
    return()
endif()

add_executable(mpi_pi mpi_pi.cpp)
target_link_libraries(mpi_pi PRIVATE cleat::cleat MPI::MPI_CXX)

enable_testing()
add_test(NAME example.mpi COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2
    ${MPIEXEC_PREFLAGS} $<TARGET_FILE:mpi_pi> ${MPIEXEC_POSTFLAGS})
# Lets Open MPI run in a container: as root, on few cores, and through shared memory alone.
set(environment "POCL_DEVICES=pthread pthread" OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,vader OMPI_MCA_plm_rsh_agent=false)
set_tests_properties(example.mpi PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 120)
