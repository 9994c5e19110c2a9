// Part of abilayout.hpp: the emitters at an LLVMBuilderRef, and the rewrite pass.

#ifndef ABILAYOUT_LLVM_HPP
#define ABILAYOUT_LLVM_HPP

#include "abilayout_context.hpp"

#include <vector>

// What LLVM-C's handles point to.
struct LLVMOpaqueBuilder;
struct LLVMOpaqueContext;
struct LLVMOpaqueModule;
struct LLVMOpaqueType;
struct LLVMOpaqueValue;

namespace abl {

/// An LLVMValueRef.
using Value = LLVMOpaqueValue *;

/// The functions of one LLVM.
class Llvm {
public:
    /// The LLVM in a shared library, or by default the one that this process has.
    explicit Llvm(const char *library_path = nullptr)
        : handle_(detail::output<abl_llvm *>(abl_llvm_new, library_path)) {}

    /// A statically linked LLVM. abilayout_llvm_functions.def lists what `lookup` is asked for. It must not throw.
    Llvm(abl_symbol_lookup lookup, void *user_data)
        : handle_(detail::output<abl_llvm *>(abl_llvm_new_with_lookup, lookup, user_data)) {}

    const abl_llvm *get() const noexcept { return handle_.get(); }
    uint32_t version() const noexcept { return abl_llvm_get_version(get()); }

    /// Gives a module the target's triple, data layout and flags, and each function that it has by now its attributes.
    void configure(const Context &context, LLVMOpaqueModule *module) const {
        check(abl_llvm_configure_module, get(), context.get(), module);
    }

    /// Lowers a module of naive IR, and configures it. Look its functions up again afterwards.
    void rewrite(Context &context, LLVMOpaqueModule *module) const {
        check(abl_llvm_rewrite_module, get(), context.get(), module);
    }

private:
    Owned<abl_llvm, abl_llvm_free> handle_;
};

/// Where an object is. An alignment of 0 is that of the object's type, or 1 if that was only inferred.
///
/// No Value converts to one. To pass a `char *`, store it in a variable and give that variable's address.
struct Address {
    Address() = default;
    explicit Address(Value to, uint64_t align = 0, bool is_volatile_ = false)
        : pointer(to), align_bytes(align), is_volatile(is_volatile_) {}

    Value pointer = nullptr;
    uint64_t align_bytes = 0;
    bool is_volatile = false;
};

/// A function's result and parameters, as objects that it may change.
struct Frame {
    Type function_type;
    /// Its pointer is null for `void`.
    Address result;
    std::vector<Address> parameters;
    Value first_ir_argument;
};

/// Runs the emitters at the insertion point of an LLVMBuilderRef. It borrows all that it is made from.
class Builder {
public:
    Builder(const Llvm &llvm, const Context &context, LLVMOpaqueContext *llvm_context, LLVMOpaqueBuilder *builder)
        : llvm_(llvm.get()), context_(context.get()), llvm_context_(llvm_context), builder_(builder) {}

    LLVMOpaqueType *type(Type type) const {
        return static_cast<LLVMOpaqueType *>(
            detail::output<void *>(abl_llvm_get_type, llvm_, context_, llvm_context_, type));
    }

    /// A function with the target's signature for a C function type, to call or to give a body.
    Value declare(LLVMOpaqueModule *module, const char *symbol, Type function_type) const {
        void *function =
            detail::output<void *>(abl_llvm_declare_function, llvm_, context_, module, symbol, function_type);
        return static_cast<Value>(function);
    }

    /// `indices` has a value for each `[]` in the place's path.
    Value load(const abl_place &place, Address object, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        return step.build({step.at<abl_operand>(abl_emit_load, place, object, indices)})[0];
    }

    void store(const abl_place &place, Address object, Value value, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        step.at(abl_emit_store, place, object, indices, step.input(value));
        step.build({});
    }

    Address address(const abl_place &place, Address object, const std::vector<Value> &indices = {}) const {
        Step step(*this);
        return step.build_address(step.at<abl_address>(abl_emit_address, place, object, indices));
    }

    void copy(Type type, Address to, Address from) const {
        Step step(*this);
        const abl_address source = step.memory(from);
        step.at(abl_emit_copy_to, place(type, ""), to, {}, &source);
        step.build({});
    }

    /// An initializer's `symbol` is an index into `symbols`.
    Value constant(Type type, const std::vector<abl_initializer> &values,
                   const std::vector<Value> &symbols = {}) const {
        Step step(*this);
        step.inputs(symbols);
        const auto made =
            detail::output<abl_operand>(abl_emit_constant, context_, step.get(), type, values.data(), values.size());
        return step.build({made})[0];
    }

