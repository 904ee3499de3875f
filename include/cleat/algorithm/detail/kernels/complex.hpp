/// \file
/// The complex numbers of snippets.
#pragma once

#include <cleat/core/config.hpp>

#include <string_view>

namespace cleat::inline CLEAT_ABI::detail {

/// Declares the struct C, whose parts have the type R, and its functions. Kernels hold a complex number as the vector
/// R2. A snippet gets a struct instead, because the operators of a vector would work lane by lane.
inline constexpr std::string_view complex_source = R"(
typedef struct C { R x, y; } C;
#define F static inline __attribute__((overloadable))
F C cleat_complex(R2 v) { return (C){v.x, v.y}; }
F R2 cleat_lanes(C z) { return (R2)(z.x, z.y); }

F R cabs(C z) { return hypot(z.x, z.y); }
F R carg(C z) { return atan2(z.y, z.x); }
F R cnorm(C z) { return z.x * z.x + z.y * z.y; }
F C cneg(C z) { return (C){-z.x, -z.y}; }
F C conj(C z) { return (C){z.x, -z.y}; }
F C cpolar(R radius, R angle) { return (C){radius * cos(angle), angle == 0 ? angle : radius * sin(angle)}; }

F C cadd(C a, C b) { return (C){a.x + b.x, a.y + b.y}; }
F C cadd(C a, R b) { return (C){a.x + b, a.y}; }
F C cadd(R a, C b) { return cadd(b, a); }
F C csub(C a, C b) { return cadd(a, cneg(b)); }
F C csub(C a, R b) { return cadd(a, -b); }
F C csub(R a, C b) { return cadd(a, cneg(b)); }
F C cmul(C a, C b) { return (C){a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
F C cmul(C a, R b) { return (C){a.x * b, a.y * b}; }
F C cmul(R a, C b) { return cmul(b, a); }
F C cdiv(C a, R b) { return (C){a.x / b, a.y / b}; }
// Scaling by the divisor's larger part keeps its norm from overflowing or vanishing.
F C cdiv(C a, C b) {
    if (b.y == 0)
        return cdiv(a, b.x);
    const R larger = fmax(fabs(b.x), fabs(b.y));
    const C unit = cdiv(b, larger);
    return cdiv(cmul(a, cdiv(conj(unit), cnorm(unit))), larger);
}
F C cdiv(R a, C b) { return cdiv((C){a, 0}, b); }

F C cexp(C z) { return cpolar(exp(z.x), z.y); }
F C clog(C z) { return (C){log(cabs(z)), carg(z)}; }
F C csqrt(C z) {
    const R larger = sqrt(fabs(z.x) / 2 + cabs(cdiv(z, (R)2)));
    const R smaller = larger == 0 ? 0 : fabs(z.y) / (2 * larger);
    return (C){z.x < 0 ? smaller : larger, copysign(z.x < 0 ? larger : smaller, z.y)};
}
F C cpow(C a, C b) {
    if (a.x == 0 && a.y == 0 && b.x >= 0)
        return (C){b.x == 0 && b.y == 0, 0};
    return cexp(cmul(b, clog(a)));
}
F C cpow(C a, R b) { return cpow(a, (C){b, 0}); }
F C cpow(R a, C b) { return cpow((C){a, 0}, b); }
F C csin(C z) { return (C){sin(z.x) * cosh(z.y), cos(z.x) * sinh(z.y)}; }
F C ccos(C z) { return (C){cos(z.x) * cosh(z.y), -sin(z.x) * sinh(z.y)}; }
#undef F
#undef C
#undef R
#undef R2
)";

/// Follows the message of a build that failed, if its snippets see a complex number.
inline constexpr std::string_view complex_hint =
    ". In a snippet a complex number is a struct of x and y, with no operators: use cadd, csub, cmul, cdiv, cneg, "
    "conj, cabs, carg, cnorm, cpolar, cexp, clog, csqrt, cpow, csin and ccos, or work lane by lane on the range's "
    ".as<float2>() or .as<double2>()";

} // namespace cleat::inline CLEAT_ABI::detail
