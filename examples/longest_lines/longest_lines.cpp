// Finds the longest lines of a UTF-8 text file with parallel primitives. Usage: longest_lines [FILE]
#include <cleat/algorithm.hpp>
#include <cleat/cleat.hpp>

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <numeric>

namespace {

/// The text, with no byte-order mark and with a newline before every line and after the last.
std::string read_text(const std::string& path) {
    std::ifstream file{path, std::ios::binary};
    if (!file || !std::filesystem::is_regular_file(path))
        throw std::runtime_error{"cannot read " + path};
    if (std::filesystem::file_size(path) > 1U << 30)
        throw std::runtime_error{path + " is over 1 GiB"};
    std::string text{std::istreambuf_iterator<char>{file}, {}};
    if (text.find('\0') != text.npos)
        throw std::runtime_error{path + " is not UTF-8 text: it holds a zero byte, as UTF-16 and binary files do"};
    text.replace(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0, "\n");
    return text.ends_with('\n') ? text : text + '\n';
}

std::vector<cl_uint> lengths_on_host(const std::string& text) {
    std::vector<cl_uint> lengths;
    for (const char byte : text) {
        if (byte == '\n')
            lengths.push_back(0);
        else if (byte != '\r' && (byte & 0xC0) != 0x80)
            ++lengths.back();
    }
    lengths.pop_back();
    return lengths;
}

} // namespace

int main(int argc, char** argv) try {
    const std::string path = argc > 1 ? argv[1] : __FILE__;
    const std::string text = read_text(path);
    const cleat::Queue queue{cleat::best_device()};
    const cleat::Context context = queue.context();

    // Keep one byte of each character, and no carriage returns.
    const cleat::Buffer bytes{queue, text};
    const cleat::Buffer<char> characters{context, text.size()};
    const std::size_t count = cleat::copy_if(queue, bytes, characters, R"(x != '\r' && (x & 0xC0) != 0x80)");

    // Find where each line starts. Its length follows from where the next one does.
    const cleat::Buffer<cl_uint> marks{context, count};
    const cleat::Buffer<cl_uint> starts{context, count};
    cleat::transform(queue, characters.slice(0, count), marks, R"(x == '\n' ? i + 1 : 0)");
    const std::size_t lines = cleat::copy_if(queue, marks, starts, "x != 0") - 1;
    const cleat::Buffer<cl_uint> lengths{context, lines};
    cleat::transform(queue, starts.slice(0, lines), starts.slice(1, lines), lengths, "y - x - 1");

    std::vector<cl_uint> numbers(lines);
    std::iota(numbers.begin(), numbers.end(), 1U);
    const cleat::Buffer ranked{queue, numbers};
    cleat::sort_by_key(queue, lengths, ranked, cleat::SortOrder::descending);
    const cl_uint wide = cleat::transform_reduce(queue, lengths, 0U, cleat::plus, "x > 80");

    const std::vector<cl_uint> found = ranked.read(queue);
    std::printf("%s has %zu lines, %u of them over 80 characters\n", path.c_str(), lines, wide);
    for (std::size_t rank = 0; rank < lines && rank < 5; ++rank)
        std::printf("  line %u: %u characters\n", found[rank], lengths.read_at(queue, rank));

    const std::vector<cl_uint> expected = lengths_on_host(text);
    std::stable_sort(numbers.begin(), numbers.end(),
                     [&](auto a, auto b) { return expected.at(a - 1) > expected.at(b - 1); });
    if (lines != expected.size() || found != numbers)
        throw std::runtime_error{"the device and the host disagree"};
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "longest_lines: %s\n", error.what());
    return 1;
}
