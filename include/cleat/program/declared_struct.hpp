/// \file
/// The structs whose fields cleat knows.
#pragma once

#include <cleat/core/device_data.hpp>

namespace cleat::inline CLEAT_ABI {

/// A struct whose fields `CLEAT_STRUCT` lists.
template <class T>
concept DeclaredStruct = DeviceData<T> && requires {
    cleat_describe_struct(detail::StructTag<T>{});
};

} // namespace cleat::inline CLEAT_ABI
