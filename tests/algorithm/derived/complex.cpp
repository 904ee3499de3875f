#include "algorithm/rigs.hpp"

#include <complex>

namespace {

using ComplexFloat = std::complex<float>;
using ComplexDouble = std::complex<double>;

/// Checks every function of complex numbers against the standard library, in one program.
template <class Real>
void check_complex_functions(Real tolerance) {
    using Z = std::complex<Real>;
    const cleat::Queue queue = test::own_rig().queue;
    const Real r = 1.5, huge = std::numeric_limits<Real>::max() / 8;
    const cleat::Snippet snippet{R"(
        const struct cfloat_or_double x = a[i], y = b[i], all[] = {
            cadd(x, y), cadd(x, 1), cadd(r, y), csub(x, y), csub(x, r), csub(1, y), cmul(x, y), cmul(x, 2), cmul(r, y),
            cdiv(x, y), cdiv(x, r), cdiv(r, y), cneg(x), conj(x), {cabs(x), carg(x)}, {cnorm(x), 0}, cpolar(r, x.y),
            cexp(x), clog(y), csqrt(x), cpow(x, 2), cpow(y, x), cpow(r, x), csin(x), ccos(x),
            cdiv(cmul(x, huge), cmul(y, huge)), cpow(cmul(x, 0), 0)};
        for (int k = 0; k < 27; ++k)
            out[27 * i + k] = all[k];
    )"};
    const std::vector<Z> a{{1, 2}, {-3, 0.5}, {-4, 0}, {-2, -1}, {0, 0}}, b{{3, 4}, {0, -2}, {2, 0}, {-1, 5}, {1, 1}};
    const cleat::Buffer<Z> out{queue.context(), 27 * a.size()};
    cleat::for_each(queue, a.size(),
                    snippet.include(cleat::Source{""}.define("cfloat_or_double", sizeof r == 4 ? "cfloat" : "cdouble"))
                        .with("a", cleat::Buffer{queue, a})
                        .with("b", cleat::Buffer{queue, b})
                        .with("r", r)
                        .with("huge", huge)
                        .writing("out", out));
    const std::vector<Z> got = out.read(queue);
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Z x = a[i], y = b[i], one = 1;
        // clang-format off
        const std::array<Z, 27> expected{
            x + y, x + one, r + y, x - y, x - r, one - y, x * y, x + x, r * y,
            x / y, x / r, r / y, -x, conj(x), Z{abs(x), arg(x)}, norm(x), std::polar(r, x.imag()),
            exp(x), log(y), sqrt(x), x * x, pow(y, x), pow(r, x), sin(x), cos(x),
            x / y, one};
        // clang-format on
        for (std::size_t k = 0; k < expected.size(); ++k) {
            CAPTURE(x, y, k, got[27 * i + k], expected[k]);
            CHECK(abs(got[27 * i + k] - expected[k]) <= tolerance * abs(expected[k]));
        }
    }
}

} // namespace

TEST_CASE("the functions of complex numbers agree with the standard library") {
    check_complex_functions(1e-5F);
    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    check_complex_functions(1e-13);
}

TEST_CASE("an operator on complex numbers does not build, and the error says what to write") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer z{queue, std::vector<ComplexFloat>{{1, 2}, {3, 4}}};
    for (const char* snippet : {"x * y", "x + 1", "exp(x)"})
        CHECK_ERROR(cleat::transform(queue, z, z, z, snippet), snippet, "cadd", "cmul", "cexp", ".as<float2>()");
    CHECK_ERROR(cleat::reduce(queue, z, "a * b"), "cmul");
    const auto lanes = z.as<cleat::float2>();
    CHECK_ERROR(cleat::transform(queue, lanes, lanes, cleat::Snippet{"x * w"}.with("w", ComplexFloat{})), "cmul");
}

TEST_CASE("complex numbers are added, multiplied and sorted", "[kernels]") {
    for (const test::Rig& rig : test::both_rigs()) {
        CAPTURE(rig.name);
        std::vector<ComplexFloat> host;
        for (const std::size_t turn : test::random_below<std::size_t>(test::some_size(), 4))
            host.push_back(std::array<ComplexFloat, 4>{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}}.at(turn));
        const cleat::Buffer z{rig.queue, host};
        CHECK(cleat::reduce(rig.queue, z, 3) == std::accumulate(host.begin(), host.end(), ComplexFloat{3}));
        CHECK(cleat::reduce(rig.queue, z, cleat::plus) == std::accumulate(host.begin(), host.end(), ComplexFloat{}));
        cleat::inclusive_scan(rig.queue, z, z, "cmul(a, b)");
        std::partial_sum(host.begin(), host.end(), host.begin(), std::multiplies{});
        CHECK((z.read(rig.queue) == host));
    }
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer z{queue, std::vector<ComplexFloat>{{3, 4}, {0, -1}, {-2, 0}}};
    cleat::sort(queue, z, "cnorm(a) < cnorm(b)");
    CHECK(z.read(queue) == std::vector<ComplexFloat>{{0, -1}, {-2, 0}, {3, 4}});
}

TEST_CASE("a real number becomes the real part of a complex number") {
    const cleat::Queue queue = test::own_rig().queue;
    const cleat::Buffer reals{queue, std::vector{3.0F, -1.0F}};
    const cleat::Buffer<ComplexFloat> z{queue.context(), 2};
    const auto result = [&](cleat::SnippetView snippet) {
        cleat::transform(queue, reals, z, snippet);
        return z.read(queue);
    };
    CHECK(result("x") == std::vector<ComplexFloat>{{3, 0}, {-1, 0}});
    CHECK(result(cleat::Snippet{"{ if (x > 0) return i + 7; return cmul(w, (cfloat){x, 2}); }"}.with(
              "w", ComplexFloat{0, 1})) == std::vector<ComplexFloat>{{7, 0}, {-2, -1}});
    CHECK(cleat::reduce(queue, reals, ComplexFloat{0, 5}) == ComplexFloat{2, 5});
    CHECK(cleat::transform_reduce(queue, reals, ComplexFloat{}, cleat::plus, "x * x") == ComplexFloat{10, 0});
    SKIP_UNLESS(test::device().has_fp64(), "the device has no double");
    const cleat::Buffer<ComplexDouble> wide{queue.context(), 2};
    cleat::transform(queue, z, wide, "cadd(x, 1)");
    CHECK(wide.read(queue) == std::vector<ComplexDouble>{{8, 0}, {-1, -1}});
}
