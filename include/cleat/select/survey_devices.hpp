/// \file
/// The verdict on every device, for a list that a user chooses from or for a bug report.
#pragma once

#include <cleat/select/ranked_device.hpp>
#include <cleat/select/requirements.hpp>

namespace cleat::inline CLEAT_ABI {

/// Returns a verdict on every device: first the devices of `rank_devices(need)` in that order, and then the rejected
/// devices. Logs each verdict. It does not throw when no device is suitable, whatever `CLEAT_DEVICE` says.
[[nodiscard]] std::vector<DeviceVerdict> survey_devices(const Requirements& need = {});

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/select/impl/survey_devices.ipp>
#endif
