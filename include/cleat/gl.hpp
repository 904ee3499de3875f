/// \file
/// OpenGL buffers and textures in kernels. They are shared if the driver can share them, and copied otherwise.
/// This header needs no OpenGL header, loader or link flag.
#pragma once

#include <cleat/gl/buffer.hpp>
#include <cleat/gl/context.hpp>
#include <cleat/gl/image.hpp>
