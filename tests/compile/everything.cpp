// Instantiates a part of every layer. scripts/check-headers compiles it under each compiler and beside other headers.
#include <cleat/fwd.hpp> // first, so that each definition is compared with it

#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>
#include <cleat/expression.hpp>
#include <cleat/external.hpp>
#include <cleat/gl.hpp>
#include <cleat/tune.hpp>

#ifdef CLEAT_TEST_INCLUDE_AFTER
#include CLEAT_TEST_INCLUDE_AFTER
#endif

cleat::Queue second_unit_queue();

struct Particle {
    cleat::float3 position;
    float mass;
};
CLEAT_STRUCT(Particle, position, mass);

// Compiled and linked, but not run.
template <class T>
void use_everything(std::vector<T>& host) {
    cleat::Workspace cl{{.images = true}};
    const cleat::Queue queue = cl.queue();
    const cleat::Program program = cl.load(cleat::Source::file("a.cl").define("N", 1.5).template type<Particle>());
    const cleat::Kernel kernel{cleat::Program::deserialize(cl.context(), program.serialize()), "a"};
    const cleat::TypedKernel<T, cleat::Buffer<T>> typed{kernel};

    const cleat::Buffer buffer{queue, host};
    const cleat::UserEvent gate{cl.context()};
    const cleat::Event sent = buffer.write(queue.async(gate), cleat::borrow(host));
    sent.on_complete([](cl_int) {});
    host = buffer.read(queue.async(sent)).get();
    buffer.map(queue)[0] = buffer.read_at(queue, 1);
    buffer.copy_to(queue, cleat::Pool{queue}.allocate<T>(4), {.size = {2, 2}});
    cleat::stream(queue, cleat::PinnedVector<T>(4, cl.context()), host, [](const auto&, const auto&, std::size_t) {});

    const cleat::Image2D<cleat::rgba8> image{cl.context(), 2, 2};
    image.write(queue, image.read(queue));
    const cleat::Array<T> array{queue, host};
    const cleat::gl::Buffer<T> vertices{cl.context(), 1U};
    const cleat::gl::Scope scope{queue, vertices};
    kernel(queue, cleat::Range{4, 4}.group(2, 2), 1, 2.0, Particle{}, nullptr, buffer.slice(0, 1), cleat::Local<T>{4},
           image, cleat::Sampler{cl.context()}, array, cleat::inout(host), cleat::SvmBuffer<T>{cl.context(), 1},
           vertices);
    const cleat::external::Buffer<T> imported{cl.context(), cleat::external::DmaBuf{3}, 4};
    const cleat::external::Image2D<cleat::rgba8> canvas{cl.context(), cleat::external::OpaqueFd{4}, {2, 2}};
    const cleat::external::Semaphore semaphore{cl.context(), cleat::external::OpaqueFd{5}};
    semaphore.signal(queue.async(semaphore.wait(queue.async())));
    kernel(queue, 1, imported, canvas);
    typed.bind(cleat::each(7), 2, buffer)(queue.async()).wait();
    kernel(queue, 1, cleat::Arguments{}.add(buffer).add(array.view()[0]));

    cleat::inclusive_scan(queue, buffer, buffer);
    cleat::sort(queue, buffer);
    host[0] = cleat::reduce(queue, buffer);
    cleat::transform(queue, buffer, buffer, "x");
    host.resize(cleat::copy_if(queue.async(), buffer, buffer, "x").get());
    cleat::for_each(queue, 1, cleat::Snippet{"p[i] = a;"}.writing("p", array).with("a", host[0]));
    cleat::histogram(queue, buffer, buffer.template as<int>());
    cleat::segmented_sort(queue, buffer, buffer.template as<int>(), "a < b");
    host.resize(cleat::reduce_by_key(queue, buffer, buffer, buffer, buffer) + cleat::min_element(queue, array));
    cleat::Random{1}.shuffle(queue, buffer);
    cleat::top_k(queue, buffer, buffer, buffer.template as<int>());
    host.resize(cleat::set_union(queue, buffer, array, buffer), cleat::nth_value(queue, buffer, 1));
    const auto matrix = cleat::lazy(buffer, {2, 2});
    const auto mass = cleat::field(buffer.template as<Particle>(), &Particle::mass);
    cleat::assign(queue, std::tie(matrix, array), std::tuple{cleat::where(matrix > 0, sqrt(matrix), 0.5), mass * 2});
    cleat::reduce_into(queue, maximum(matrix, mass).slice({.axis = 1, .step = -1}).along(0), buffer);
    host = (matrix[cleat::indices(2)] + cleat::Random{1}.normal<T>(2)).read(queue.async()).get();
    const auto work = [&](const cleat::Queue& timed, const cleat::Variant&) {
        kernel(timed, cleat::tuned(2, 2), buffer.clone(timed));
    };
    host.resize(cleat::Profiler{queue}.totals().size() + cleat::Size{cleat::tune(queue, "", {{"A", {1}}}, work)["A"]});
    cleat::release_scratch(cleat::gl::make_context());
    cl.load(cleat::link({cleat::Module{cl.context(), ""}, cleat::Module::retain(nullptr)}));
    cl.load(cleat::Program::from_il(cl.context(), program.serialize()));
    host.resize(cleat::gl::Image2D<cleat::rgba8>::create(cl.context(), {2, 2}).size()[0] +
                kernel.sub_groups(cl.device(), 1).size + cleat::report(cl.device()).size() +
                cleat::platform_workspaces().size() + cleat::process_workspace().size());
    cleat::Queue{cl.context(), cl.device(), {}, {{}}}.finish();
    static_cast<void>(cleat::measure(cl.device()));
}

template void use_everything(std::vector<float>&);

int main() {
    const cleat::Queue queue = second_unit_queue();
    return cleat::Buffer{queue, std::vector{7}}.read_at(queue, 0) == 7 ? 0 : 1;
}
