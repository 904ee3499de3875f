// Uses what a program adds at run time: definitions, a struct, the pragma that comes with type<half>, and an option.
#if FAST != 1 || ZERO != 0
#error "a definition has the wrong value"
#endif
constant char title[sizeof(TITLE) == sizeof("a; \"b\" ${c} @d@ #") ? 32 : -1] = TITLE;

kernel void additions(global T* x, global Particle* p, global float4* v) {
    x[0] = OP(x[0], x[1]) EMPTY;
    v[0] = 0.5 * v[0] * p->mass;
}
