/// \file
/// The trait that makes a type a kernel argument, and what its functions are given.
#pragma once

#include <cleat/memory/detail/first_uses.hpp>
#include <cleat/program/detail/launch/match.hpp>
#include <cleat/program/detail/launch/plan_grid.hpp>
#include <cleat/runtime/sequence.hpp>

namespace cleat::inline CLEAT_ABI {

/// The trait that makes a type a kernel argument. To pass a `T` to kernels, specialise the trait with these members:
///
///     static constexpr ArgumentType type;                    // checked against the parameter before anything runs
///     static void set(const ArgumentSlot&, const T&);        // runs under the kernel's lock
///
/// `set` runs again if the launch is repeated because the device was full. It must not allocate device memory.
///
/// These members are optional, and the functions are not called for an empty range:
///
///     static auto before(Launch&, const ArgumentSlot&, const T&);
///     static void after(Launch&, const ArgumentSlot&, const T&);
///     static constexpr bool plain_only = true;               // an asynchronous launch does not compile
///
/// `before` may return a stand-in: another kernel argument, which is set in place of the `T`, so that no `set` is
/// needed. It lives until the launch returns, and `after` receives it as a fourth parameter.
///
/// \snippet program.cpp KernelArgument declared
/// \snippet program.cpp KernelArgument
template <class T>
struct KernelArgument {};

/// A type with a `KernelArgument` specialisation.
template <class T>
concept IsKernelArgument = requires {
    { KernelArgument<T>::type } -> std::convertible_to<ArgumentType>;
};

namespace detail {

struct BufferSetter;
struct BufferState;
struct HostOutput;
struct LaunchCheck;
struct Launcher;

/// Returns text such as `kernel "blur", argument 2 (global float* out)`. With `from_zero` it says "at index 1".
std::string argument_subject(const Signature& signature, std::size_t index, bool from_zero = false);

[[noreturn]] CLEAT_COLD void fail_argument(const Signature& signature, std::size_t index, cl_int code,
                                           std::string_view reason);

} // namespace detail

/// One launch, as the `before` and `after` of its arguments see it.
class Launch {
public:
    Launch(const Launch&) = delete;
    Launch& operator=(const Launch&) = delete;
    ~Launch() = default;

    /// The queue that the kernel runs on.
    [[nodiscard]] const Queue& queue() const noexcept { return command_.queue(); }
    /// Whether the launch was given `queue.async(...)`, and so must not block.
    [[nodiscard]] bool is_async() const noexcept { return command_.is_async(); }

    /// Returns the first argument for a command that belongs to the launch. In `before`, that command waits for the
    /// events that the kernel waits for. In `after`, it waits for the kernel.
    [[nodiscard]] Async async() const;

    /// Makes the kernel wait for this event. Call it in `before`.
    void wait_for(const Event& event);

    /// Keeps an object alive until the kernel is done. If the object held the `Queue`, neither would be destroyed.
    CLEAT_PER_MODULE void keep_alive(std::shared_ptr<const void> thing) {
        detail::keep_module_loaded();
        command_.keep_alive(std::move(thing));
    }

    /// Returns the kernel's event. Call it in `after`.
    [[nodiscard]] Event event();

    /// Makes this event a part of the launch, so that a plain launch blocks until it is complete. Call it in `after`.
    void finish_with(const Event& event);

private:
    friend class ArgumentSlot;
    friend detail::BufferSetter;
    friend detail::HostOutput;
    friend detail::Launcher;

    template <QueueOrAsync On>
    Launch(const On& on, detail::KernelState& kernel)
        : command_{on}, kernel_{kernel}, limits_{detail::limits_on(kernel, command_.state())},
          raw_kernel_{kernel.handle.get()}, parameters_{kernel.signature.parameters.data()} {}

