// Finds the kernels of a source without compiling it.

#include "driver.hpp"

#include <cctype>
#include <cstdlib>
#include <sstream>

namespace fake {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_word(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Words and single marks, without comments and directives.
Tokens tokenise(std::string_view source) {
    Tokens tokens;
    while (!source.empty()) {
        std::size_t length = 1;
        if (source.starts_with("//") || source.front() == '#') {
            length = source.find('\n');
        } else if (source.starts_with("/*")) {
            length = std::min(source.find("*/", 2), source.size()) + 2;
        } else if (std::isspace(static_cast<unsigned char>(source.front())) == 0) {
            while (is_word(source.front()) && length < source.size() && is_word(source[length]))
                ++length;
            const std::string_view token = source.substr(0, length);
            tokens.push_back(token.starts_with("__") ? token.substr(2) : token);
        }
        source.remove_prefix(std::min(length, source.size()));
    }
    return tokens;
}

Parameter parse_parameter(std::span<const std::string_view> tokens) {
    static const std::map<std::string_view, cl_uint> spaces{{"global", CL_KERNEL_ARG_ADDRESS_GLOBAL},
                                                            {"local", CL_KERNEL_ARG_ADDRESS_LOCAL},
                                                            {"constant", CL_KERNEL_ARG_ADDRESS_CONSTANT},
                                                            {"private", CL_KERNEL_ARG_ADDRESS_PRIVATE}};
    static const std::map<std::string_view, cl_uint> accesses{{"read_only", CL_KERNEL_ARG_ACCESS_READ_ONLY},
                                                              {"write_only", CL_KERNEL_ARG_ACCESS_WRITE_ONLY},
                                                              {"read_write", CL_KERNEL_ARG_ACCESS_READ_WRITE}};
    static const std::map<std::string_view, cl_uint> qualifiers{{"const", CL_KERNEL_ARG_TYPE_CONST},
                                                                {"restrict", CL_KERNEL_ARG_TYPE_RESTRICT},
                                                                {"volatile", CL_KERNEL_ARG_TYPE_VOLATILE}};
    Parameter parameter;
    std::string& type = parameter.type;
    parameter.name = tokens.back();
    for (const std::string_view token : tokens.first(tokens.size() - 1)) {
        if (spaces.contains(token))
            parameter.address = spaces.at(token);
        else if (accesses.contains(token))
            parameter.access = accesses.at(token);
        else if (qualifiers.contains(token))
            parameter.qualifiers |= token == "const" && type.ends_with('*') ? 0 : qualifiers.at(token);
        else if (token == "unsigned")
            type += 'u';
        else
            type.append(token).append(token == "struct" ? " " : "");
    }
    if (type == "u" || type == "u*")
        type.insert(1, "int");
    if (!type.ends_with('*'))
        parameter.qualifiers = CL_KERNEL_ARG_TYPE_NONE;
    if (parameter.address == CL_KERNEL_ARG_ADDRESS_CONSTANT)
        parameter.qualifiers |= CL_KERNEL_ARG_TYPE_CONST;
    if (type.starts_with("image")) {
        parameter.address = CL_KERNEL_ARG_ADDRESS_GLOBAL;
        if (parameter.access == CL_KERNEL_ARG_ACCESS_NONE)
            parameter.access = CL_KERNEL_ARG_ACCESS_READ_ONLY;
    }
    return parameter;
}

/// Reads one declaration, from its start to its opening brace.
Signature parse_signature(std::span<const std::string_view> tokens) {
    Signature signature;
    Tokens plain;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i] != "attribute__") {
            plain.push_back(tokens[i]);
            continue;
        }
        for (int depth = 0; ++i < tokens.size();) {
            if (tokens[i] == "reqd_work_group_size" && i + 6 < tokens.size())
                for (std::size_t axis = 0; axis < 3; ++axis)
                    signature.required_group[axis] = std::strtoul(tokens[i + 2 + 2 * axis].data(), nullptr, 10);
            depth += static_cast<int>(tokens[i] == "(") - static_cast<int>(tokens[i] == ")");
            if (depth == 0)
                break;
        }
    }
    const auto open = std::find(plain.begin(), plain.end(), "(");
    if (open == plain.begin() || open == plain.end())
        return signature;
    signature.name = open[-1];
    for (auto first = open + 1, last = first; last != plain.end(); ++last) {
        if (*last != "," && *last != ")")
            continue;
        if (last - first > 1)
            signature.parameters.push_back(parse_parameter({first, last}));
        first = last + 1;
    }
    return signature;
}

} // namespace

std::vector<Signature> parse_kernels(std::string_view source) {
    const Tokens tokens = tokenise(source);
    std::vector<Signature> kernels;
    for (auto first = tokens.begin(), last = first; last != tokens.end(); ++last) {
        if (*last == "{" && std::find(first, last, "kernel") != last)
            kernels.push_back(parse_signature({first, last}));
        if (*last == "{" || *last == "}" || *last == ";")
            first = last + 1;
    }
    return kernels;
}

std::string find_error(std::string_view source) {
    std::istringstream lines{std::string(source)};
    int depth = 0;
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        line.erase(0, line.find_first_not_of(" \t"));
        depth += static_cast<int>(line.starts_with("#if")) - static_cast<int>(line.starts_with("#endif"));
        if (depth == 0 && line.starts_with("#error"))
            return "<source>:" + std::to_string(number) + ":2: error:" + line.substr(6) + "\n";
    }
    return {};
}

} // namespace fake
