/// \file
/// OpenGL buffers and textures in kernels: shared where the driver can, and copied where it cannot.
/// It needs no OpenGL header, loader or link flag.
#pragma once

#include <cleat/gl/buffer.hpp>
#include <cleat/gl/context.hpp>
#include <cleat/gl/image.hpp>