    detail::Command command_;
    detail::KernelState& kernel_;
    const detail::KernelLimits& limits_;
    cl_kernel raw_kernel_;
    const Parameter* parameters_;
    std::uint64_t local_bytes_ = 0;
    const detail::HostOutput* last_output_ = nullptr;
    detail::FirstUses first_uses_;
    bool from_zero_ = false;                     ///< Whether messages count the arguments from 0.
    std::vector<Event> tails_;                   ///< The events that were given to `finish_with`.
    std::shared_ptr<detail::LaunchCheck> check_; ///< Null without `CLEAT_CHECK`.
};

/// The place of one argument in a launch.
class ArgumentSlot {
public:
    /// The parameter that the kernel declares in this place.
    [[nodiscard]] const Parameter& parameter() const noexcept { return launch_.parameters_[index_]; }
    /// The queue that the kernel runs on.
    [[nodiscard]] const Queue& queue() const noexcept { return launch_.queue(); }
    /// The raw kernel, for a vendor's own way to set an argument.
    [[nodiscard]] cl_kernel kernel() const noexcept { return launch_.raw_kernel_; }
    /// The argument's index, from 0.
    [[nodiscard]] cl_uint index() const noexcept { return index_; }

    /// Sets the argument from another kernel argument that has no `before` or `after`.
    template <IsKernelArgument T>
    void set(const T& value) const {
        check_type_of<T>();
        KernelArgument<T>::set(*this, value);
    }

    /// Sets the argument to these bytes, as `clSetKernelArg` does.
    void set_bytes(const void* bytes, std::size_t size) const {
        if (const cl_int code = detail::api::clSetKernelArg(kernel(), index_, size, bytes); code != CL_SUCCESS)
            [[unlikely]]
            refuse_bytes(code, size);
    }

    /// Sets the argument to a raw buffer. A null handle stands for an empty buffer, which the kernel must not touch.
    void set_memory(cl_mem memory) const {
        set_handle(memory);
        if (launch_.check_) [[unlikely]]
            note_unguarded(memory);
    }

    /// Sets the argument to `bytes` bytes of local memory. Throws if the kernel then needs more than the device has.
    void set_local(std::size_t bytes) const;

    /// Throws unless this type suits the parameter.
    void check_type(const ArgumentType& type) const {
        check_kind(type);
        if (type.type.declared)
            check_layout(type.type.declared());
        if (type.kind == ParameterKind::value && detail::is_struct(type.type))
            check_packing(type.type);
    }

    /// Throws an `Error` that names the kernel and the parameter, then gives the reason.
    [[noreturn]] CLEAT_COLD void refuse(std::string_view reason, cl_int code = CL_INVALID_ARG_VALUE) const;

private:
    friend detail::BufferSetter;
    friend detail::HostOutput;
    friend detail::Launcher;
    friend KernelArgument<std::nullptr_t>;
    ArgumentSlot(Launch& launch, cl_uint position, const detail::BufferState* buffer) noexcept
        : launch_{launch}, index_{position}, buffer_{buffer} {}

    void set_handle(cl_mem memory) const {
        if (!memory) [[unlikely]]
            memory = no_memory();
        set_bytes(&memory, sizeof(cl_mem));
    }
    void note_unguarded(cl_mem memory) const;

    /// Does what `check_type` does, but compiles the checks of a struct only for a struct.
    template <class T>
    CLEAT_HOT void check_type_of() const {
        if constexpr (detail::is_struct(KernelArgument<T>::type.type))
            check_type(KernelArgument<T>::type);
        else
            check_kind(KernelArgument<T>::type);
    }

    CLEAT_HOT void check_kind(const ArgumentType& type) const {
        const Parameter& wanted = parameter();
        const bool exact = type.type.scalar != Scalar::none && type.kind == wanted.kind &&
                           type.type.scalar == wanted.type.scalar && type.type.lanes == wanted.type.lanes;
        if (!exact || type.kind == ParameterKind::image)
            check_match(type);
    }
    void check_match(const ArgumentType& type) const;
    [[nodiscard]] std::string subject() const;
    [[nodiscard]] cl_mem no_memory() const;
    /// Where the driver has no null pointers, this throws unless the kernel never tests the pointer.
    void set_null() const;
    [[noreturn]] CLEAT_COLD void refuse_null() const;

    void check_layout(const StructInfo& host) const;
    void check_packing(const TypeInfo& host) const;
    [[noreturn]] CLEAT_COLD void refuse_bytes(cl_int code, std::size_t size) const;

    Launch& launch_;
    cl_uint index_;
    const detail::BufferState* buffer_; ///< The buffer that messages name, or null.
};

} // namespace cleat::inline CLEAT_ABI

#ifndef CLEAT_SEPARATE_COMPILATION
#include <cleat/program/impl/kernel_argument.ipp>
#endif
