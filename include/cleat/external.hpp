/// \file
/// Memory and semaphores that Vulkan or another API has exported, for use in OpenCL with no copy.
/// This header needs no Vulkan or OpenGL header.
#pragma once

#include <cleat/external/buffer.hpp>
#include <cleat/external/image.hpp>
#include <cleat/external/semaphore.hpp>