    /// Returns a temporary that holds the result. The last arguments are for `...`, with the types `variadic`.
    Address call(Type function_type, Value callee, const std::vector<Address> &arguments,
                 const std::vector<Type> &variadic = {}) const {
        Step step(*this);
        std::vector<abl_address> objects;
        for (const Address &argument : arguments) objects.push_back(step.memory(argument));
        auto returned = sized<abl_address>();
        auto site = sized<abl_call_site>();
        site.function_type = function_type;
        site.callee = step.input(callee);
        site.arguments = objects.data();
        site.argument_count = objects.size();
        site.variadic_types = variadic.data();
        site.variadic_count = variadic.size();
        site.returned = &returned;
        check(abl_emit_call, context_, step.get(), &site);
        return step.build_address(returned);
    }

    /// Begins a function's body, given all its IR arguments.
    Frame prologue(Type function_type, const std::vector<Value> &ir_arguments) const {
        Step step(*this);
        const std::vector<abl_operand> given = step.inputs(ir_arguments);
        const auto info = detail::output<abl_type_info>(abl_type_get_info, context_, function_type);
        std::vector<abl_operand> pointers(1 + info.count);
        check(abl_emit_prologue, context_, step.get(), function_type, given.data(), given.size(), pointers.data(),
              pointers.size());
        const bool has_result = pointers[0] != ABL_INDEX_NONE;
        const std::vector<Value> objects = step.build({pointers.begin() + !has_result, pointers.end()});
        return {function_type, Address(has_result ? objects[0] : nullptr),
                std::vector<Address>(objects.begin() + has_result, objects.end()),
                ir_arguments.empty() ? nullptr : ir_arguments[0]};
    }

    /// Returns an object, which may be the frame's `result`. This ends the block.
    void ret(const Frame &frame, Address object = {}) const {
        Step step(*this);
        const abl_operand first = frame.first_ir_argument ? step.input(frame.first_ir_argument) : ABL_INDEX_NONE;
        const abl_address source = object.pointer ? step.memory(object) : abl_address{};
        check(abl_emit_return, context_, step.get(), frame.function_type, first, object.pointer ? &source : nullptr);
        step.build({});
    }

    /// C's va_arg, on the va_list object at `list`.
    Address next_argument(Type type, Address list, uint32_t convention = ABL_CONVENTION_C) const {
        Step step(*this);
        const abl_address from = step.memory(list);
        return step.build_address(
            detail::output<abl_address>(abl_emit_va_arg, context_, step.get(), type, convention, &from));
    }

private:
    /// A fragment for one emitter, with the values that its inputs stand for.
    class Step {
    public:
        explicit Step(const Builder &owner)
            : owner_(owner), handle_(detail::output<abl_fragment *>(abl_fragment_new, nullptr)) {}

        abl_fragment *get() const noexcept { return handle_.get(); }

        abl_operand input(Value value) {
            values_.push_back(value);
            return detail::output<abl_operand>(abl_fragment_add_input, get(), nullptr);
        }

        std::vector<abl_operand> inputs(const std::vector<Value> &values) {
            std::vector<abl_operand> operands;
            for (Value value : values) operands.push_back(input(value));
            return operands;
        }

        /// The emitters skip a copy from an operand to itself, so a pointer that is the first input stays that one.
        abl_address memory(Address object) {
            auto address = sized<abl_address>();
            address.pointer = !values_.empty() && values_[0] == object.pointer ? 0 : input(object.pointer);
            address.align_bytes = object.align_bytes;
            address.is_volatile = object.is_volatile;
            return address;
        }

        /// Runs an emitter that works on a place, and returns its output, if it has one.
        template <class Output = void, class Emitter, class... Rest>
        Output at(Emitter emit, const abl_place &place, Address object, const std::vector<Value> &indices,
                  Rest... rest) {
            const abl_address base = memory(object);
            const std::vector<abl_operand> given = inputs(indices);
            if constexpr (std::is_void_v<Output>)
                check(emit, owner_.context_, get(), &place, &base, given.data(), given.size(), rest...);
            else
                return detail::output<Output>(emit, owner_.context_, get(), &place, &base, given.data(), given.size());
        }

        std::vector<Value> build(const std::vector<abl_operand> &wanted) const {
            std::vector<void *> built(wanted.size());
            check(abl_llvm_build_fragment, owner_.llvm_, owner_.context_, owner_.llvm_context_, owner_.builder_, get(),
                  values_.data(), values_.size(), wanted.data(), built.data(), built.size());
            std::vector<Value> values;
            for (void *value : built) values.push_back(static_cast<Value>(value));
            return values;
        }

        Address build_address(const abl_address &address) const {
            if (address.pointer != ABL_INDEX_NONE)
                return Address(build({address.pointer})[0], address.align_bytes, address.is_volatile != 0);
            build({});
            return {};
        }

    private:
        const Builder &owner_;
        Owned<abl_fragment, abl_fragment_free> handle_;
        std::vector<void *> values_;
    };

    const abl_llvm *llvm_;
    const abl_context *context_;
    LLVMOpaqueContext *llvm_context_;
    LLVMOpaqueBuilder *builder_;
};

} // namespace abl

#endif
