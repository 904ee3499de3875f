/// \file
/// Declares cleat's classes, for your own headers that only name them. This header includes neither OpenCL nor the rest
/// of cleat.
#pragma once

#include <cleat/core/vector_types.hpp>
#include <cleat/gl/image_types.hpp>

namespace cleat::inline CLEAT_ABI {

/// \cond
class Error;
class BuildError;
class Size;
struct Version;
struct TypeInfo;
template <std::size_t Rest>
class AxisValues;
using Extent = AxisValues<1>;
using Offset = AxisValues<0>;

class Platform;
class Device;
class Context;
class Queue;
class Async;
class Event;
class UserEvent;
struct QueueOptions;
template <class T>
class Future;

class Pool;
class Sampler;
struct MemoryOptions;
struct MemoryProperty;
struct SamplerOptions;
struct ImageFormat;
struct Rect;
template <class T>
class Buffer;
template <class T>
class Slice;
template <class T>
class Mapping;
template <class T>
class SvmBuffer;
template <class T>
class PinnedAllocator;
template <class T>
class ImageRegion;
template <class T>
class ImageMapping;

#define CLEAT_PIXELS(suffix)                                                                                           \
    struct r##suffix;                                                                                                  \
    struct rg##suffix;                                                                                                 \
    struct rgba##suffix
CLEAT_PIXELS(8);
CLEAT_PIXELS(16);
CLEAT_PIXELS(8s);
CLEAT_PIXELS(16s);
CLEAT_PIXELS(8i);
CLEAT_PIXELS(16i);
CLEAT_PIXELS(32i);
CLEAT_PIXELS(8ui);
CLEAT_PIXELS(16ui);
CLEAT_PIXELS(32ui);
CLEAT_PIXELS(16f);
CLEAT_PIXELS(32f);
#undef CLEAT_PIXELS
struct bgra8;
struct srgba8;

class Path;
class Source;
class Program;
class Module;
class Kernel;
class Range;
class Arguments;
class Launch;
class ArgumentSlot;
struct BuildOptions;
struct Signature;
struct Parameter;
template <class T>
struct KernelArgument;
template <class... Args>
class TypedKernel;
template <class KernelType, class... Args>
class BoundKernel;

struct Requirements;
struct DeviceFacts;
struct FlopsEstimate;
struct RankedDevice;
struct DeviceVerdict;
struct MeasureOptions;
struct Measurement;

class Workspace;
template <class T>
class Array;
template <class T>
class ArrayView;

class Operation;
class Plus;
class Random;
class Snippet;
template <class T>
class Expression;
template <class T>
class Along;
class Shape;
struct AxisSlice;

// NOLINTBEGIN(bugprone-forward-declaration-namespace)
namespace gl {
class Object;
class Scope;
template <class T>
class Buffer;
} // namespace gl

namespace external {
struct OpaqueFd;
struct DmaBuf;
class Object;
class Scope;
class Semaphore;
template <class T>
class Buffer;
template <class P>
class Image2D;
} // namespace external
// NOLINTEND(bugprone-forward-declaration-namespace)
/// \endcond

} // namespace cleat::inline CLEAT_ABI
