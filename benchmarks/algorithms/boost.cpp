#include "opencl.hpp"

#include <boost/compute/algorithm.hpp>
#include <boost/compute/iterator/counting_iterator.hpp>
#include <boost/compute/lambda.hpp>
#include <boost/compute/random.hpp>

namespace compute = boost::compute;

Trial boost_trial(const cleat::Queue& queue, const Case& one, const Data& data) {
    if (one.type != "uint" || one.work == "sort of 12 bits" || one.group >= Group::real_data)
        return {};
    const OnDevice on{queue, one, data};
    // Its iterators do not retain their buffers, which the trial keeps.
    const auto begin = [](const cleat::Buffer<unsigned char>& buffer) {
        return buffer.size() != 0 ? compute::make_buffer_iterator<cl_uint>(compute::buffer{buffer.native()})
                                  : compute::buffer_iterator<cl_uint>{};
    };
    const auto a = begin(on.a), b = begin(on.b), out = begin(on.out), second = begin(on.second_out);
    const auto reals = compute::make_buffer_iterator<float>(out.get_buffer());
    const auto n = static_cast<std::ptrdiff_t>(one.n);
    const auto peer = std::make_shared<compute::command_queue>(queue.native());
    const auto engine = [ peer, made = std::make_shared<std::optional<compute::default_random_engine>>() ]() -> auto& {
        return *made ? **made : made->emplace(*peer);
    };
    const auto indices = compute::make_counting_iterator<cl_uint>(0);
    BOOST_COMPUTE_FUNCTION(bool, odd, (cl_uint x), { return x % 2; });
    BOOST_COMPUTE_FUNCTION(cl_uint, affine, (cl_uint x), { return 2 * x + 1; });
    BOOST_COMPUTE_FUNCTION(cl_uint, thrice, (cl_uint x), { return 3 * x; });
    BOOST_COMPUTE_FUNCTION(bool, less, (cl_uint a, cl_uint b), { return a >> 4 < b >> 4; });

    Choice offer{one.call()};
    offer("reduce", [=] { compute::reduce(a, a + n, out, *peer); });
    offer("scan", [=] { compute::exclusive_scan(a, a + n, out, *peer); });
    for (const char* call : {"copy_if", "copy_if_into"})
        offer(call, [=] { compute::copy_if(a, a + n, out, odd, *peer); });
    offer("transform", [=] { compute::transform(a, a + n, out, affine, *peer); });
    offer("sort", [=] { compute::sort(out, out + n, *peer); });
    offer("sort_by_key", [=] { compute::sort_by_key(out, out + n, second, *peer); });
    offer("iota", [=] { compute::iota(out, out + n, 5U, *peer); });
    offer("generate", [=] { compute::transform(indices, indices + n, out, thrice, *peer); });
    offer("for_each", [=] { compute::transform(out, out + n, indices, out, compute::plus<cl_uint>{}, *peer); });
    offer("gather", [=] { compute::gather(b, b + n, a, out, *peer); });
    offer("scatter", [=] { compute::scatter(a, a + n, b, out, *peer); });
    offer("reverse", [=] { compute::reverse(out, out + n, *peer); });
    offer("count_if", [=] { return compute::count_if(a, a + n, odd, *peer); });
    offer("find_if", [=] { return compute::find(a, a + n, needle, *peer) - a; });
    offer("min_element", [=] { return compute::min_element(a, a + n, *peer) - a; });
    offer("max_element", [=] { return compute::max_element(a, a + n, *peer) - a; });
    offer("reduce_max", [=] {
        cl_uint greatest = 0;
        compute::reduce(a, a + n, &greatest, compute::max<cl_uint>{}, *peer);
        return greatest;
    });
    offer("partition", [=] { return compute::stable_partition(out, out + n, odd, *peer) - out; });
    offer("unique_copy", [=] { return compute::unique_copy(a, a + n, out, *peer) - out; });
    offer("reduce_by_key", [=] { return compute::reduce_by_key(a, a + n, b, second, out, *peer).second - out; });
    offer("merge", [=] { compute::merge(a, a + n / 2, a + n / 2, a + n, out, *peer); });
    offer("sort_by_snippet", [=] { compute::stable_sort(out, out + n, less, *peer); });
    offer("bits", [=] { engine().generate(out, out + n, *peer); });
    offer("uniform", [=] { compute::uniform_real_distribution<float>{}.generate(reals, reals + n, engine(), *peer); });
    offer("normal", [=] { compute::normal_distribution<float>{}.generate(reals, reals + n, engine(), *peer); });
    offer("shuffle", [=] { compute::random_shuffle(out, out + n, *peer); });
    return on.trial("Boost.Compute", offer.chosen);
}
