/// \file
/// Decides whether two drivers present one physical device.
#pragma once

#include <cleat/select/detail/architecture/mobile.hpp>
#include <cleat/select/detail/products.hpp>
#include <cleat/select/driver_kind.hpp>

namespace cleat::inline CLEAT_ABI::detail {

/// A processor's name without the prefixes that PoCL adds, as in "cpu-skylake-avx512-Intel(R) Xeon(R)".
constexpr std::string_view processor_model(std::string_view name) {
    const std::size_t dash =
        name.substr(0, name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-")).rfind('-');
    return dash == std::string_view::npos ? name : name.substr(dash + 1);
}

/// Whether `outer` is `inner` plus only what a driver adds, as in "AMD Radeon RX 6800 (radeonsi, navi21)".
CLEAT_SETUP inline bool wraps_name(std::string_view outer, std::string_view inner) {
    const std::size_t at = find_any_case(outer, inner);
    if (inner.empty() || at == std::string::npos)
        return false;
    const std::string_view rest = outer.substr(at + inner.size());
    return (at == 0 || outer[at - 1] == ' ' || outer[at - 1] == '(') &&
           (rest.empty() || rest.starts_with(" (") || rest.starts_with(')'));
}

/// Whether a layer and a native driver name the same product, although each decorates the name differently.
CLEAT_SETUP inline bool same_product(const DeviceFacts& a, const DeviceFacts& b) {
    if (vendor_of(a) == Vendor::qualcomm && vendor_of(b) == Vendor::qualcomm)
        return adreno_model(a) != 0 && adreno_model(a) == adreno_model(b);
    const std::string product = product_name(a.title());
    return !product.empty() && product == product_name(b.title());
}

/// Whether devices of two different platforms are the same hardware. UUIDs or PCI addresses decide if both devices have
/// them. Otherwise names, counts of units and clocks decide.
CLEAT_SETUP inline bool same_hardware(const DeviceFacts& a, const DeviceFacts& b) {
    if (a.sub_device || b.sub_device || runs_on_cpu(a) != runs_on_cpu(b))
        return false;
    if (runs_on_cpu(a))
        return !a.name.empty() && processor_model(a.name) == processor_model(b.name);

    // Each driver may derive UUIDs in its own way, so different UUIDs tell devices apart only under the same driver.
    if (!a.uuid.empty() && !b.uuid.empty() && (a.uuid == b.uuid || a.platform == b.platform))
        return a.uuid == b.uuid;
    if (!a.pci_address.empty() && !b.pci_address.empty())
        return a.pci_address == b.pci_address && vendor_of(a) == vendor_of(b);

    // Drivers count units in different ways, and layers report made-up counts.
    const bool comparable = a.board_name.empty() == b.board_name.empty() && driver_kind(a) == driver_kind(b);
    if (comparable && (a.compute_units != b.compute_units || a.clock_mhz != b.clock_mhz))
        return false;
    if (driver_kind(a) != driver_kind(b) && same_product(a, b))
        return true;
    return wraps_name(a.name, b.name) || wraps_name(b.name, a.name) || wraps_name(a.name, b.board_name) ||
           wraps_name(b.name, a.board_name);
}

} // namespace cleat::inline CLEAT_ABI::detail
