// The loader's list of modules, as systems with a shorter `dl_phdr_info` give it.
#include "support/test.hpp"

#include <cleat/core/detail/process/modules.hpp>

#ifdef __linux__

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

TEST_CASE("a module's description is read no further than its given size") {
    namespace detail = cleat::detail;
    dl_phdr_info program{}; // the first module in the list
    dl_iterate_phdr(
        [](dl_phdr_info* info, std::size_t, void* first) {
            *static_cast<dl_phdr_info*>(first) = *info;
            return 1;
        },
        &program);

    // The four fields of Android before API 30, directly before a page that cannot be read.
    constexpr std::size_t size = offsetof(dl_phdr_info, dlpi_adds);
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    void* const pages = mmap(nullptr, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED);
    char* const guard = static_cast<char*>(pages) + page;
    REQUIRE(mprotect(guard, page, PROT_NONE) == 0);
    auto* const info = static_cast<dl_phdr_info*>(std::memcpy(guard - size, &program, size));

    CHECK(detail::LoadedModule{info, size}.anchor(detail::module_marker) == &detail::module_anchor);
    CHECK(detail::classify_module(info, size, &detail::module_anchor) == 1);
    CHECK(detail::classify_module(info, size, pages) == 0);
    munmap(pages, 2 * page);

    CHECK(detail::classify_module(&program, sizeof program, &detail::module_anchor) == 1);
    program.dlpi_tls_data = nullptr; // as for a module that dlopen has just loaded
    CHECK(detail::classify_module(&program, sizeof program, &detail::module_anchor) == -1);
}

#endif
