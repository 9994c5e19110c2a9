/*
 * abilayout: record layouts, LLVM types, field access and C calling conventions, for any target.
 *
 * cbindgen generates this file from src/capi/. Its comments are the reference manual.
 *
 * Errors.   A function that returns abl_status returns 0 on success. On failure it changes nothing and writes no
 *           output, except that, if `error` is not NULL, it stores there an abl_error for the caller to free.
 *           NULL, an id out of range and an unknown constant are failures. Nothing prints or exits.
 *           abl_error_keep_first lets a run of calls be checked once, at its end.
 * Handles.  What a function hands back through a pointer to a handle is the caller's to free. Freeing NULL does
 *           nothing. No pointer of the caller's is kept after a call, unless the function says so.
 * Structs.  Zero a struct and set `struct_size` to its sizeof before passing it, in either direction. Structs grow
 *           only at the end, and zero is the default of every field. In an array, the first one's size is the stride.
 * Strings.  They are UTF-8. A name or a path is NUL-terminated if it has no length or its length is 0, so pass "" for
 *           an empty path. A whole text, C or JSON, is just its `length_bytes`, and 0 means that it is empty. A string
 *           that is handed back is NUL-terminated, and lives as long as the handle that it came from.
 * Numbers.  A count of this library's items, and an index into them, is a uint32_t. The length of an array, a string or
 *           a buffer in memory is a size_t. A size, an offset or an array's length on the target is a uint64_t.
 * Threads.  Any number of threads may pass one context as `const` at once, while none changes it.
 * Releases. Symbols, fields and constants stay. A set of constants for outputs, such as ABL_OP_ or ABL_KIND_, may gain
 *           values, but input that an earlier release accepted never gives one. Limits may rise. Messages and `reason`
 *           strings are for people, and may change.
 */

#ifndef ABILAYOUT_H
#define ABILAYOUT_H

#include <stddef.h>
#include <stdint.h>

#define ABL_VALUE_UNSIGNED 0

/**
 * A two's complement integer, whose top bit must be extended.
 */
#define ABL_VALUE_SIGNED 1

#define ABL_VALUE_BOOL 2

#define ABL_VALUE_POINTER 3

/**
 * A record, an array, a vector or a complex value.
 */
#define ABL_VALUE_AGGREGATE 4

/**
 * IEEE binary16.
 */
#define ABL_VALUE_HALF 5

#define ABL_VALUE_BFLOAT 6

/**
 * IEEE binary32.
 */
#define ABL_VALUE_SINGLE 7

/**
 * IEEE binary64.
 */
#define ABL_VALUE_DOUBLE 8

/**
 * The x87's 80 bits.
 */
#define ABL_VALUE_X87 9

/**
 * IEEE binary128.
 */
#define ABL_VALUE_QUAD 10

/**
 * IBM's sum of two binary64 values.
 */
#define ABL_VALUE_DOUBLE_DOUBLE 11

/**
 * The 68881's 96 bits.
 */
#define ABL_VALUE_M68881 12

/**
 * Each parameter that is a record or a complex value is given as the address of an object that the function may change.
 */
#define ABL_PROLOGUE_RECORDS_IN_MEMORY 1

/**
 * Every access is `volatile`.
 */
#define ABL_ACCESS_VOLATILE 1

/**
 * A load or a store gets `!tbaa` in clang's tree for C, which promises that the program keeps C's rules of aliasing. One
 * that may alias anything gets none: of a bit-field, an aggregate, an enum, a `_Bool` or an atomic value, or inside a
 * union, a variant or a `may_alias` type.
 */
#define ABL_ACCESS_TBAA 2

/**
 * It has no IR argument, or the result is `void`.
 */
#define ABL_PASSING_IGNORE 0

/**
 * In pieces. Each piece of an argument is an IR argument. A result of several is a struct with an element for each.
 */
#define ABL_PASSING_DIRECT 1

/**
 * `sret`: an IR argument points to the caller's memory for the result. It is the first, except in some methods.
 */
#define ABL_PASSING_SRET 2

/**
 * `byval`: the caller points to the object, and LLVM copies it among the stack arguments.
 */
#define ABL_PASSING_BYVAL 3

/**
 * The caller makes a copy, which the callee may change, and passes its address.
 */
#define ABL_PASSING_COPY 4

/**
 * The caller passes the address of the object itself: a C++ class that cannot be copied as bytes.
 */
#define ABL_PASSING_OBJECT 5

/**
 * The value lies in the argument memory. A C++ class that cannot be copied as bytes is built there.
 */
#define ABL_PASSING_INALLOCA 6

/**
 * The argument is a C++ class whose destructor the callee runs. The caller runs that of any other.
 */
#define ABL_CALL_CALLEE_DESTROYS 1

/**
 * Its IR argument is the argument memory: the last one, an `inalloca` struct that the caller allocates. That has the
 * value, or else its address, at `memory_offset_bytes`. A function whose result has this flag returns the address.
 */
#define ABL_CALL_IN_ARGUMENT_MEMORY 2

/**
 * The bytes are the first of the IR value as it lies in memory, and any others are undefined.
 */
#define ABL_CONVERSION_BYTES 0

/**
 * They are a signed integer, which is truncated or extended to the piece's type.
 */
#define ABL_CONVERSION_SIGNED 1

/**
 * The same for an unsigned integer. In either case a piece of the type `float` takes the extended integer's bits.
 */
#define ABL_CONVERSION_UNSIGNED 2

/**
 * They are a floating-point number, which is extended to the piece's type.
 */
#define ABL_CONVERSION_FLOAT 3

#define ABL_EXTENSION_NONE 0

/**
 * `signext`.
 */
#define ABL_EXTENSION_SIGN 1

/**
 * `zeroext`.
 */
#define ABL_EXTENSION_ZERO 2

/**
 * `noext`.
 */
#define ABL_EXTENSION_UNDEFINED 3

/**
 * The class does not declare this special member function.
 */
#define ABL_SPECIAL_IMPLICIT 0

/**
 * `= delete`.
 */
#define ABL_SPECIAL_DELETED 1

/**
 * `= default`, on its first declaration.
 */
#define ABL_SPECIAL_DEFAULTED 2

/**
 * It has code of its own.
 */
#define ABL_SPECIAL_PROVIDED 3

/**
 * It is POD for the purpose of layout, so nothing reuses its tail padding. Without this flag or the next, that is worked
 * out.
 */
#define ABL_CLASS_POD 1

/**
 * Input only: it is not, as a class with a default member initializer is not.
 */
#define ABL_CLASS_NOT_POD 2

/**
 * `[[clang::trivial_abi]]`.
 */
#define ABL_CLASS_TRIVIAL_ABI 4

/**
 * `__declspec(empty_bases)`.
 */
#define ABL_CLASS_EMPTY_BASES 8

/**
 * `#pragma vtordisp(0)`.
 */
#define ABL_CLASS_VTORDISP_NEVER 16

/**
 * `#pragma vtordisp(2)`.
 */
#define ABL_CLASS_VTORDISP_ALWAYS 32

/**
 * Output only: it has no data.
 */
#define ABL_CLASS_EMPTY 64

/**
 * Output only: it declares or inherits a virtual function.
 */
#define ABL_CLASS_POLYMORPHIC 128

#define ABL_BASE_VIRTUAL 1

/**
 * Output only: the class shares its vtable pointer.
 */
#define ABL_BASE_PRIMARY 2

/**
 * Output only: under Microsoft's rules, a `vtordisp` stands before it.
 */
#define ABL_BASE_VTORDISP 4

/**
 * `= 0`.
 */
#define ABL_VIRTUAL_PURE 1

/**
 * The least that the class allows. Under Microsoft's rules it must then be defined.
 */
#define ABL_INHERITANCE_OF_CLASS 0

#define ABL_INHERITANCE_SINGLE 1

#define ABL_INHERITANCE_MULTIPLE 2

#define ABL_INHERITANCE_VIRTUAL 3

/**
 * That of a class which is incomplete where the pointer is first used.
 */
#define ABL_INHERITANCE_UNSPECIFIED 4

/**
 * The answers of the compiler that builds the system's own libraries: GCC on Linux and on MinGW for x86, MSVC on
 * `*-windows-msvc`, and clang elsewhere. A type that it lacks follows clang, and so does whatever holds or passes one.
 */
#define ABL_COMPILER_PLATFORM 0

/**
 * GCC's answers: those of 16, unless `compiler_version` is given.
 */
#define ABL_COMPILER_GCC 1

/**
 * MSVC's answers, on `*-windows-msvc`. What it lacks follows clang.
 */
#define ABL_COMPILER_MSVC 2

/**
 * Clang's answers: those of `llvm_version` but at least 22, unless `compiler_version` is given.
 */
#define ABL_COMPILER_CLANG 3

/**
 * As an input: the target's own order.
 */
#define ABL_ORDER_NATIVE 0

/**
 * Least significant byte first. Bit offset 0 is a byte's least significant bit.
 */
#define ABL_ORDER_LITTLE 1

/**
 * Most significant byte first. Bit offset 0 is a byte's most significant bit.
 */
#define ABL_ORDER_BIG 2

/**
 * No value travels in a floating-point register: ARM's `soft` and `softfp`, `ilp32`, `lp64`, `lp64s`.
 */
#define ABL_FLOAT_ABI_SOFT 1

/**
 * Those of up to 32 bits do: `ilp32f`, `lp64f`.
 */
#define ABL_FLOAT_ABI_SINGLE 2

/**
 * `double` does too: ARM's `hard`, `ilp32d`, `lp64d`.
 */
#define ABL_FLOAT_ABI_HARD 3

/**
 * As `-msse2`.
 */
#define ABL_VECTOR_UNIT_SSE2 1

/**
 * As `-mavx`.
 */
#define ABL_VECTOR_UNIT_AVX 2

/**
 * As `-mavx512f`.
 */
#define ABL_VECTOR_UNIT_AVX512 3

/**
 * As `-march=z13`.
 */
#define ABL_VECTOR_UNIT_Z13 4

/**
 * A typedef. One that names a record or an enum without a tag is listed as that instead.
 */
#define ABL_DECLARATION_TYPEDEF 0

/**
 * An enum.
 */
#define ABL_DECLARATION_ENUM 1

/**
 * A struct or a union, which may be incomplete.
 */
#define ABL_DECLARATION_RECORD 2

/**
 * A function, with or without a symbol, for `abl_function_find`.
 */
#define ABL_DECLARATION_FUNCTION 3

/**
 * A variable, with or without a symbol, for `abl_variable_find`.
 */
#define ABL_DECLARATION_VARIABLE 4

/**
 * An enumerator, a `static const` object or a macro that is a constant, for `abl_constant_find`.
 */
#define ABL_DECLARATION_CONSTANT 5

/**
 * Any other macro, for `abl_macro_find`.
 */
#define ABL_DECLARATION_MACRO 6

/**
 * An integer, in two's complement over `low` and `high`, or a float's own encoding.
 */
#define ABL_INITIAL_INTEGER 0

/**
 * A number for a floating-point field of any format: `low` has the bits of an IEEE binary64.
 */
#define ABL_INITIAL_FLOAT 1

/**
 * `data`, as `abl_access_write_bytes` takes it. An array on bytes may be given less, and a flexible one any amount.
 */
#define ABL_INITIAL_BYTES 2

/**
 * The address `symbol`, plus `low` bytes, which is signed.
 */
#define ABL_INITIAL_ADDRESS 3

/**
 * An integer, in two's complement over `low` and `high`. For a floating-point field it is converted, as in C, if it is
 * at most 2^53.
 */
#define ABL_INITIAL_NUMBER 4

/**
 * `void @f.call(ptr result, ptr a, ...)`, which calls the C function.
 */
#define ABL_GLUE_CALL 1

/**
 * `@f.entry`, which has the C signature and calls the user's `void @f.body(ptr result, ptr a, ...)`.
 */
#define ABL_GLUE_ENTRY 2

/**
 * The lines that every module has: the data layout, the triple and the module flags.
 */
#define ABL_SETTING_MODULE_HEAD 0

/**
 * The metadata node of each module flag, one to a line.
 */
#define ABL_SETTING_MODULE_FLAGS 1

/**
 * What follows the parameters of a definition, such as `"target-features"="+strict-align"`.
 */
#define ABL_SETTING_DEFINITION_ATTRIBUTES 2

/**
 * What follows the parameters of a declaration, such as `returns_twice`.
 */
#define ABL_SETTING_DECLARATION_ATTRIBUTES 3

/**
 * What follows `declare`, such as `extern_weak` or `dllimport`.
 */
#define ABL_SETTING_DECLARATION_LINKAGE 4

/**
 * What follows the arguments of a direct call.
 */
#define ABL_SETTING_CALL_ATTRIBUTES 5

/**
 * Success.
 */
#define ABL_STATUS_OK 0

/**
 * An argument or a description breaks a rule.
 */
#define ABL_STATUS_INVALID 1

/**
 * C, JSON or a path is malformed, or a binary is damaged.
 */
#define ABL_STATUS_SYNTAX 2

/**
 * Nothing has that name.
 */
#define ABL_STATUS_NOT_FOUND 3

/**
 * The type has no size: it is `void`, a function, or declared and not defined.
 */
#define ABL_STATUS_INCOMPLETE 4

/**
 * The input may be valid, but the answer is not known for it.
 */
#define ABL_STATUS_UNSUPPORTED 5

/**
 * A size overflows the target, or the input is past a stated limit.
 */
#define ABL_STATUS_LIMIT 6

/**
 * An index, an offset or a value does not fit.
 */
#define ABL_STATUS_OUT_OF_RANGE 7

/**
 * A file could not be read, or a program could not be run.
 */
#define ABL_STATUS_IO 8

/**
 * A bug in this library. Free the context without using it again.
 */
#define ABL_STATUS_INTERNAL 9

/**
 * Several things have that name. The message lists them.
 */
#define ABL_STATUS_AMBIGUOUS 10

/**
 * A binary is stripped, or a file with its debug information is missing.
 */
#define ABL_STATUS_NO_DEBUG_INFO 11

/**
 * The position of a call's own attributes. That of its result is 0, and those of its C arguments are from 1.
 */
#define ABL_CALL_POSITION_FUNCTION 4294967295

/**
 * The instructions, and the labels of any blocks that they add. They go where the caller is; if there are labels, the
 * caller goes on in the last block.
 */
#define ABL_SECTION_BODY 0

/**
 * The `alloca`s, which belong in the function's entry block.
 */
#define ABL_SECTION_ALLOCAS 1

/**
 * The `declare` lines of the intrinsics that the body calls. A module must have each line once.
 */
#define ABL_SECTION_INTRINSICS 2

/**
 * A call may return more than once, as one of `setjmp` does.
 */
#define ABL_FUNCTION_RETURNS_TWICE 1

/**
 * A call never returns.
 */
#define ABL_FUNCTION_NORETURN 2

/**
 * The symbol may be missing, and its address is then NULL.
 */
#define ABL_FUNCTION_WEAK 4

/**
 * It comes from a Windows DLL.
 */
#define ABL_FUNCTION_DLLIMPORT 8

#define ABL_LLVM_VOID 0

/**
 * `iN`, where N is the node's `count`.
 */
#define ABL_LLVM_INTEGER 1

#define ABL_LLVM_HALF 2

#define ABL_LLVM_BFLOAT 3

#define ABL_LLVM_FLOAT 4

#define ABL_LLVM_DOUBLE 5

#define ABL_LLVM_X86_FP80 6

#define ABL_LLVM_FP128 7

#define ABL_LLVM_PPC_FP128 8

/**
 * `ptr`, in the address space that is the node's `count`.
 */
#define ABL_LLVM_POINTER 9

/**
 * `count` lanes of its one child.
 */
#define ABL_LLVM_VECTOR 10

/**
 * `count` elements of its one child.
 */
#define ABL_LLVM_ARRAY 11

/**
 * `{ ... }` of its children.
 */
#define ABL_LLVM_STRUCT 12

/**
 * `<{ ... }>` of its children.
 */
#define ABL_LLVM_PACKED_STRUCT 13

/**
 * The named struct of the node's `record_type`. It has no children: `abl_llvm_type_new_body` gives its body.
 */
#define ABL_LLVM_RECORD 14

/**
 * A named struct in which a record crosses a call whole. Its one child is its body.
 */
#define ABL_LLVM_NAMED 15

/**
 * A member that holds no others.
 */
#define ABL_COVER_MEMBER 0

/**
 * Bits that no named member has.
 */
#define ABL_COVER_HOLE 1

/**
 * A hole after a C++ class's data, in which a virtual base may lie.
 */
#define ABL_COVER_DYNAMIC 2

/**
 * What follows goes in the block that is its one item.
 */
#define ABL_OP_LABEL 0

/**
 * Of the type that `abl_fragment_get_allocated_type` gives. It belongs in the entry block.
 */
#define ABL_OP_ALLOCA 1

/**
 * Operands: the pointer.
 */
#define ABL_OP_LOAD 2

/**
 * Operands: the value, the pointer.
 */
#define ABL_OP_STORE 3

/**
 * `getelementptr inbounds i8`. Operands: the pointer, the offset.
 */
#define ABL_OP_OFFSET 4

/**
 * Operands: the condition, the value if true, the value if false.
 */
#define ABL_OP_SELECT 5

/**
 * `extractvalue`. Operands: the aggregate. It has indices.
 */
#define ABL_OP_EXTRACT 6

/**
 * `insertvalue`. Operands: the aggregate, the element. It has indices.
 */
#define ABL_OP_INSERT 7

/**
 * `llvm.bswap`.
 */
#define ABL_OP_BYTE_SWAP 8

/**
 * `llvm.memcpy` of `size_bytes`. Operands: the destination, the source.
 */
#define ABL_OP_MEMCPY 9

/**
 * Operands: the callee, the arguments.
 */
#define ABL_OP_CALL 10

/**
 * It has a block for each operand.
 */
#define ABL_OP_PHI 11

/**
 * `br` to its one block.
 */
#define ABL_OP_JUMP 12

/**
 * Operands: the condition. Blocks: if true, if false.
 */
#define ABL_OP_BRANCH 13

/**
 * Operands: the result, if there is one.
 */
#define ABL_OP_RETURN 14

/**
 * As `ABL_OP_LOAD`, `atomic` and `seq_cst`.
 */
#define ABL_OP_ATOMIC_LOAD 15

/**
 * As `ABL_OP_STORE`, `atomic` and `seq_cst`.
 */
#define ABL_OP_ATOMIC_STORE 16

/**
 * As `ABL_OP_CALL`. Its one block is where it returns to, and it unwinds to the site's `unwind_label`.
 */
#define ABL_OP_INVOKE 17

/**
 * Operands: the value.
 */
#define ABL_OP_FREEZE 18

/**
 * This and the next eight are LLVM's instructions of the same names, on two operands.
 */
#define ABL_OP_ADD 32

#define ABL_OP_SUB 33

#define ABL_OP_MUL 34

#define ABL_OP_AND 35

#define ABL_OP_OR 36

#define ABL_OP_XOR 37

#define ABL_OP_SHL 38

#define ABL_OP_LSHR 39

#define ABL_OP_ASHR 40

/**
 * This and the next eight convert their operand to the type of their result.
 */
#define ABL_OP_TRUNC 64

#define ABL_OP_ZEXT 65

#define ABL_OP_SEXT 66

#define ABL_OP_FPTRUNC 67

#define ABL_OP_FPEXT 68

#define ABL_OP_PTRTOINT 69

#define ABL_OP_INTTOPTR 70

#define ABL_OP_BITCAST 71

#define ABL_OP_ADDRSPACECAST 72

/**
 * This and the next three are `icmp` of two operands.
 */
#define ABL_OP_ICMP_EQ 96

#define ABL_OP_ICMP_NE 97

#define ABL_OP_ICMP_ULE 98

#define ABL_OP_ICMP_SLE 99

/**
 * The caller's own value.
 */
#define ABL_OPERAND_INPUT 0

/**
 * An operation's result.
 */
#define ABL_OPERAND_RESULT 1

/**
 * An integer constant: `low` and `high`, with zeros above.
 */
#define ABL_OPERAND_INTEGER 2

/**
 * A floating-point constant: `low` and `high` are the integer that `bitcast` would make it from.
 */
#define ABL_OPERAND_FLOAT 3

/**
 * `zeroinitializer` or `null`.
 */
#define ABL_OPERAND_ZERO 4

#define ABL_OPERAND_POISON 5

/**
 * An array of `i8`: `data`.
 */
#define ABL_OPERAND_BYTES 6

/**
 * A constant struct, array or vector of its parts.
 */
#define ABL_OPERAND_AGGREGATE 7

/**
 * A constant `getelementptr i8` from its one part by `low` bytes, which is signed.
 */
#define ABL_OPERAND_OFFSET 8

/**
 * A constant conversion of its one part: `low` is the `ABL_OP_` constant.
 */
#define ABL_OPERAND_CAST 9

/**
 * The rest of the register or the slot is undefined.
 */
#define ABL_WIDENING_NONE 0

#define ABL_WIDENING_SIGN 1

#define ABL_WIDENING_ZERO 2

/**
 * With ones, as RISC-V boxes a narrow float in a NaN.
 */
#define ABL_WIDENING_ONES 3

/**
 * A `float` or a `double` is converted to a `double` of 8 bytes, or to the x87's number of 10.
 */
#define ABL_WIDENING_FLOAT 4

/**
 * A table for each record, with a byte map if it is small.
 */
#define ABL_REPORT_TEXT 0

/**
 * C that gives the records the same layouts.
 */
#define ABL_REPORT_C 1

/**
 * A page that needs no other file.
 */
#define ABL_REPORT_HTML 2

/**
 * The same without a script, for another page to hold.
 */
#define ABL_REPORT_HTML_FRAGMENT 3

/**
 * The members of named members are shown too.
 */
#define ABL_SHOW_EXPANDED 1

/**
 * Each struct is shown in a smaller order, if there is one.
 */
#define ABL_SHOW_REORDERED 2

/**
 * Text has the LLVM type, and each member's number in it and access plan.
 */
#define ABL_SHOW_LLVM 4

/**
 * The order of definition.
 */
#define ABL_SORT_DEFINITION 0

/**
 * By name.
 */
#define ABL_SORT_NAME 1

/**
 * From the largest record.
 */
#define ABL_SORT_SIZE 2

/**
 * From the record with the most holes and padding.
 */
#define ABL_SORT_WASTE 3

/**
 * Only records that hold `contained_type` by value, at any depth.
 */
#define ABL_LISTING_CONTAINS 1

/**
 * Only records with a member that points to `pointee_type`.
 */
#define ABL_LISTING_POINTS_TO 2

/**
 * The records of included files too.
 */
#define ABL_LISTING_INCLUDED 4

/**
 * `__attribute__((packed))`.
 */
#define ABL_RECORD_PACKED 1

/**
 * `__attribute__((ms_struct))`.
 */
#define ABL_RECORD_MS_STRUCT 2

/**
 * `__attribute__((gcc_struct))`.
 */
#define ABL_RECORD_GCC_STRUCT 4

/**
 * `__attribute__((transparent_union))`: an argument travels as the first member does.
 */
#define ABL_RECORD_TRANSPARENT 8

/**
 * A C++ class that is not trivial for the purposes of calls, so that it always travels by address.
 */
#define ABL_RECORD_BY_ADDRESS 16

/**
 * As an output: no alignment was given, so it was inferred from the fields.
 */
#define ABL_RECORD_ALIGN_INFERRED 32

/**
 * As an output: C++'s rules laid it out, so `abl_class_get_info` knows it.
 */
#define ABL_RECORD_CLASS 64

/**
 * A bit-field.
 */
#define ABL_FIELD_BIT_FIELD 1

/**
 * `__attribute__((packed))`.
 */
#define ABL_FIELD_PACKED 2

/**
 * Output only: a C++ base class, named as its class is. A path reaches its fields with or without that name.
 */
#define ABL_FIELD_BASE 4

/**
 * Output only: the tag of a Rust enum. Each of its enumerators names the variant that it selects, and any other
 * value selects the variant that has none.
 */
#define ABL_FIELD_DISCRIMINANT 8

/**
 * In a C++ class, `[[no_unique_address]]`. Microsoft's rules ignore it.
 */
#define ABL_FIELD_NO_UNIQUE_ADDRESS 16

#define ABL_FIELD_PROTECTED 32

#define ABL_FIELD_PRIVATE 64

/**
 * Output only: a virtual base, direct or not, where it is in a complete object.
 */
#define ABL_FIELD_VIRTUAL_BASE 128

/**
 * Output only: a vtable pointer, or Microsoft's `vfptr`.
 */
#define ABL_FIELD_VTABLE_POINTER 256

/**
 * Output only: Microsoft's `vbptr`.
 */
#define ABL_FIELD_VBTABLE_POINTER 512

/**
 * Output only: Microsoft's `vtordisp`.
 */
#define ABL_FIELD_VTORDISP 1024

/**
 * One field, in its own LLVM type.
 */
#define ABL_ELEMENT_VALUE 0

/**
 * An integer or bytes that hold bit-fields or overlapping members.
 */
#define ABL_ELEMENT_UNIT 1

/**
 * Bytes that hold nothing.
 */
#define ABL_ELEMENT_PADDING 2

/**
 * No index.
 */
#define ABL_INDEX_NONE 4294967295

/**
 * A member whose own members, if it has any, are not listed.
 */
#define ABL_ROW_MEMBER 0

/**
 * An anonymous member, a base or a Rust enum's variant. Its rows follow, one level deeper.
 */
#define ABL_ROW_GROUP 1

/**
 * Bits that no named member has.
 */
#define ABL_ROW_HOLE 2

/**
 * A virtual base whose offset is not known. Where it is known for a complete object, the base is a group.
 */
#define ABL_ROW_VIRTUAL_BASE 3

#define ABL_TYPE_VOID 0

#define ABL_TYPE_BOOL 1

#define ABL_TYPE_CHAR 2

#define ABL_TYPE_SIGNED_CHAR 3

#define ABL_TYPE_UNSIGNED_CHAR 4

#define ABL_TYPE_SHORT 5

#define ABL_TYPE_UNSIGNED_SHORT 6

#define ABL_TYPE_INT 7

#define ABL_TYPE_UNSIGNED_INT 8

#define ABL_TYPE_LONG 9

#define ABL_TYPE_UNSIGNED_LONG 10

#define ABL_TYPE_LONG_LONG 11

#define ABL_TYPE_UNSIGNED_LONG_LONG 12

#define ABL_TYPE_INT128 13

#define ABL_TYPE_UNSIGNED_INT128 14

/**
 * `__fp16`.
 */
#define ABL_TYPE_FP16 15

/**
 * `__bf16`.
 */
#define ABL_TYPE_BFLOAT16 16

/**
 * `_Float16`.
 */
#define ABL_TYPE_FLOAT16 17

#define ABL_TYPE_FLOAT 18

#define ABL_TYPE_DOUBLE 19

#define ABL_TYPE_LONG_DOUBLE 20

/**
 * `__float128`.
 */
#define ABL_TYPE_FLOAT128 21

/**
 * No type.
 */
#define ABL_TYPE_NONE 4294967295

#define ABL_KIND_VOID 0

#define ABL_KIND_BOOL 1

/**
 * A built-in integer type.
 */
#define ABL_KIND_INTEGER 2

#define ABL_KIND_BIT_INT 3

#define ABL_KIND_FLOAT 4

#define ABL_KIND_POINTER 5

#define ABL_KIND_COMPLEX 6

#define ABL_KIND_VECTOR 7

#define ABL_KIND_ATOMIC 8

#define ABL_KIND_ARRAY 9

#define ABL_KIND_STRUCT 10

#define ABL_KIND_UNION 11

#define ABL_KIND_ENUM 12

#define ABL_KIND_FUNCTION 13

#define ABL_TRAIT_CONST 1

#define ABL_TRAIT_VOLATILE 2

/**
 * The type has a size and an alignment.
 */
#define ABL_TRAIT_COMPLETE 4

/**
 * An integer or an enum that is signed.
 */
#define ABL_TRAIT_SIGNED 8

/**
 * A function that ends in `...`.
 */
#define ABL_TRAIT_VARIADIC 16

/**
 * A function declared as `int f()`, which says nothing of its parameters.
 */
#define ABL_TRAIT_UNPROTOTYPED 32

/**
 * An array of arrays whose first index varies fastest, as Fortran's does. A path must give all its indices.
 */
#define ABL_TRAIT_COLUMN_MAJOR 64

/**
 * C++'s `T &`, whose kind is that of a pointer.
 */
#define ABL_TRAIT_LVALUE_REFERENCE 128

/**
 * C++'s `T &&`.
 */
#define ABL_TRAIT_RVALUE_REFERENCE 256

/**
 * A pointer to a member, whose kind is that of what it is stored as.
 */
#define ABL_TRAIT_MEMBER_POINTER 512

/**
 * A function whose first parameter is `this`.
 */
#define ABL_TRAIT_METHOD 1024

/**
 * The count of a flexible array.
 */
#define ABL_COUNT_FLEXIBLE 18446744073709551615ull

/**
 * The target's own calling convention.
 */
#define ABL_CONVENTION_C 0

#define ABL_CONVENTION_STDCALL 1

#define ABL_CONVENTION_FASTCALL 2

/**
 * `ms_abi`.
 */
#define ABL_CONVENTION_MICROSOFT 3

/**
 * `sysv_abi`.
 */
#define ABL_CONVENTION_SYSTEM_V 4

#define ABL_CONVENTION_THISCALL 5

#define ABL_CONVENTION_VECTORCALL 6

/**
 * `pcs("aapcs")`.
 */
#define ABL_CONVENTION_AAPCS 7

/**
 * `pcs("aapcs-vfp")`.
 */
#define ABL_CONVENTION_AAPCS_VFP 8

#define ABL_CONVENTION_PRESERVE_MOST 9

#define ABL_CONVENTION_PRESERVE_ALL 10

#define ABL_CONVENTION_PRESERVE_NONE 11

/**
 * `device_kernel`: a GPU's entry point.
 */
#define ABL_CONVENTION_KERNEL 12

/**
 * `regparm(0)`, and so on.
 */
#define ABL_CONVENTION_REGPARM_0 16

#define ABL_CONVENTION_REGPARM_1 17

#define ABL_CONVENTION_REGPARM_2 18

#define ABL_CONVENTION_REGPARM_3 19

/**
 * `stdcall` with `regparm(0)`, and so on.
 */
#define ABL_CONVENTION_STDCALL_REGPARM_0 20

#define ABL_CONVENTION_STDCALL_REGPARM_1 21

#define ABL_CONVENTION_STDCALL_REGPARM_2 22

#define ABL_CONVENTION_STDCALL_REGPARM_3 23

/**
 * One that C input named, and that cannot be lowered.
 */
#define ABL_CONVENTION_OTHER 4294967295

/**
 * Each thread has its own.
 */
#define ABL_VARIABLE_THREAD_LOCAL 1

/**
 * The symbol may be missing, and its address is then NULL.
 */
#define ABL_VARIABLE_WEAK 2

/**
 * It comes from a Windows DLL.
 */
#define ABL_VARIABLE_DLLIMPORT 4

typedef struct LLVMOpaqueMetadata LLVMOpaqueMetadata;

typedef struct LLVMOpaqueType LLVMOpaqueType;

typedef struct LLVMOpaqueValue LLVMOpaqueValue;

/**
 * Runs the emitters at the insertion point of an `LLVMBuilderRef`, with its debug location, and puts their temporaries
 * in the entry block. A build without the Cargo feature `llvm` lacks it.
 *
 * A C value is an SSA value of its type's LLVM type, except that `_Bool` is `i1` and `_BitInt(N)` is `iN`. A value of
 * another type is an error, and a function that fails has built nothing.
 */
typedef struct abl_builder abl_builder;

/**
 * How a function, or one call of a variadic function, is written in LLVM.
 *
 * A position is 0 for the result and counts the arguments from 1, both in the source and in IR.
 */
typedef struct abl_call_plan abl_call_plan;

/**
 * The type and the value of a constant, as the target stores it. A build without the Cargo feature `headers` lacks the
 * `abl_constant_` and `abl_macro_` functions.
 */
typedef struct abl_constant abl_constant;

/**
 * One target, and an append-only table of types with their layouts.
 */
typedef struct abl_context abl_context;

/**
 * The members and the holes at a position.
 */
typedef struct abl_cover abl_cover;

/**
 * The DWARF, BTF or PDB of one binary, with an index of its types' names. Many threads may use it at once. The
 * `abl_debug_` and `abl_namesakes_` functions are in libraries built with the Cargo feature `dwarf`, which is on
 * by default.
 */
typedef struct abl_debug abl_debug;

/**
 * All that a context's input declares, in its order. A build without the Cargo feature `headers` lacks it, and the
 * functions for wrappers.
 */
typedef struct abl_declarations abl_declarations;

/**
 * An error or a warning.
 */
typedef struct abl_error abl_error;

/**
 * Instructions and constants that the `abl_emit_` functions append to, over values that the caller names. Print them
 * with `abl_fragment_write`, or walk them with `abl_fragment_get_operation`.
 */
typedef struct abl_fragment abl_fragment;

/**
 * The records that meet some conditions.
 */
typedef struct abl_listing abl_listing;

/**
 * The functions of one LLVM, from 16 on. This library links none. The functions that make or take this handle take
 * LLVM-C's handles as `void *`, and need a context whose `llvm_version` is this LLVM's. A build without the Cargo
 * feature `llvm` lacks them; those of `abl_llvm_type` are in every build.
 */
typedef struct abl_llvm abl_llvm;

/**
 * An LLVM type: a tree of nodes, whose root is node 0.
 */
typedef struct abl_llvm_type abl_llvm_type;

/**
 * A macro, as it stands at the end of the text.
 */
typedef struct abl_macro abl_macro;

/**
 * The metadata nodes that one module of textual IR has for a context's types. Asking twice for the same thing gives the
 * same node. A build without the Cargo feature `llvm` lacks it.
 */
typedef struct abl_metadata abl_metadata;

/**
 * The layouts that one name has in a binary.
 */
typedef struct abl_namesakes abl_namesakes;

/**
 * Which register or stack slot each value of a function, or of one call of a variadic function, is in.
 *
 * A position is 0 for the result and counts the arguments from 1. The strings live as long as the placement.
 */
typedef struct abl_placement abl_placement;

/**
 * The lines of a table, as the command shows them.
 */
typedef struct abl_rows abl_rows;

/**
 * A string.
 */
typedef struct abl_text abl_text;

/**
 * How `va_arg` fetches the next value of one type: from saved registers if it has classes of them and each has room,
 * and otherwise from the stack.
 */
typedef struct abl_va_arg_plan abl_va_arg_plan;

/**
 * 0 for success, or one of the other `ABL_STATUS_` constants.
 */
typedef uint32_t abl_status;

/**
 * How to reach a field: load an integer of `unit_bits` at `offset_bytes`, shift it right by `shift_bits`, mask it,
 * and extend it. If `width_bits` equals `unit_bits`, a plain load does it all.
 */
typedef struct abl_access {
  uint64_t struct_size;
  uint64_t offset_bytes;
  /**
   * Whole bytes, and not always a power of two.
   */
  uint64_t unit_bits;
  /**
   * Counted from the least significant bit of the loaded integer.
   */
  uint64_t shift_bits;
  /**
   * The bits that the field occupies.
   */
  uint64_t width_bits;
  /**
   * The low bits of those that hold an integer's value. They are fewer only for `_BitInt`, and for a field that is
   * wider than its type.
   */
  uint64_t value_width_bits;
  /**
   * The mask to apply after the shift: `width_bits` ones, or all 128.
   */
  uint64_t mask_low;
  uint64_t mask_high;
  /**
   * The alignment that the layout guarantees for the unit.
   */
  uint64_t align_bytes;
  /**
   * An `ABL_VALUE_` constant.
   */
  uint32_t value_kind;
  /**
   * 1 if `value_kind` is `ABL_VALUE_SIGNED`.
   */
  uint32_t is_signed;
  /**
   * The order of the unit's bytes: `ABL_ORDER_LITTLE` or `ABL_ORDER_BIG`.
   */
  uint32_t byte_order;
  /**
   * 1 if the target's code must swap the unit after a load and before a store.
   */
  uint32_t is_swapped;
} abl_access;

/**
 * A type in the context that made it. The `ABL_TYPE_` constants are types in every context whose target has them.
 *
 * Equal derived types may have different ids: each call that makes a pointer, an array or a function type makes a new
 * one. A built-in type, a record and an enum each have one `canonical_type`.
 */
typedef uint32_t abl_type;

/**
 * An `LLVMTypeRef`.
 */
typedef struct LLVMOpaqueType *abl_type_ref;

/**
 * An `LLVMMetadataRef`.
 */
typedef struct LLVMOpaqueMetadata *abl_metadata_ref;

/**
 * An `LLVMValueRef`. It is the same C type, so it needs no cast.
 */
typedef struct LLVMOpaqueValue *abl_value_ref;

/**
 * The rest of what a builder may be told of a call. NULL stands for all the defaults.
 */
typedef struct abl_call_options {
  uint64_t struct_size;
  /**
   * The alignment that `destination` is known to have, or 0 for that of the result's type.
   */
  uint64_t destination_align_bytes;
  /**
   * The types of the arguments for `...`, before C's promotions.
   */
  const abl_type *variadic_types;
  size_t variadic_count;
  /**
   * NULL, or for each argument the alignment that it is known to have if it is an address. 0 is that of its type.
   */
  const uint64_t *argument_align_bytes;
  /**
   * The address of an object for the result, or NULL for a value. The callee may build its result in place, so it
   * must have no other way to reach this memory.
   */
  abl_value_ref destination;
  /**
   * An `LLVMBasicBlockRef` with a landing pad, or NULL. It makes the call an `invoke`. The LLVM builder must then be at
   * the end of its block, and is left in a new one.
   */
  void *unwind_block;
  /**
   * As in `abl_call_site`.
   */
  abl_value_ref argument_memory;
} abl_call_options;

/**
 * A value of a fragment: an input, a constant or an instruction's result. They are numbered from 0.
 */
typedef uint32_t abl_operand;

/**
 * The value of one place in a constant.
 */
typedef struct abl_initializer {
  uint64_t struct_size;
  /**
   * The place, if there is no `path`. With one, these two must be 0.
   */
  uint64_t offset_bits;
  uint64_t size_bits;
  uint64_t low;
  uint64_t high;
  /**
   * An `ABL_INITIAL_` constant.
   */
  uint32_t kind;
  /**
   * An input such as `@table`, or for a builder an index into its `symbol_values`.
   */
  abl_operand symbol;
  /**
   * The place, or NULL.
   */
  const char *path;
  /**
   * The length of `path`, or 0 if it is NUL-terminated.
   */
  size_t path_length_bytes;
  const void *data;
  size_t data_bytes;
} abl_initializer;

/**
 * The rest of what a builder may be told of a field and its object. NULL stands for all the defaults.
 */
typedef struct abl_access_options {
  uint64_t struct_size;
  /**
   * The alignment that the object is known to have. 0 means that of its type, or 1 if that was only inferred.
   */
  uint64_t align_bytes;
  /**
   * The place, as in `abl_place`, if the path is NULL.
   */
  uint64_t offset_bits;
  uint64_t size_bits;
  /**
   * `ABL_ACCESS_` constants.
   */
  uint32_t flags;
  /**
   * Must be 0.
   */
  uint32_t reserved;
  /**
   * An integer of a pointer's width for each `[]` in the path.
   */
  const abl_value_ref *index_values;
  size_t index_count;
} abl_access_options;

/**
 * A call plan as a whole.
 */
typedef struct abl_call_info {
  uint64_t struct_size;
  /**
   * LLVM's number for the calling convention.
   */
  uint32_t llvm_convention;
  /**
   * The LLVM function type ends in `...`.
   */
  uint32_t is_variadic;
  /**
   * The parameters, and a call's arguments for `...`.
   */
  uint32_t argument_count;
  uint32_t fixed_argument_count;
  uint32_t llvm_argument_count;
  /**
   * How many IR arguments the LLVM function type names.
   */
  uint32_t fixed_llvm_argument_count;
  uint32_t attribute_count;
  uint32_t reserved;
} abl_call_info;

/**
 * How one result or argument travels.
 */
typedef struct abl_call_value {
  uint64_t struct_size;
  uint64_t size_bytes;
  uint64_t align_bytes;
  /**
   * If it travels through a pointer: the alignment that the caller must give the memory. Where that is less than
   * `align_bytes`, the callee works on an aligned copy.
   */
  uint64_t memory_align_bytes;
  abl_type value_type;
  /**
   * An `ABL_PASSING_` constant.
   */
  uint32_t passing;
  uint32_t piece_count;
  /**
   * The IR position of its first piece or of its pointer. 0 if it is ignored or is a direct result.
   */
  uint32_t llvm_position;
  /**
   * How many IR arguments come just before that one only to use up registers or stack. Pass `poison`.
   */
  uint32_t padding_count;
  uint32_t reserved;
  /**
   * The rule that decided, in a few words.
   */
  const char *reason;
  size_t reason_length_bytes;
  uint64_t memory_offset_bytes;
  /**
   * `ABL_CALL_` flags.
   */
  uint32_t flags;
  uint32_t reserved_2;
} abl_call_value;

/**
 * One IR value, and the bytes of the object that it carries.
 */
typedef struct abl_call_piece {
  uint64_t struct_size;
  uint64_t offset_bytes;
  /**
   * Never past the object's end, so it can be less than `store_size_bytes`.
   */
  uint64_t size_bytes;
  /**
   * What a `load` or a `store` of the IR value touches.
   */
  uint64_t store_size_bytes;
  /**
   * An `ABL_CONVERSION_` constant.
   */
  uint32_t conversion;
  /**
   * An `ABL_EXTENSION_` constant.
   */
  uint32_t extension;
} abl_call_piece;

/**
 * An attribute on a call.
 */
typedef struct abl_call_attribute {
  uint64_t struct_size;
  /**
   * The value of `align` or `alignstack`, or 0. From LLVM 23 on, `LLVMCreateEnumAttribute` needs the value
   * `UINT64_MAX` for `dead_on_return`.
   */
  uint64_t align_bytes;
  /**
   * 0 for the result, and from 1 for the arguments, as LLVM-C counts.
   */
  uint32_t position;
  /**
   * 1 for `sret` and `byval`.
   */
  uint32_t has_type;
} abl_call_attribute;

/**
 * The attributes of a record that C's rules lay out.
 */
typedef struct abl_record_spec {
  uint64_t struct_size;
  /**
   * `aligned(N)` or `__declspec(align(N))`, or 0.
   */
  uint64_t align_bytes;
  /**
   * The `#pragma pack` in force, or 0.
   */
  uint64_t pack_bytes;
  /**
   * `ABL_RECORD_` flags.
   */
  uint32_t flags;
  /**
   * Must be 0.
   */
  uint32_t reserved;
} abl_record_spec;

/**
 * A direct base of a class.
 */
typedef struct abl_base_spec {
  uint64_t struct_size;
  /**
   * A class, or a C struct.
   */
  abl_type base_class;
  /**
   * `ABL_BASE_VIRTUAL`, or 0.
   */
  uint32_t flags;
} abl_base_spec;

/**
 * A virtual function that a class declares, whether it is new or an overrider.
 */
typedef struct abl_virtual_function {
  uint64_t struct_size;
  /**
   * `ABL_VIRTUAL_PURE`, or 0.
   */
  uint32_t flags;
  /**
   * Must be 0.
   */
  uint32_t reserved;
  /**
   * Any text that is the same for a function and its overriders, such as `draw(int) const`. A destructor's starts
   * with `~`.
   */
  const char *signature;
  /**
   * The length of `signature`. As an input it may be 0, if `signature` is NUL-terminated.
   */
  size_t signature_length_bytes;
} abl_virtual_function;

/**
 * What a C++ class itself declares, besides its fields. The library works out what follows from its parts.
 */
typedef struct abl_class_spec {
  uint64_t struct_size;
  /**
   * `ABL_CLASS_` flags.
   */
  uint32_t flags;
  /**
   * An `ABL_SPECIAL_` constant each.
   */
  uint32_t default_constructor;
  uint32_t copy_constructor;
  uint32_t move_constructor;
  uint32_t copy_assignment;
  uint32_t move_assignment;
  uint32_t class_destructor;
  /**
   * The greatest such constant among the constructors that need an argument, and neither copy nor move.
   */
  uint32_t other_constructors;
  /**
   * The attributes that a C record can have too, or NULL.
   */
  const struct abl_record_spec *attributes;
  /**
   * In the order of declaration.
   */
  const struct abl_base_spec *bases;
  size_t base_count;
  const struct abl_virtual_function *virtual_functions;
  size_t virtual_function_count;
  /**
   * Must be 0.
   */
  size_t reserved;
} abl_class_spec;

/**
 * A field of a record that C's rules lay out.
 */
typedef struct abl_field_spec {
  uint64_t struct_size;
  /**
   * The width, with `ABL_FIELD_BIT_FIELD`.
   */
  uint64_t width_bits;
  /**
   * `_Alignas(N)`, `aligned(N)` or `__declspec(align(N))`, or 0.
   */
  uint64_t align_bytes;
  abl_type field_type;
  /**
   * `ABL_FIELD_` flags.
   */
  uint32_t flags;
  /**
   * NULL for an unnamed bit-field, or for an anonymous struct or union.
   */
  const char *name;
  /**
   * The length of `name`, or 0 if it is NUL-terminated.
   */
  size_t name_length_bytes;
} abl_field_spec;

/**
 * What a C++ class has besides a record's parts.
 */
typedef struct abl_class_info {
  uint64_t struct_size;
  /**
   * The bytes that a copy may write. Another object can lie in the rest.
   */
  uint64_t data_size_bytes;
  /**
   * The type of a complete object.
   */
  abl_type class_type;
  /**
   * A record for the part of it that a derived class holds: without the virtual bases and the reusable tail padding.
   */
  abl_type base_type;
  /**
   * `ABL_CLASS_` flags.
   */
  uint32_t flags;
  /**
   * The direct bases.
   */
  uint32_t base_count;
  /**
   * The virtual bases, direct or not.
   */
  uint32_t virtual_base_count;
  uint32_t virtual_function_count;
  /**
   * As in `abl_class_spec`.
   */
  uint32_t default_constructor;
  uint32_t copy_constructor;
  uint32_t move_constructor;
  uint32_t copy_assignment;
  uint32_t move_assignment;
  uint32_t class_destructor;
  uint32_t other_constructors;
  /**
   * Always 0.
   */
  uint32_t reserved;
} abl_class_info;

/**
 * A base of a class. To find a virtual one in any object, load the pointer at `pointer_offset_bytes`, load the signed
 * integer at `entry_offset_bytes` from where that points, and add it to the pointer's own address.
 */
typedef struct abl_base_info {
  uint64_t struct_size;
  /**
   * In a complete object.
   */
  uint64_t offset_bytes;
  uint64_t pointer_offset_bytes;
  /**
   * It is signed, in two's complement.
   */
  uint64_t entry_offset_bytes;
  /**
   * 0 if the base is not virtual.
   */
  uint64_t entry_size_bytes;
  abl_type base_class;
  /**
   * `ABL_BASE_` flags.
   */
  uint32_t flags;
} abl_base_info;

/**
 * What a pointer to a member was made of.
 */
typedef struct abl_member_pointer_info {
  uint64_t struct_size;
  /**
   * `ABL_TYPE_NONE` if the type is no pointer to a member.
   */
  abl_type class_type;
  abl_type member_type;
  /**
   * An `ABL_INHERITANCE_` constant.
   */
  uint32_t inheritance;
  uint32_t reserved;
} abl_member_pointer_info;

/**
 * A constant.
 */
typedef struct abl_constant_info {
  uint64_t struct_size;
  /**
   * An integer, or a pointer that was made from one, in two's complement over 128 bits. Anything else has 0.
   */
  uint64_t value_low;
  uint64_t value_high;
  /**
   * For a floating-point value, the bits of the nearest `double`. `data` has it exactly.
   */
  uint64_t binary64;
  /**
   * For a string, or a pointer to the start of one, its code units without the final zero.
   */
  uint64_t string_length;
  /**
   * The size of one of those units. It is 0 for any other constant.
   */
  uint32_t code_unit_bytes;
  /**
   * That of a string is an array.
   */
  abl_type value_type;
  /**
   * An `ABL_VALUE_` constant.
   */
  uint32_t value_kind;
  /**
   * The addresses in it, for `abl_constant_get_relocation`.
   */
  uint32_t relocation_count;
  /**
   * The object's bytes, for the `abl_access_read` functions. Padding and the places of addresses are zero.
   */
  const void *data;
  size_t data_bytes;
} abl_constant_info;

/**
 * An address in a constant, which only a linker knows.
 */
typedef struct abl_relocation_info {
  uint64_t struct_size;
  /**
   * Where it goes in the constant's bytes.
   */
  uint64_t offset_bytes;
  /**
   * What is added to the address, in two's complement.
   */
  uint64_t addend_bytes;
  /**
   * The declared function or variable that it is the address of, or NULL for `abl_constant_get_literal`.
   */
  const char *name;
  /**
   * It is 0.
   */
  size_t reserved;
} abl_relocation_info;

/**
 * A macro.
 */
typedef struct abl_macro_info {
  uint64_t struct_size;
  /**
   * `abl_constant_find` has its value.
   */
  uint32_t is_constant;
  uint32_t is_function_like;
  /**
   * Their names, with a comma between every two. An object-like macro has an empty string.
   */
  const char *parameters;
  /**
   * What it is replaced by, without comments.
   */
  const char *replacement;
  /**
   * The declared function or variable whose name is all that it expands to, or NULL.
   */
  const char *alias;
  /**
   * It is 0.
   */
  size_t reserved;
} abl_macro_info;

/**
 * What changes the answers for a triple.
 */
typedef struct abl_target_options {
  uint64_t struct_size;
  /**
   * An `ABL_COMPILER_` constant.
   */
  uint32_t compiler;
  /**
   * The major version to write IR for, from 16 on. 0 means 22.
   */
  uint32_t llvm_version;
  /**
   * An `ABL_FLOAT_ABI_` constant, or 0 for the triple's.
   */
  uint32_t float_abi;
  /**
   * An `ABL_VECTOR_UNIT_` constant, or 0 for the triple's.
   */
  uint32_t vector_unit;
  /**
   * A C compiler's flags, split as a shell splits them, or NULL. Where the library fills this in, it stays valid.
   */
  const char *cflags;
  /**
   * Must be 0.
   */
  size_t reserved;
  /**
   * The compiler's major version, or 0 for its default: 12 to 16 for GCC, and 22 or 23 for clang.
   */
  uint64_t compiler_version;
} abl_target_options;

/**
 * A context's target.
 */
typedef struct abl_target_info {
  uint64_t struct_size;
  uint64_t pointer_size_bytes;
  /**
   * `ABL_ORDER_LITTLE` or `ABL_ORDER_BIG`.
   */
  uint32_t byte_order;
  uint32_t llvm_version;
  /**
   * Spelt as LLVM understands it.
   */
  const char *triple;
  /**
   * LLVM's data layout string.
   */
  const char *data_layout;
  /**
   * The `target-features` of a function that is defined for the target. It is empty where LLVM's defaults are right.
   */
  const char *llvm_features;
  /**
   * The module flag `target-abi`, or NULL if the triple says enough.
   */
  const char *llvm_abi_name;
  /**
   * The `ABL_COMPILER_` constant of the compiler that is followed, never `ABL_COMPILER_PLATFORM`.
   */
  uint32_t compiler;
  /**
   * Its major version, or 0 for MSVC.
   */
  uint32_t compiler_version;
} abl_target_info;

/**
 * How to open a binary.
 */
typedef struct abl_debug_options {
  uint64_t struct_size;
  /**
   * Where to look for separate debug files, before `/usr/lib/debug`.
   */
  const char *const *directories;
  size_t directory_count;
} abl_debug_options;

/**
 * One of the layouts that a name has.
 */
typedef struct abl_namesake {
  uint64_t struct_size;
  /**
   * 0 unless it is a record, an enum or a scalar.
   */
  uint64_t size_bytes;
  /**
   * The line of its definition, or 0.
   */
  uint32_t line;
  /**
   * How many compilation units have it.
   */
  uint32_t copy_count;
  /**
   * The name that picks it, such as `struct node#2`.
   */
  const char *name;
  /**
   * The source file of its definition, or NULL.
   */
  const char *file_name;
  /**
   * The first compilation unit that has it, or NULL.
   */
  const char *unit_name;
  size_t unit_name_length_bytes;
} abl_namesake;

/**
 * One declaration.
 */
typedef struct abl_declaration_info {
  uint64_t struct_size;
  /**
   * An `ABL_DECLARATION_` constant.
   */
  uint32_t kind;
  /**
   * The type that it is or has. A macro that is no constant has `ABL_TYPE_NONE`.
   */
  abl_type type_id;
  /**
   * From 1, or 0 if it has no file.
   */
  uint32_t line;
  /**
   * It is only in files that the input included.
   */
  uint32_t is_included;
  /**
   * Those files are system headers.
   */
  uint32_t is_from_system_header;
  /**
   * It is 0.
   */
  uint32_t reserved;
  /**
   * The name in C, such as "struct point".
   */
  const char *name;
  /**
   * NULL for what no text declared.
   */
  const char *file_name;
} abl_declaration_info;

/**
 * How to preprocess C.
 */
typedef struct abl_preprocessor_options {
  uint64_t struct_size;
  /**
   * The clang or GCC to run. NULL finds one for the target on `PATH`.
   */
  const char *compiler_path;
  /**
   * As for `--sysroot`, or NULL.
   */
  const char *sysroot;
  /**
   * As for `-I`.
   */
  const char *const *include_directories;
  size_t include_directory_count;
  /**
   * As for `-D`: `NAME` or `NAME=VALUE`.
   */
  const char *const *definitions;
  size_t definition_count;
} abl_preprocessor_options;

/**
 * Something inside an object: a path, or else a range of bits. To give both is an error.
 */
typedef struct abl_place {
  uint64_t struct_size;
  /**
   * Without a path: the innermost member that is exactly these bits. Among overlapping members a scalar beats an
   * aggregate, and then the first declared wins. Bits that are no member get an unsigned plan of their own.
   */
  uint64_t offset_bits;
  uint64_t size_bits;
  /**
   * The object's type.
   */
  abl_type root_type;
  /**
   * Must be 0.
   */
  uint32_t reserved;
  /**
   * Such as `a.b[3].c`, or NULL. An empty path is the whole object. `[]` is an index that is known only at run
   * time, `real` and `imag` are the parts of a complex value, and a name with a dot or a bracket goes in quotes.
   */
  const char *path;
  /**
   * The length of `path`, or 0 if it is NUL-terminated. So an empty path must be "", with its NUL.
   */
  size_t path_length_bytes;
} abl_place;

/**
 * Memory that an emitter reads or writes.
 */
typedef struct abl_address {
  uint64_t struct_size;
  /**
   * The alignment that the pointer is known to have. 0 means that of the object's type, or 1 if that was only inferred.
   */
  uint64_t align_bytes;
  abl_operand pointer;
  /**
   * 1 makes every access through it `volatile`.
   */
  uint32_t is_volatile;
} abl_address;

/**
 * One call. Its arguments and its result are objects in memory, unless the last fields say that they are SSA values.
 */
typedef struct abl_call_site {
  uint64_t struct_size;
  abl_type function_type;
  /**
   * A function such as `@f`, or a pointer to one.
   */
  abl_operand callee;
  /**
   * The named arguments, then those for `...`. The call leaves them as they are.
   */
  const struct abl_address *arguments;
  size_t argument_count;
  /**
   * The types of the arguments for `...`, before C's promotions.
   */
  const abl_type *variadic_types;
  size_t variadic_count;
  /**
   * Where the result goes, or NULL for a new temporary. The callee may build it in place, so it must have no other
   * way to reach this memory: for `x = f(&x)`, pass NULL and copy afterwards.
   */
  const struct abl_address *destination;
  /**
   * Where to report the result's address, or NULL. Its `pointer` is `ABL_INDEX_NONE` for `void`.
   */
  struct abl_address *returned;
  /**
   * NULL, or for each argument its SSA value, as `abl_emit_load` would give it, or `ABL_INDEX_NONE` for the object in
   * `arguments`. That may be NULL if all are values.
   */
  const abl_operand *argument_values;
  /**
   * If it is not NULL, the result is an SSA value and is reported here, `ABL_INDEX_NONE` for `void`. There is then no
   * `destination`.
   */
  abl_operand *returned_value;
  /**
   * The label of a block with a landing pad, without `%`, or NULL. It makes the call an `invoke`, after which the
   * caller goes on in a new block.
   */
  const char *unwind_label;
  /**
   * For a plan with argument memory: the caller's `alloca inalloca`, in which it has built each class that cannot be
   * copied. Otherwise NULL.
   */
  const struct abl_address *argument_memory;
} abl_call_site;

/**
 * The place of an error in an input text.
 */
typedef struct abl_position {
  uint64_t struct_size;
  /**
   * From 1. It is 0 if the error has no place.
   */
  uint32_t line;
  /**
   * In characters, from 1.
   */
  uint32_t column;
  /**
   * As line markers name it, or NULL.
   */
  const char *file_name;
  /**
   * The text of the line, cut short if it is very long, or NULL.
   */
  const char *excerpt;
} abl_position;

/**
 * A declared function.
 */
typedef struct abl_function_info {
  uint64_t struct_size;
  abl_type function_type;
  /**
   * It is `static`, so it has no symbol to call.
   */
  uint32_t is_static;
  const char *name;
  /**
   * The symbol that an `asm` label gave it, or NULL.
   */
  const char *asm_label;
  /**
   * On WebAssembly, the module that it is imported from and its name there, or NULL for the defaults.
   */
  const char *import_module;
  const char *import_name;
  /**
   * `ABL_FUNCTION_` flags.
   */
  uint32_t flags;
  /**
   * A library can be expected to have it. Neither a `static` function has a symbol, nor one that is only ever
   * declared `inline`, if that is with `always_inline` or under Microsoft's rules.
   */
  uint32_t has_symbol;
} abl_function_info;

/**
 * A node of an LLVM type. Its children are numbered consecutively.
 */
typedef struct abl_llvm_node {
  uint64_t struct_size;
  /**
   * See the `ABL_LLVM_` constants.
   */
  uint64_t count;
  /**
   * An `ABL_LLVM_` constant.
   */
  uint32_t kind;
  uint32_t first_child;
  uint32_t child_count;
  /**
   * For `ABL_LLVM_RECORD`; otherwise `ABL_TYPE_NONE`.
   */
  abl_type record_type;
  /**
   * The node's type as IR writes it, quoted where it must be.
   */
  const char *spelling;
  /**
   * A named struct's name without `%` or quotes, as LLVM-C takes it, or NULL.
   */
  const char *name;
} abl_llvm_node;

/**
 * Where a place is.
 */
typedef struct abl_place_info {
  uint64_t struct_size;
  /**
   * From the object's start, with every run-time index at 0.
   */
  uint64_t offset_bits;
  uint64_t size_bits;
  /**
   * From the GEP's result to the unit. It is not 0 only inside storage that LLVM's type does not describe: a
   * union, a variant, a vector, or an aggregate that does not lie on bytes.
   */
  uint64_t gep_remainder_bytes;
  /**
   * `ABL_TYPE_NONE` for bits that are no member.
   */
  abl_type member_type;
  uint32_t gep_index_count;
  /**
   * The number of `[]` in the path.
   */
  uint32_t run_time_index_count;
  /**
   * 1 if it or something that holds it is `volatile`. Code then follows `abl_place_get_volatile_access`.
   */
  uint32_t is_volatile;
} abl_place_info;

/**
 * A member or a hole at a position.
 */
typedef struct abl_cover_item {
  uint64_t struct_size;
  /**
   * From the object's start.
   */
  uint64_t offset_bits;
  /**
   * The whole member's or the whole hole's.
   */
  uint64_t size_bits;
  /**
   * `ABL_TYPE_NONE` for a hole.
   */
  abl_type member_type;
  /**
   * An `ABL_COVER_` constant.
   */
  uint32_t kind;
  /**
   * The path to the member, or to the record that the hole is in.
   */
  const char *path;
  size_t path_length_bytes;
} abl_cover_item;

/**
 * Gives the address of the LLVM-C function of a name, such as "LLVMBuildLoad2", or NULL.
 */
typedef void *(*abl_symbol_lookup)(void *user_data, const char *name);

/**
 * An instruction or a label. Its items, for `abl_fragment_get_item`, are its operands, then its blocks, then its
 * indices.
 */
typedef struct abl_operation {
  uint64_t struct_size;
  /**
   * Of the pointer, the `alloca` or the destination.
   */
  uint64_t align_bytes;
  uint64_t source_align_bytes;
  uint64_t size_bytes;
  /**
   * An `ABL_OP_` constant.
   */
  uint32_t opcode;
  /**
   * The value that it defines, or `ABL_INDEX_NONE`.
   */
  abl_operand defined;
  uint32_t operand_count;
  uint32_t block_count;
  uint32_t index_count;
  uint32_t is_volatile;
  /**
   * A call's convention, by its number in LLVM.
   */
  uint32_t llvm_convention;
  /**
   * For a variadic call, how many arguments the function type names; otherwise `ABL_INDEX_NONE`.
   */
  uint32_t fixed_argument_count;
  /**
   * A call's attributes, for `abl_fragment_get_attribute`.
   */
  uint32_t attribute_count;
  /**
   * Always 0.
   */
  uint32_t reserved;
} abl_operation;

/**
 * Where a value comes from.
 */
typedef struct abl_operand_info {
  uint64_t struct_size;
  uint64_t low;
  uint64_t high;
  /**
   * An `ABL_OPERAND_` constant.
   */
  uint32_t kind;
  /**
   * A constant's parts, for `abl_fragment_get_part`. Each has a lower number than the constant.
   */
  uint32_t part_count;
  const void *data;
  size_t data_bytes;
} abl_operand_info;

/**
 * A placement as a whole.
 */
typedef struct abl_placement_info {
  uint64_t struct_size;
  /**
   * The bytes from the stack pointer on that the caller sets aside, with any that the ABI reserves for the callee.
   */
  uint64_t stack_size_bytes;
  uint64_t stack_align_bytes;
  /**
   * How many of those bytes the callee pops.
   */
  uint64_t callee_pops_bytes;
  /**
   * What a variadic call must put in `variadic_register`, such as the number of vector registers in `rax`.
   */
  uint64_t variadic_value;
  /**
   * The parameters, and a call's arguments for `...`.
   */
  uint32_t argument_count;
  uint32_t variadic_dwarf_register;
  uint32_t returned_address_dwarf_register;
  uint32_t reserved;
  /**
   * NULL if the call needs none.
   */
  const char *variadic_register;
  /**
   * Where the callee hands back the address of a result in memory, or NULL.
   */
  const char *returned_address_register;
} abl_placement_info;

/**
 * One result or argument of a placement.
 */
typedef struct abl_placement_value {
  uint64_t struct_size;
  uint64_t size_bytes;
  uint64_t align_bytes;
  /**
   * The type that travels. For an argument for `...` it is the promoted one, such as `double` for a `float`.
   */
  abl_type value_type;
  /**
   * Bytes that are in no location are padding. If some are in two, the caller fills both.
   */
  uint32_t location_count;
  /**
   * The rule that decided, in a few words.
   */
  const char *reason;
  size_t reason_length_bytes;
} abl_placement_value;

/**
 * Some bytes of a value, and the register or the place on the stack that has them.
 */
typedef struct abl_location {
  uint64_t struct_size;
  uint64_t offset_bytes;
  uint64_t size_bytes;
  /**
   * Without a register: where the first byte is, from the stack pointer as it is just before the call instruction.
   */
  uint64_t stack_offset_bytes;
  /**
   * Not 0 if the location holds the address of the bytes: the alignment that the caller gives them.
   */
  uint64_t address_align_bytes;
  /**
   * The size of the number that the bytes are widened to. On the stack it grows towards its most significant end.
   */
  uint64_t widened_size_bytes;
  /**
   * An `ABL_WIDENING_` constant.
   */
  uint32_t widening;
  uint32_t dwarf_register;
  /**
   * The bytes, read as an integer in the target's byte order, are shifted left so far in the register.
   */
  uint32_t shift_bits;
  /**
   * It is a general register, and not one for floats or vectors.
   */
  uint32_t is_general_register;
  /**
   * The register's name in the psABI, or NULL on the stack.
   */
  const char *register_name;
  size_t register_name_length_bytes;
} abl_location;

/**
 * What `abl_context_write_report` writes.
 */
typedef struct abl_report_options {
  uint64_t struct_size;
  /**
   * The size of the lines that are marked: a power of two, or 0 for 64.
   */
  uint64_t cache_line_bytes;
  /**
   * An `ABL_REPORT_` constant.
   */
  uint32_t format;
  /**
   * `ABL_SHOW_` constants.
   */
  uint32_t flags;
} abl_report_options;

/**
 * The bits that no member has, in a record and in its anonymous members and bases.
 */
typedef struct abl_waste {
  uint64_t struct_size;
  /**
   * How many gaps there are before the last member.
   */
  uint64_t hole_count;
  /**
   * Their sum.
   */
  uint64_t hole_bits;
  /**
   * What follows the last member.
   */
  uint64_t padding_bits;
} abl_waste;

/**
 * Which records to list.
 */
typedef struct abl_listing_options {
  uint64_t struct_size;
  /**
   * An `ABL_SORT_` constant.
   */
  uint32_t order;
  /**
   * `ABL_LISTING_` constants.
   */
  uint32_t flags;
  abl_type contained_type;
  abl_type pointee_type;
  /**
   * A shell's pattern for the name, such as `tcp_*`, or NULL.
   */
  const char *pattern;
  /**
   * Must be 0.
   */
  size_t reserved;
} abl_listing_options;

/**
 * A record whose fields stand where the caller says.
 */
typedef struct abl_explicit_record {
  uint64_t struct_size;
  /**
   * Tail padding included.
   */
  uint64_t size_bytes;
  /**
   * 0 infers the largest natural alignment that the offsets and the size allow.
   */
  uint64_t align_bytes;
  /**
   * An `ABL_ORDER_` constant.
   */
  uint32_t byte_order;
  /**
   * `ABL_RECORD_TRANSPARENT` and `ABL_RECORD_BY_ADDRESS`.
   */
  uint32_t flags;
} abl_explicit_record;

/**
 * A field of an `abl_explicit_record`.
 */
typedef struct abl_explicit_field {
  uint64_t struct_size;
  /**
   * From the record's start, in the allocation order of the record's byte order.
   */
  uint64_t offset_bits;
  /**
   * An integer may be narrower or wider than its type. An aggregate may be as short as its data.
   */
  uint64_t size_bits;
  abl_type field_type;
  /**
   * `ABL_FIELD_BIT_FIELD` marks an integer as one even if it has its type's size and starts on a byte.
   */
  uint32_t flags;
  /**
   * Fields of different variants may overlap. 0 is for a field that every variant has.
   */
  uint32_t variant;
  /**
   * Must be 0.
   */
  uint32_t reserved;
  /**
   * NULL for filler, or for a record whose fields are named as if they were this one's.
   */
  const char *name;
  /**
   * The length of `name`, or 0 if it is NUL-terminated.
   */
  size_t name_length_bytes;
} abl_explicit_field;

/**
 * A defined record.
 */
typedef struct abl_record_info {
  uint64_t struct_size;
  uint64_t size_bytes;
  uint64_t align_bytes;
  /**
   * `ABL_KIND_STRUCT` or `ABL_KIND_UNION`.
   */
  uint32_t kind;
  /**
   * The direct members.
   */
  uint32_t field_count;
  /**
   * The elements of the packed LLVM struct.
   */
  uint32_t element_count;
  /**
   * `ABL_ORDER_LITTLE` or `ABL_ORDER_BIG`.
   */
  uint32_t byte_order;
  /**
   * `ABL_RECORD_TRANSPARENT`, `ABL_RECORD_BY_ADDRESS`, `ABL_RECORD_ALIGN_INFERRED` and `ABL_RECORD_CLASS`.
   */
  uint32_t flags;
  /**
   * The line of its definition in C, or 0.
   */
  uint32_t line;
  /**
   * The virtual bases of a C++ class, direct or not.
   */
  uint32_t virtual_base_count;
  uint32_t reserved;
  /**
   * The file of its definition in C, or NULL.
   */
  const char *file_name;
  size_t file_name_length_bytes;
} abl_record_info;

/**
 * A direct member of a record.
 */
typedef struct abl_field_info {
  uint64_t struct_size;
  /**
   * From the record's start, in allocation order.
   */
  uint64_t offset_bits;
  /**
   * 0 for a flexible array.
   */
  uint64_t size_bits;
  /**
   * For a bit-field, the storage offset that LLVM's debug information takes besides the two above.
   */
  uint64_t storage_offset_bits;
  abl_type field_type;
  /**
   * `ABL_FIELD_` flags, except `ABL_FIELD_PACKED`.
   */
  uint32_t flags;
  /**
   * The element of the LLVM struct that starts where the access does. It is `ABL_INDEX_NONE` for a zero-width
   * bit-field, for a member of no size among overlapping ones, and for a part of a class that has no bytes of its own.
   */
  uint32_t llvm_index;
  uint32_t variant;
  /**
   * NULL for an unnamed bit-field or an anonymous member.
   */
  const char *name;
  size_t name_length_bytes;
} abl_field_info;

/**
 * An element of a record's packed LLVM struct.
 */
typedef struct abl_element_info {
  uint64_t struct_size;
  uint64_t offset_bytes;
  uint64_t size_bytes;
  /**
   * An `ABL_ELEMENT_` constant.
   */
  uint32_t kind;
  /**
   * How many fields have this element as their `llvm_index`.
   */
  uint32_t field_count;
} abl_element_info;

/**
 * A line of a table. Its texts are for people, so control characters in them are escaped.
 */
typedef struct abl_row {
  uint64_t struct_size;
  /**
   * From the outermost record's start.
   */
  uint64_t offset_bits;
  uint64_t size_bits;
  /**
   * An `ABL_ROW_` constant.
   */
  uint32_t kind;
  /**
   * How many groups it is in.
   */
  uint32_t depth;
  /**
   * A member's name or path, or words such as `(hole)` and `Shape (base)`.
   */
  const char *caption;
  size_t caption_length_bytes;
  /**
   * A member's type as C writes it, a group's keyword, or an empty string.
   */
  const char *type_name;
  size_t type_name_length_bytes;
} abl_row;

/**
 * A constant of an enum.
 */
typedef struct abl_enumerator {
  uint64_t struct_size;
  /**
   * The value, in two's complement over 128 bits.
   */
  uint64_t value_low;
  uint64_t value_high;
  const char *name;
  /**
   * The length of `name`. As an input it may be 0, if `name` is NUL-terminated.
   */
  size_t name_length_bytes;
} abl_enumerator;

/**
 * What a type is under its typedefs and qualifiers.
 */
typedef struct abl_type_info {
  uint64_t struct_size;
  /**
   * 0 if the type is not complete.
   */
  uint64_t size_bytes;
  /**
   * 0 if the type is not complete.
   */
  uint64_t align_bytes;
  /**
   * The number of elements, lanes, fields, enumerators or parameters.
   */
  uint64_t count;
  /**
   * An integer's value bits, or 0.
   */
  uint64_t width_bits;
  /**
   * The distance between an array's elements, or 0.
   */
  uint64_t stride_bits;
  /**
   * An `ABL_KIND_` constant.
   */
  uint32_t kind;
  /**
   * `ABL_TRAIT_` flags.
   */
  uint32_t traits;
  /**
   * The type without its typedefs and qualifiers.
   */
  abl_type canonical_type;
  /**
   * The pointee, part, lane, value, element, underlying integer or result, or `ABL_TYPE_NONE`.
   */
  abl_type inner_type;
  /**
   * What this typedef or qualified type is one of, or `ABL_TYPE_NONE`.
   */
  abl_type aliased_type;
  /**
   * A function's `ABL_CONVENTION_` constant.
   */
  uint32_t convention;
} abl_type_info;

/**
 * A `va_arg` plan as a whole, and its place on the stack.
 *
 * Let `p` be the list's pointer to the stack, rounded up. Each stack part is read from `p + source_offset_bytes`, and
 * the pointer becomes `p + stack_size_bytes`.
 */
typedef struct abl_va_arg_info {
  uint64_t struct_size;
  uint64_t list_size_bytes;
  uint64_t list_align_bytes;
  /**
   * What is fetched is the object, its promoted value, or a pointer.
   */
  uint64_t fetched_size_bytes;
  /**
   * Where the pointer is in the list.
   */
  uint64_t stack_pointer_offset_bytes;
  /**
   * What to round it up to, or 0.
   */
  uint64_t stack_round_bytes;
  /**
   * The alignment that `p` is known to have.
   */
  uint64_t stack_align_bytes;
  uint64_t stack_size_bytes;
  /**
   * What is fetched is a pointer to the object.
   */
  uint32_t is_indirect;
  /**
   * An `ABL_CONVERSION_` constant. Any but `ABL_CONVERSION_BYTES` means that an `int` or a `double` is fetched.
   */
  uint32_t promotion;
  uint32_t register_class_count;
  /**
   * 0 for a value that is not passed at all, which leaves the list as it is.
   */
  uint32_t stack_part_count;
} abl_va_arg_info;

/**
 * What a variadic value needs of one class of saved registers.
 *
 * Let `n` be the counter, a signed integer, rounded up to a multiple of `round_to`. There is room if `n <= last_room`.
 * If every class has room, each part is read from `area + n * scale + source_offset_bytes`, and the counter
 * becomes `n + step`. If not, it becomes `exhausted` if `sets_exhausted` is 1.
 */
typedef struct abl_va_arg_registers {
  uint64_t struct_size;
  /**
   * Where the counter is in the list.
   */
  uint64_t counter_offset_bytes;
  uint64_t counter_size_bytes;
  /**
   * Where the pointer `area` is in the list.
   */
  uint64_t area_offset_bytes;
  int64_t round_to;
  int64_t last_room;
  int64_t step;
  int64_t scale;
  int64_t exhausted;
  uint32_t sets_exhausted;
  /**
   * They are floating-point or vector registers.
   */
  uint32_t is_float;
  uint32_t register_count;
  uint32_t part_count;
  /**
   * As on Hexagon, the counter is the address of the next register, and the area's pointer is where the registers end.
   * There is room if `n <= area + last_room`, and then the parts are at `n`. If not, the counter becomes `n`.
   */
  uint64_t is_address;
} abl_va_arg_registers;

/**
 * Bytes of a variadic value in a register save area or on the stack.
 */
typedef struct abl_va_arg_part {
  uint64_t struct_size;
  /**
   * Where they are, from the place that the counter or the pointer selects.
   */
  uint64_t source_offset_bytes;
  /**
   * Where they go in what is fetched.
   */
  uint64_t offset_bytes;
  uint64_t size_bytes;
} abl_va_arg_part;

/**
 * A declared variable.
 */
typedef struct abl_variable_info {
  uint64_t struct_size;
  /**
   * It may be incomplete.
   */
  abl_type value_type;
  /**
   * `ABL_VARIABLE_` flags.
   */
  uint32_t flags;
  /**
   * It is `static`, `constexpr` or `register`, so it has no symbol.
   */
  uint32_t is_static;
  /**
   * It is `const`, or an array of `const` elements.
   */
  uint32_t is_const;
  const char *name;
  /**
   * The symbol that an `asm` label gave it, or NULL.
   */
  const char *asm_label;
} abl_variable_info;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Reads a scalar of at most 128 bits from a buffer that holds the object. A signed one is extended, and a float gives
 * its encoding. `high` may be NULL: a value that does not fit in an `int64_t` or a `uint64_t`, by its sign, is then
 * `ABL_STATUS_OUT_OF_RANGE`.
 */
abl_status abl_access_read_integer(const struct abl_access *plan,
                                   const void *buffer,
                                   size_t buffer_bytes,
                                   uint64_t *low,
                                   uint64_t *high,
                                   struct abl_error **error);

/**
 * Writes a scalar of at most 128 bits, and changes no other bit. A value that does not fit is an error, so for a
 * negative one `high` is all ones.
 */
abl_status abl_access_write_integer(const struct abl_access *plan,
                                    void *buffer,
                                    size_t buffer_bytes,
                                    uint64_t low,
                                    uint64_t high,
                                    struct abl_error **error);

/**
 * Reads a floating-point field of any format, as the bits of the nearest IEEE binary64.
 */
abl_status abl_access_read_float(const struct abl_access *plan,
                                 const void *buffer,
                                 size_t buffer_bytes,
                                 uint64_t *binary64,
                                 struct abl_error **error);

/**
 * Writes a floating-point field of any format from the bits of an IEEE binary64, rounding to nearest.
 */
abl_status abl_access_write_float(const struct abl_access *plan,
                                  void *buffer,
                                  size_t buffer_bytes,
                                  uint64_t binary64,
                                  struct abl_error **error);

/**
 * Copies any field into `data`, which has just the bytes for `width_bits` and does not overlap the buffer. A scalar
 * comes as an integer in the plan's byte order, not extended; an aggregate as it would lie at the start of a byte.
 */
abl_status abl_access_read_bytes(const struct abl_access *plan,
                                 const void *buffer,
                                 size_t buffer_bytes,
                                 void *data,
                                 size_t data_bytes,
                                 struct abl_error **error);

/**
 * The reverse of `abl_access_read_bytes`. It changes no other bit.
 */
abl_status abl_access_write_bytes(const struct abl_access *plan,
                                  void *buffer,
                                  size_t buffer_bytes,
                                  const void *data,
                                  size_t data_bytes,
                                  struct abl_error **error);

/**
 * Makes a builder. It keeps all four pointers, so their objects must outlive its use. The context may gain types
 * meanwhile. If `llvm_builder` is NULL, it makes only types and declarations.
 */
abl_status abl_builder_new(const struct abl_llvm *llvm,
                           const struct abl_context *context,
                           void *llvm_context,
                           void *llvm_builder,
                           struct abl_builder **builder,
                           struct abl_error **error);

/**
 * Frees a builder. What it built stays.
 */
void abl_builder_free(struct abl_builder *builder);

/**
 * The LLVM type of a C type's SSA values. For all but `_Bool`, `_BitInt` and `_Atomic`, it is also what
 * `abl_llvm_get_type` gives.
 */
abl_status abl_builder_get_type(const struct abl_builder *builder,
                                abl_type type_id,
                                abl_type_ref *llvm_type,
                                struct abl_error **error);

/**
 * Makes the `DIType` of any type, with those of all that it mentions, through an `LLVMDIBuilderRef` that has a compile
 * unit and is finalized later. `void` gives NULL, and a function type a `DISubroutineType`. No node is made twice.
 */
abl_status abl_builder_get_debug_type(struct abl_builder *builder,
                                      void *llvm_debug_builder,
                                      abl_type type_id,
                                      abl_metadata_ref *debug_type,
                                      struct abl_error **error);

/**
 * The `!tbaa` that `ABL_ACCESS_TBAA` gives an access of the field at `path`, for a load or a store of the caller's own.
 * The empty path is the whole object. It is NULL for an access that may alias anything.
 */
abl_status abl_builder_get_tbaa_tag(struct abl_builder *builder,
                                    abl_type root_type,
                                    const char *path,
                                    abl_metadata_ref *tbaa_tag,
                                    struct abl_error **error);

/**
 * As `abl_llvm_declare_function`.
 */
abl_status abl_builder_declare(const struct abl_builder *builder,
                               void *llvm_module,
                               const char *symbol,
                               abl_type function_type,
                               abl_value_ref *llvm_function,
                               struct abl_error **error);

/**
 * Makes an `alloca` for an object of a type in the entry block, with the type's alignment.
 */
abl_status abl_builder_allocate(struct abl_builder *builder,
                                abl_type type_id,
                                abl_value_ref *address,
                                struct abl_error **error);

/**
 * An instruction that the builder's last job built, or NULL past the last. They are its `call` or `invoke`, or each
 * load, store and `memcpy` that touches the object at `base`, in order. A store to a bit-field has a load before it.
 */
abl_value_ref abl_builder_get_instruction(const struct abl_builder *builder, uint32_t index);

/**
 * Calls `callee`, a function or a pointer to one, with the named arguments and then those for `...`. Each is an SSA
 * value. A record or a complex value may instead be the address of an object, which the call leaves as it is.
 *
 * `returned` may be NULL. It gets the result as an SSA value, or the destination if there is one, or NULL for `void`.
 */
abl_status abl_builder_call(struct abl_builder *builder,
                            abl_type function_type,
                            abl_value_ref callee,
                            const abl_value_ref *argument_values,
                            size_t argument_count,
                            const struct abl_call_options *options,
                            abl_value_ref *returned,
                            struct abl_error **error);

/**
 * Adds an `LLVMAttributeRef` to the call that was the builder's last job. `position` is `ABL_CALL_POSITION_FUNCTION`, 0 for
 * the result, or the number of a C argument from 1. A value that does not cross the call as itself is refused with
 * `ABL_STATUS_UNSUPPORTED`, since what `noundef` or `nonnull` says of it is not true of its pieces.
 */
abl_status abl_builder_add_attribute(struct abl_builder *builder,
                                     uint32_t position,
                                     void *llvm_attribute,
                                     struct abl_error **error);

/**
 * Begins the body of the function that the LLVM builder is in, which was declared with `function_type`.
 * `parameter_values` gets an SSA value for each named parameter. `flags` are `ABL_PROLOGUE_` constants.
 */
abl_status abl_builder_prologue(struct abl_builder *builder,
                                abl_type function_type,
                                uint32_t flags,
                                abl_value_ref *parameter_values,
                                size_t parameter_count,
                                struct abl_error **error);

/**
 * Gives an object in which to build a result that is a record or a complex value, for `abl_builder_return`. It is the
 * caller's own memory where the convention has that, so that nothing is copied.
 */
abl_status abl_builder_allocate_result(struct abl_builder *builder,
                                       abl_type function_type,
                                       abl_value_ref *address,
                                       struct abl_error **error);

/**
 * Returns from the function that the LLVM builder is in. This ends the block. `returned` is an SSA value, or NULL for
 * `void`. A record or a complex value may instead be the address of an object that has its type's alignment.
 */
abl_status abl_builder_return(struct abl_builder *builder,
                              abl_type function_type,
                              abl_value_ref returned,
                              struct abl_error **error);

/**
 * C's `va_arg` on the `va_list` object at `list`, in a function whose `ABL_CONVENTION_` is `convention`. `type_id` is the
 * argument's type before C's promotions, and `fetched` gets an SSA value. The LLVM builder must be at the end of its
 * block, and may be left in a new one.
 */
abl_status abl_builder_va_arg(struct abl_builder *builder,
                              abl_type type_id,
                              uint32_t convention,
                              abl_value_ref list,
                              abl_value_ref *fetched,
                              struct abl_error **error);

/**
 * C's `va_start` on the object at `list`, which `abl_builder_allocate` made for `va_list`, in a variadic function.
 */
abl_status abl_builder_va_start(struct abl_builder *builder, abl_value_ref list, struct abl_error **error);

/**
 * C's `va_end` on the `va_list` object at `list`.
 */
abl_status abl_builder_va_end(struct abl_builder *builder, abl_value_ref list, struct abl_error **error);

/**
 * The argument that passes the object at `address` to a parameter that was declared with the object's type. It is the
 * object's value, or the address of an array. So it passes a `va_list`, which is an array on some targets.
 */
abl_status abl_builder_to_argument(struct abl_builder *builder,
                                   abl_type type_id,
                                   abl_value_ref address,
                                   abl_value_ref *argument,
                                   struct abl_error **error);

/**
 * The reverse of `abl_builder_to_argument`: the address of an object for a parameter that was declared with this type,
 * given what `abl_builder_prologue` gave for it. A value is stored in a new `alloca`. An array is the caller's own.
 */
abl_status abl_builder_to_object(struct abl_builder *builder,
                                 abl_type type_id,
                                 abl_value_ref parameter,
                                 abl_value_ref *address,
                                 struct abl_error **error);

/**
 * A constant of a type with these values, in order, and zero everywhere else, as `abl_emit_constant` makes it. An
 * initializer's `symbol` is an index into `symbol_values`, which are globals and functions.
 */
abl_status abl_builder_constant(const struct abl_builder *builder,
                                abl_type type_id,
                                const struct abl_initializer *initializers,
                                size_t count,
                                const abl_value_ref *symbol_values,
                                size_t symbol_count,
                                abl_value_ref *made,
                                struct abl_error **error);

/**
 * Defines a global variable, with `abl_builder_constant`'s value and `abl_type_get_variable_align`'s alignment. It is
 * `constant` if its type is `const`. If the module declares it already, with the same LLVM type, that one becomes the
 * definition, so a variable can hold its own address.
 */
abl_status abl_builder_define_variable(const struct abl_builder *builder,
                                       void *llvm_module,
                                       const char *variable_symbol,
                                       abl_type type_id,
                                       const struct abl_initializer *initializers,
                                       size_t count,
                                       const abl_value_ref *symbol_values,
                                       size_t symbol_count,
                                       abl_value_ref *llvm_variable,
                                       struct abl_error **error);

/**
 * Loads the field at `path` from the object of `root_type` at `base`, as `abl_emit_load` does. The empty path loads the
 * whole object as a value.
 */
abl_status abl_builder_load(struct abl_builder *builder,
                            abl_type root_type,
                            const char *path,
                            abl_value_ref base,
                            const struct abl_access_options *options,
                            abl_value_ref *loaded,
                            struct abl_error **error);

/**
 * Stores what `abl_builder_load` would give, and changes no other bit. An integer that does not fit is truncated.
 */
abl_status abl_builder_store(struct abl_builder *builder,
                             abl_type root_type,
                             const char *path,
                             abl_value_ref base,
                             const struct abl_access_options *options,
                             abl_value_ref stored,
                             struct abl_error **error);

/**
 * The address of a field. `align_bytes` gets the alignment that is known for it, and may be NULL. Bits that do not lie
 * on bytes have no address.
 */
abl_status abl_builder_address(struct abl_builder *builder,
                               abl_type root_type,
                               const char *path,
                               abl_value_ref base,
                               const struct abl_access_options *options,
                               abl_value_ref *address,
                               uint64_t *align_bytes,
                               struct abl_error **error);

/**
 * As `abl_emit_virtual_base`, for an object that has the alignment of its class as a base. `align_bytes` may be NULL.
 */
abl_status abl_builder_virtual_base(struct abl_builder *builder,
                                    abl_type class_type,
                                    abl_type base_class,
                                    abl_value_ref derived,
                                    abl_value_ref *address,
                                    uint64_t *align_bytes,
                                    struct abl_error **error);

/**
 * Copies the object at `source`, whose alignment is `source_align_bytes` or for 0 its type's, to a field that is an
 * aggregate. The empty path copies to the whole object.
 */
abl_status abl_builder_copy(struct abl_builder *builder,
                            abl_type root_type,
                            const char *path,
                            abl_value_ref base,
                            const struct abl_access_options *options,
                            abl_value_ref source,
                            uint64_t source_align_bytes,
                            struct abl_error **error);

/**
 * As `abl_builder_load`, from a record that is the SSA value `whole`.
 */
abl_status abl_builder_extract(struct abl_builder *builder,
                               abl_type root_type,
                               const char *path,
                               abl_value_ref whole,
                               const struct abl_access_options *options,
                               abl_value_ref *extracted,
                               struct abl_error **error);

/**
 * As `abl_builder_store`, into a copy of the record that is the SSA value `whole`. `changed` gets that copy.
 */
abl_status abl_builder_insert(struct abl_builder *builder,
                              abl_type root_type,
                              const char *path,
                              abl_value_ref whole,
                              const struct abl_access_options *options,
                              abl_value_ref stored,
                              abl_value_ref *changed,
                              struct abl_error **error);

/**
 * Plans a function type. For one call of a variadic function, `extra_types` are those of the arguments for `...`,
 * which the plan promotes as C does.
 */
abl_status abl_call_plan_new(const struct abl_context *context,
                             abl_type function_type,
                             const abl_type *extra_types,
                             size_t extra_count,
                             struct abl_call_plan **plan,
                             struct abl_error **error);

/**
 * Frees a call plan.
 */
void abl_call_plan_free(struct abl_call_plan *plan);

/**
 * Describes the plan as a whole.
 */
abl_status abl_call_plan_get_info(const struct abl_call_plan *plan,
                                  struct abl_call_info *info,
                                  struct abl_error **error);

/**
 * Describes how the result or an argument travels.
 */
abl_status abl_call_plan_get_value(const struct abl_call_plan *plan,
                                   uint32_t position,
                                   struct abl_call_value *info,
                                   struct abl_error **error);

/**
 * Describes a piece of the result or of an argument. `llvm_type` may be NULL.
 */
abl_status abl_call_plan_get_piece(const struct abl_call_plan *plan,
                                   uint32_t position,
                                   uint32_t index,
                                   struct abl_call_piece *info,
                                   struct abl_llvm_type **llvm_type,
                                   struct abl_error **error);

/**
 * The type of the IR result, or of an IR argument.
 */
abl_status abl_call_plan_get_llvm_type(const struct abl_call_plan *plan,
                                       uint32_t llvm_position,
                                       struct abl_llvm_type **llvm_type,
                                       struct abl_error **error);

/**
 * An attribute that the function and each call must both have, with its name in LLVM. `llvm_type` may be NULL, and is
 * written only if the attribute has a type.
 */
abl_status abl_call_plan_get_attribute(const struct abl_call_plan *plan,
                                       uint32_t index,
                                       struct abl_call_attribute *attribute,
                                       struct abl_text **name,
                                       struct abl_llvm_type **llvm_type,
                                       struct abl_error **error);

/**
 * The line of IR that declares a function of this plan, such as `declare i16 @swap(i16)`. One without a prototype is
 * declared with `(...)`, as clang declares it, though each call has the signature of its own plan. If the
 * context had a function with that symbol when the plan was made, the line has its attributes, such as `noreturn`.
 */
abl_status abl_call_plan_get_declaration(const struct abl_call_plan *plan,
                                         const char *symbol,
                                         struct abl_text **declaration,
                                         struct abl_error **error);

/**
 * What stands between `define` and `{` for a function of this plan, with the attributes that the target needs. Its IR
 * arguments are `%a0`, `%a1` and so on.
 */
abl_status abl_call_plan_get_definition_head(const struct abl_call_plan *plan,
                                             const char *symbol,
                                             struct abl_text **head,
                                             struct abl_error **error);

/**
 * A declared function's name in LLVM, as clang spells it: `f`, or a byte 1 and `_f@4` for `stdcall` on Windows.
 */
abl_status abl_function_get_symbol(const struct abl_context *context,
                                   const char *name,
                                   struct abl_text **symbol,
                                   struct abl_error **error);

/**
 * Lays a declared struct or union out as a C++ class, by the Itanium ABI's rules or by Microsoft's. `spec` may be NULL.
 */
abl_status abl_class_define(struct abl_context *context,
                            abl_type record_type,
                            const struct abl_class_spec *spec,
                            const struct abl_field_spec *fields,
                            size_t count,
                            struct abl_error **error);

/**
 * As `abl_record_make`, for a C++ class.
 */
abl_status abl_class_make(struct abl_context *context,
                          uint32_t kind,
                          const char *tag,
                          const struct abl_class_spec *spec,
                          const struct abl_field_spec *fields,
                          size_t count,
                          abl_type *made,
                          struct abl_error **error);

/**
 * Describes a C++ class, given it or its `base_type`. The `abl_record_get_` functions give its parts.
 */
abl_status abl_class_get_info(const struct abl_context *context,
                              abl_type class_type,
                              struct abl_class_info *info,
                              struct abl_error **error);

/**
 * A direct base, in the order of declaration.
 */
abl_status abl_class_get_base(const struct abl_context *context,
                              abl_type class_type,
                              uint32_t index,
                              struct abl_base_info *info,
                              struct abl_error **error);

/**
 * A virtual base, direct or not, in the order of allocation.
 */
abl_status abl_class_get_virtual_base(const struct abl_context *context,
                                      abl_type class_type,
                                      uint32_t index,
                                      struct abl_base_info *info,
                                      struct abl_error **error);

/**
 * A virtual function that a class itself declares.
 */
abl_status abl_class_get_virtual_function(const struct abl_context *context,
                                          abl_type class_type,
                                          uint32_t index,
                                          struct abl_virtual_function *info,
                                          struct abl_error **error);

/**
 * A reference. `traits` is `ABL_TRAIT_LVALUE_REFERENCE` or `ABL_TRAIT_RVALUE_REFERENCE`.
 */
abl_status abl_type_make_reference(struct abl_context *context,
                                   abl_type referent,
                                   uint32_t traits,
                                   abl_type *made,
                                   struct abl_error **error);

/**
 * A pointer to a member, whose type may be a function type. `inheritance` is an `ABL_INHERITANCE_` constant, and changes
 * the size only under Microsoft's rules.
 */
abl_status abl_type_make_member_pointer(struct abl_context *context,
                                        abl_type class_type,
                                        abl_type member_type,
                                        uint32_t inheritance,
                                        abl_type *made,
                                        struct abl_error **error);

/**
 * Describes a pointer to a member.
 */
abl_status abl_type_get_member_pointer(const struct abl_context *context,
                                       abl_type type_id,
                                       struct abl_member_pointer_info *info,
                                       struct abl_error **error);

/**
 * The type of a method of a class, which may be incomplete. It is `function_type` with `this` as a first parameter, and
 * on 32-bit x86 Windows with `thiscall` in place of `ABL_CONVENTION_C`. For a method that is declared `__cdecl` there,
 * give this type's parameters to `abl_type_make_function`.
 */
abl_status abl_type_make_method(struct abl_context *context,
                                abl_type class_type,
                                abl_type function_type,
                                abl_type *made,
                                struct abl_error **error);

/**
 * The value of an object-like macro, an enumerator, or a `const` object that has an initialiser. It is worked out when
 * it is first asked for, and may add types to the context.
 */
abl_status abl_constant_find(struct abl_context *context,
                             const char *name,
                             struct abl_constant **constant_value,
                             struct abl_error **error);

/**
 * The value of a constant expression, which may use the macros and the declarations so far.
 */
abl_status abl_constant_evaluate(struct abl_context *context,
                                 const char *expression,
                                 struct abl_constant **constant_value,
                                 struct abl_error **error);

/**
 * Frees a constant.
 */
void abl_constant_free(struct abl_constant *constant_value);

/**
 * Describes a constant.
 */
abl_status abl_constant_get_info(const struct abl_constant *constant_value,
                                 struct abl_constant_info *info,
                                 struct abl_error **error);

/**
 * Describes an address in a constant. They are numbered in the order of their offsets.
 */
abl_status abl_constant_get_relocation(const struct abl_constant *constant_value,
                                       uint32_t index,
                                       struct abl_relocation_info *info,
                                       struct abl_error **error);

/**
 * The string or the compound literal that such an address points into.
 */
abl_status abl_constant_get_literal(const struct abl_constant *constant_value,
                                    uint32_t index,
                                    struct abl_constant **literal,
                                    struct abl_error **error);

/**
 * The value of one of the context's constants in the form of an initialiser, such as `{.x = 1.5, .name = "a"}`.
 */
abl_status abl_constant_write(const struct abl_context *context,
                              const struct abl_constant *constant_value,
                              struct abl_text **initializer,
                              struct abl_error **error);

/**
 * The macro of this name.
 */
abl_status abl_macro_find(struct abl_context *context,
                          const char *name,
                          struct abl_macro **definition,
                          struct abl_error **error);

/**
 * Frees a macro.
 */
void abl_macro_free(struct abl_macro *definition);

/**
 * Describes a macro.
 */
abl_status abl_macro_get_info(const struct abl_macro *definition,
                              struct abl_macro_info *info,
                              struct abl_error **error);

/**
 * The library's version, such as "0.2.0".
 */
const char *abl_library_get_version(void);

/**
 * The number of triples that `abl_target_get_triple` lists.
 */
uint32_t abl_target_get_count(void);

/**
 * A supported triple.
 */
abl_status abl_target_get_triple(uint32_t index, struct abl_text **triple, struct abl_error **error);

/**
 * Makes a context. A NULL `triple` is the host, and NULL `options` are the defaults.
 */
abl_status abl_context_new(const char *triple,
                           const struct abl_target_options *options,
                           struct abl_context **context,
                           struct abl_error **error);

/**
 * Frees a context, and with it its types and their names.
 */
void abl_context_free(struct abl_context *context);

/**
 * Describes the context's target.
 */
abl_status abl_context_get_target(const struct abl_context *context,
                                  struct abl_target_info *info,
                                  struct abl_error **error);

/**
 * The `ABL_COMPILER_` constant of the compiler whose rules lay a type out, or place a function type's values. It is the
 * target's, unless that is the platform's GCC and lacks a type that is held or passed: then it is clang.
 */
abl_status abl_type_get_compiler(const struct abl_context *context,
                                 abl_type of_type,
                                 uint32_t *compiler,
                                 struct abl_error **error);

/**
 * The number of warnings so far: what the input said that was ignored, as the compiler ignores it.
 */
abl_status abl_context_get_warning_count(const struct abl_context *context, uint32_t *count, struct abl_error **error);

/**
 * A copy of a warning.
 */
abl_status abl_context_get_warning(const struct abl_context *context,
                                   uint32_t index,
                                   struct abl_error **warning,
                                   struct abl_error **error);

/**
 * The number of defined records, unnamed ones included.
 */
abl_status abl_context_get_record_count(const struct abl_context *context, uint32_t *count, struct abl_error **error);

/**
 * A defined record. Each comes after those that it holds, and one without a tag comes as its typedef.
 */
abl_status abl_context_get_record(const struct abl_context *context,
                                  uint32_t index,
                                  abl_type *record_type,
                                  struct abl_error **error);

/**
 * Opens an ELF, Mach-O, COFF or WebAssembly file, and any separate files with its debug information. `options` may be
 * NULL. Once the file has been changed in place, each look-up fails with `ABL_STATUS_IO`. One of more than 16 MiB is
 * mapped into memory, and must not be truncated while a look-up runs.
 *
 * A stripped file gives `ABL_STATUS_NO_DEBUG_INFO`, a damaged one `ABL_STATUS_SYNTAX`, and another format
 * `ABL_STATUS_UNSUPPORTED`.
 */
abl_status abl_debug_new(const char *path,
                         const struct abl_debug_options *options,
                         struct abl_debug **debug,
                         struct abl_error **error);

/**
 * The binary's triple, for `abl_context_new`. NULL gives an empty string.
 */
const char *abl_debug_get_triple(const struct abl_debug *debug);

/**
 * The options that go with that triple: the compiler that built the binary, and its float ABI.
 */
abl_status abl_debug_get_target_options(const struct abl_debug *debug,
                                        struct abl_target_options *options,
                                        struct abl_error **error);

/**
 * The triple of a binary that need not have debug information.
 */
abl_status abl_debug_read_triple(const char *path, struct abl_text **triple, struct abl_error **error);

/**
 * Imports a record, an enum or a typedef with all that it holds. What it only points to is declared.
 *
 * The name is `struct point`, `ns::Vector<int>` or a typedef's; namespaces may be left out. One with several layouts
 * gives `ABL_STATUS_AMBIGUOUS`, and `struct point#2` picks one. The context keeps nothing of the handle.
 */
abl_status abl_debug_import_type(const struct abl_debug *debug,
                                 struct abl_context *context,
                                 const char *name,
                                 abl_type *found,
                                 struct abl_error **error);

/**
 * Imports every record. One that has no fixed layout is left out, with a warning on the context.
 */
abl_status abl_debug_import_records(const struct abl_debug *debug,
                                    struct abl_context *context,
                                    struct abl_error **error);

/**
 * Frees debug information.
 */
void abl_debug_free(struct abl_debug *debug);

/**
 * Lists each layout that the types with a name have. Copies of one layout in many units count once.
 */
abl_status abl_namesakes_new(const struct abl_debug *debug,
                             const char *name,
                             struct abl_namesakes **namesakes,
                             struct abl_error **error);

/**
 * The number of layouts. NULL gives 0.
 */
uint32_t abl_namesakes_get_count(const struct abl_namesakes *namesakes);

/**
 * Describes one layout.
 */
abl_status abl_namesakes_get_item(const struct abl_namesakes *namesakes,
                                  uint32_t index,
                                  struct abl_namesake *item,
                                  struct abl_error **error);

/**
 * Frees a list.
 */
void abl_namesakes_free(struct abl_namesakes *namesakes);

/**
 * Lists every typedef, enum, record, function, variable, constant and macro, which evaluates every constant.
 * docs/headers.md says what is left out.
 */
abl_status abl_declarations_new(struct abl_context *context,
                                struct abl_declarations **declarations,
                                struct abl_error **error);

/**
 * Frees the list.
 */
void abl_declarations_free(struct abl_declarations *declarations);

/**
 * The number of declarations. NULL has none.
 */
uint32_t abl_declarations_get_count(const struct abl_declarations *declarations);

/**
 * Describes one declaration.
 */
abl_status abl_declarations_get_item(const struct abl_declarations *declarations,
                                     uint32_t index,
                                     struct abl_declaration_info *info,
                                     struct abl_error **error);

/**
 * A C file that includes `headers`, and for each named function `f` without a symbol, such as a `static inline` one,
 * defines an external `f__extern` that calls it. A header is a path, or a name in angle brackets. With no function's
 * name, it has all that can be wrapped.
 */
abl_status abl_context_write_wrappers(const struct abl_context *context,
                                      const char *const *headers,
                                      size_t header_count,
                                      const char *const *function_names,
                                      size_t function_count,
                                      struct abl_text **source,
                                      struct abl_error **error);

/**
 * Gives the same functions the symbols of their wrappers, so that they can be declared and called like any other.
 */
abl_status abl_context_use_wrappers(struct abl_context *context,
                                    const char *const *function_names,
                                    size_t function_count,
                                    struct abl_error **error);

/**
 * Adds the C declarations in `source`. Earlier declarations stay in scope. `file_name`, for errors, may be NULL.
 * Here as for every whole text, `source` needs no NUL, and a `length_bytes` of 0 is an empty text. It is UTF-8, or
 * UTF-16 with a byte-order mark unless the library is the minimal one.
 *
 * No preprocessor runs: `#pragma` and line markers are understood, and other directives are errors. Names such as
 * `uint32_t`, `size_t` and `bool` need no declaration.
 */
abl_status abl_context_parse_c(struct abl_context *context,
                               const char *source,
                               size_t length_bytes,
                               const char *file_name,
                               struct abl_error **error);

/**
 * As `abl_context_parse_c`, after running a preprocessor for the target if the text needs one. `#include "..."`
 * looks beside `file_name`. `options` may be NULL.
 */
abl_status abl_context_preprocess_and_parse_c(struct abl_context *context,
                                              const char *source,
                                              size_t length_bytes,
                                              const char *file_name,
                                              const struct abl_preprocessor_options *options,
                                              struct abl_error **error);

/**
 * The triple that C text names in a comment at its top, as `// target: TRIPLE`. It is NULL if the text names none.
 */
abl_status abl_target_read_c(const char *source,
                             size_t length_bytes,
                             const char *file_name,
                             struct abl_text **triple,
                             struct abl_error **error);

/**
 * The head of an LLVM module: the triple, the data layout, the module flags, and every record's type.
 */
abl_status abl_context_write_llvm(const struct abl_context *context, struct abl_text **ir, struct abl_error **error);

/**
 * Loads a place in the object at `base`, with its shifts, sign extension and byte swap. `indices` has an integer of
 * a pointer's width for each `[]` in the path.
 *
 * The value has the place's LLVM type, except that `_Bool` is `i1`, and `_BitInt(N)` and N bits that are no member
 * are `iN`. An aggregate is loaded scalar by scalar, and its padding is zero. An `_Atomic` scalar is `seq_cst`.
 */
abl_status abl_emit_load(const struct abl_context *context,
                         struct abl_fragment *fragment,
                         const struct abl_place *place,
                         const struct abl_address *base,
                         const abl_operand *indices,
                         size_t index_count,
                         abl_operand *loaded,
                         struct abl_error **error);

/**
 * Stores what `abl_emit_load` would give, and changes no other bit. An integer that does not fit is truncated.
 */
abl_status abl_emit_store(const struct abl_context *context,
                          struct abl_fragment *fragment,
                          const struct abl_place *place,
                          const struct abl_address *base,
                          const abl_operand *indices,
                          size_t index_count,
                          abl_operand stored,
                          struct abl_error **error);

/**
 * Finds a virtual base at run time, in an object of `class_type` that may itself be a base of another. `address` gets
 * that of an object of the base's `base_type`. `derived` must not be null.
 */
abl_status abl_emit_virtual_base(const struct abl_context *context,
                                 struct abl_fragment *fragment,
                                 abl_type class_type,
                                 abl_type base_class,
                                 const struct abl_address *derived,
                                 struct abl_address *address,
                                 struct abl_error **error);

/**
 * The address of a place, with the alignment that is known for it. Bits that do not lie on bytes have none.
 */
abl_status abl_emit_address(const struct abl_context *context,
                            struct abl_fragment *fragment,
                            const struct abl_place *place,
                            const struct abl_address *base,
                            const abl_operand *indices,
                            size_t index_count,
                            struct abl_address *address,
                            struct abl_error **error);

/**
 * Copies an aggregate from a place, which need not lie on bytes, to an object of its type. The empty path copies the
 * whole object. Up to 64 bytes that is done by scalars and leaves the padding alone; above, by `memcpy`.
 */
abl_status abl_emit_copy_from(const struct abl_context *context,
                              struct abl_fragment *fragment,
                              const struct abl_place *place,
                              const struct abl_address *base,
                              const abl_operand *indices,
                              size_t index_count,
                              const struct abl_address *destination,
                              struct abl_error **error);

/**
 * The reverse of `abl_emit_copy_from`.
 */
abl_status abl_emit_copy_to(const struct abl_context *context,
                            struct abl_fragment *fragment,
                            const struct abl_place *place,
                            const struct abl_address *base,
                            const abl_operand *indices,
                            size_t index_count,
                            const struct abl_address *source,
                            struct abl_error **error);

/**
 * A constant of a type with these values, in order, and zero everywhere else.
 *
 * Its LLVM type is the type's own wherever that can express it. It is a literal packed struct of the same bytes if a
 * flexible array has elements, an address lies inside a union's bytes, or an array has over 65,536 elements. So give
 * the global the constant's type, and `abl_type_get_variable_align`'s alignment.
 */
abl_status abl_emit_constant(const struct abl_context *context,
                             struct abl_fragment *fragment,
                             abl_type type_id,
                             const struct abl_initializer *initializers,
                             size_t count,
                             abl_operand *made,
                             struct abl_error **error);

/**
 * A module of inlinable functions that get, set and address each field of these records, as `abilayout emit
 * --accessors` prints it.
 */
abl_status abl_context_write_accessors(const struct abl_context *context,
                                       const abl_type *record_types,
                                       size_t count,
                                       struct abl_text **ir,
                                       struct abl_error **error);

/**
 * Emits a call: the arguments' coercion, the instruction, and the result's way back.
 */
abl_status abl_emit_call(const struct abl_context *context,
                         struct abl_fragment *fragment,
                         const struct abl_call_site *site,
                         struct abl_error **error);

/**
 * Emits a function's prologue, which turns all its IR arguments into objects that it may change.
 *
 * `pointers` has room for one more than the function has named parameters. It gets first where to build the result,
 * which is `ABL_INDEX_NONE` for `void`, and then each parameter's address. All have their type's alignment,
 * unless that was only inferred.
 */
abl_status abl_emit_prologue(const struct abl_context *context,
                             struct abl_fragment *fragment,
                             abl_type function_type,
                             const abl_operand *ir_arguments,
                             size_t ir_argument_count,
                             abl_operand *pointers,
                             size_t pointer_count,
                             struct abl_error **error);

/**
 * Emits the return of the object at `source`, which is NULL for `void`. This ends the block.
 *
 * `first_ir_argument` is read only if the result is indirect. In a method, give the IR argument at the result's
 * `llvm_position`, which may not be the first. If `source` is that operand, nothing is copied.
 */
abl_status abl_emit_return(const struct abl_context *context,
                           struct abl_fragment *fragment,
                           abl_type function_type,
                           abl_operand first_ir_argument,
                           const struct abl_address *source,
                           struct abl_error **error);

/**
 * Emits `va_arg` on the `va_list` object at `list`, in a function whose `ABL_CONVENTION_` is `convention`. `type_id`
 * is the argument's type before C's promotions. `fetched` gets the address of an object that holds it.
 */
abl_status abl_emit_va_arg(const struct abl_context *context,
                           struct abl_fragment *fragment,
                           abl_type type_id,
                           uint32_t convention,
                           const struct abl_address *list,
                           struct abl_address *fetched,
                           struct abl_error **error);

/**
 * The lines that define the named LLVM types which a function of this type, or a call of it, mentions. A module must
 * have each line once.
 */
abl_status abl_type_write_call_types(const struct abl_context *context,
                                     abl_type function_type,
                                     const abl_type *variadic_types,
                                     size_t variadic_count,
                                     struct abl_text **ir,
                                     struct abl_error **error);

/**
 * The IR for an `ABL_SETTING_`, which may be empty. It is for what a frontend writes itself: the declarations, heads,
 * calls and modules that this library prints have it already. `symbol` is the function's, or NULL.
 */
abl_status abl_context_write_setting(const struct abl_context *context,
                                     uint32_t setting,
                                     const char *symbol,
                                     struct abl_text **ir,
                                     struct abl_error **error);

/**
 * A module with the `ABL_GLUE_` definitions that `flags` selects for each of these declared functions, as `abilayout
 * emit --calls --entries` prints it. `flags` cannot be 0.
 */
abl_status abl_context_write_glue(const struct abl_context *context,
                                  const char *const *function_names,
                                  size_t count,
                                  uint32_t flags,
                                  struct abl_text **ir,
                                  struct abl_error **error);

/**
 * Emits a function's prologue, which turns all its IR arguments into an SSA value for each named parameter.
 */
abl_status abl_emit_prologue_values(const struct abl_context *context,
                                    struct abl_fragment *fragment,
                                    abl_type function_type,
                                    const abl_operand *ir_arguments,
                                    size_t ir_argument_count,
                                    abl_operand *parameter_values,
                                    size_t parameter_count,
                                    struct abl_error **error);

/**
 * Emits the return of an SSA value, which is `ABL_INDEX_NONE` for `void`, in a function with all these IR arguments.
 * This ends the block.
 */
abl_status abl_emit_return_value(const struct abl_context *context,
                                 struct abl_fragment *fragment,
                                 abl_type function_type,
                                 const abl_operand *ir_arguments,
                                 size_t ir_argument_count,
                                 abl_operand returned,
                                 struct abl_error **error);

/**
 * As `abl_emit_load`, from a record that is the SSA value `whole`.
 */
abl_status abl_emit_extract(const struct abl_context *context,
                            struct abl_fragment *fragment,
                            const struct abl_place *place,
                            abl_operand whole,
                            const abl_operand *indices,
                            size_t index_count,
                            abl_operand *extracted,
                            struct abl_error **error);

/**
 * As `abl_emit_store`, into a copy of the record that is the SSA value `whole`. `changed` gets that copy.
 */
abl_status abl_emit_insert(const struct abl_context *context,
                           struct abl_fragment *fragment,
                           const struct abl_place *place,
                           abl_operand whole,
                           const abl_operand *indices,
                           size_t index_count,
                           abl_operand stored,
                           abl_operand *changed,
                           struct abl_error **error);

/**
 * Gives an `error` argument with which a run of calls can be checked once, at its end. `*error` must be NULL.
 *
 * The first call that fails stores its error in `*error`. While that is not NULL, each later call with this argument
 * reads no input, does nothing and returns the same status. A call that fails or is skipped sets each handle and each
 * single number that it would have given to NULL or 0, so that they can be used and freed as usual. It leaves structs
 * and arrays alone. To go on, free the error and set `*error` to NULL.
 *
 * The result is only to be passed on, and never dereferenced. It needs no freeing, and one thread may use it at a time.
 */
struct abl_error **abl_error_keep_first(struct abl_error **error);

/**
 * The status that the error came with. NULL gives `ABL_STATUS_OK`.
 */
abl_status abl_error_get_status(const struct abl_error *error);

/**
 * The message, which names the cause and leaves out the position. NULL gives an empty string.
 */
const char *abl_error_get_message(const struct abl_error *error);

/**
 * Where in the input text the error is.
 */
abl_status abl_error_get_position(const struct abl_error *error, struct abl_position *position);

/**
 * Frees an error.
 */
void abl_error_free(struct abl_error *error);

/**
 * Makes an empty fragment. The names that it gives to values and blocks begin with `prefix`, which must differ between
 * fragments that are printed into one function. NULL means "abl.".
 */
abl_status abl_fragment_new(const char *prefix, struct abl_fragment **fragment, struct abl_error **error);

/**
 * Frees a fragment.
 */
void abl_fragment_free(struct abl_fragment *fragment);

/**
 * Adds a value of the caller's, spelt as in IR: `%p`, `@table` or `7`. A name that needs quotes and lacks them gets
 * them. A caller that will not print the fragment may pass NULL. The value takes the type that it is first used with.
 */
abl_status abl_fragment_add_input(struct abl_fragment *fragment,
                                  const char *spelling,
                                  abl_operand *operand,
                                  struct abl_error **error);

/**
 * An instruction that the last `abl_emit_` function built, or `ABL_INDEX_NONE` past the last. They are its call, or each
 * load, store and `memcpy` that touches the object at `base`, in order. `abl_llvm_build_fragment` takes one as `wanted`.
 */
abl_operand abl_fragment_get_instruction(const struct abl_fragment *fragment,
                                         uint32_t index);

/**
 * Adds attributes, as IR writes them, to the text of the call that the last `abl_emit_` function built. `position` is
 * `ABL_CALL_POSITION_FUNCTION`, 0 for the result, or the number of a C argument from 1. A value that does not cross the
 * call as itself is refused with `ABL_STATUS_UNSUPPORTED`.
 */
abl_status abl_fragment_add_attributes(struct abl_fragment *fragment,
                                       uint32_t position,
                                       const char *attributes,
                                       struct abl_error **error);

/**
 * Adds metadata such as `!tbaa !5` to the text of each instruction that `abl_fragment_get_instruction` gives.
 */
abl_status abl_fragment_add_metadata(struct abl_fragment *fragment, const char *attachment, struct abl_error **error);

/**
 * The text of an `ABL_SECTION_`, in whole lines.
 */
abl_status abl_fragment_write(const struct abl_fragment *fragment,
                              uint32_t section,
                              struct abl_text **ir,
                              struct abl_error **error);

/**
 * A value as an operand, such as `%abl.3`, or if `with_type` is 1, `i32 %abl.3`. A constant is written out in full.
 */
abl_status abl_fragment_write_operand(const struct abl_fragment *fragment,
                                      abl_operand operand,
                                      uint32_t with_type,
                                      struct abl_text **ir,
                                      struct abl_error **error);

/**
 * Declares an external function. `asm_label` may be NULL. To declare one again takes a compatible type, the same
 * convention and the same label.
 */
abl_status abl_function_declare(struct abl_context *context,
                                const char *name,
                                abl_type function_type,
                                const char *asm_label,
                                struct abl_error **error);

/**
 * Replaces a declared function's `ABL_FUNCTION_` flags. `setjmp`, `vfork` and their kin always return twice, and only
 * Windows has DLLs.
 */
abl_status abl_function_set_flags(struct abl_context *context,
                                  const char *name,
                                  uint32_t flags,
                                  struct abl_error **error);

/**
 * Says from which module, and under which name, WebAssembly imports a declared function. Either may be NULL.
 */
abl_status abl_function_set_import(struct abl_context *context,
                                   const char *name,
                                   const char *import_module,
                                   const char *import_name,
                                   struct abl_error **error);

/**
 * The number of external functions. One without a symbol is in no list, though `abl_function_find` finds it.
 */
abl_status abl_context_get_function_count(const struct abl_context *context, uint32_t *count, struct abl_error **error);

/**
 * Describes an external function. They are numbered in the order of their first declaration.
 */
abl_status abl_context_get_function(const struct abl_context *context,
                                    uint32_t index,
                                    struct abl_function_info *info,
                                    struct abl_error **error);

/**
 * Describes the function of this name.
 */
abl_status abl_function_find(const struct abl_context *context,
                             const char *name,
                             struct abl_function_info *info,
                             struct abl_error **error);

/**
 * The name of a function's parameter, or NULL if its declaration gave none.
 */
abl_status abl_function_get_parameter_name(const struct abl_context *context,
                                           const char *function_name,
                                           uint32_t index,
                                           const char **name,
                                           struct abl_error **error);

/**
 * Adds all that a JSON description has. Every field stays where the description puts it.
 *
 * The functions with `json` in their names are in libraries built with the Cargo feature `json`, which is on by default.
 */
abl_status abl_context_parse_json(struct abl_context *context,
                                  const char *source,
                                  size_t length_bytes,
                                  const char *file_name,
                                  struct abl_error **error);

/**
 * The target that a JSON description names, for `abl_context_new`. The triple is NULL if it names none.
 */
abl_status abl_target_read_json(const char *source,
                                size_t length_bytes,
                                const char *file_name,
                                struct abl_text **triple,
                                struct abl_target_options *options,
                                struct abl_error **error);

/**
 * The JSON description of every named record and every external function.
 */
abl_status abl_context_write_json(const struct abl_context *context, struct abl_text **json, struct abl_error **error);

/**
 * The JSON description of some records and external functions, with the types that they name.
 */
abl_status abl_context_write_json_of(const struct abl_context *context,
                                     const abl_type *record_types,
                                     size_t record_count,
                                     const char *const *function_names,
                                     size_t function_count,
                                     struct abl_text **json,
                                     struct abl_error **error);

/**
 * The JSON description of all that `abl_declarations_new` lists, with constants and macros, and the place of each.
 */
abl_status abl_context_describe_json(struct abl_context *context, struct abl_text **json, struct abl_error **error);

/**
 * The LLVM type that holds a value of a complete type in memory. For a record that is its name.
 */
abl_status abl_llvm_type_new(const struct abl_context *context,
                             abl_type type_id,
                             struct abl_llvm_type **llvm_type,
                             struct abl_error **error);

/**
 * The body of a record's named struct. It is packed, so every use of it needs its alignment written out.
 */
abl_status abl_llvm_type_new_body(const struct abl_context *context,
                                  abl_type record_type,
                                  struct abl_llvm_type **llvm_type,
                                  struct abl_error **error);

/**
 * The whole type as IR writes it. NULL gives an empty string.
 */
const char *abl_llvm_type_get_spelling(const struct abl_llvm_type *llvm_type);

/**
 * Describes a node.
 */
abl_status abl_llvm_type_get_node(const struct abl_llvm_type *llvm_type,
                                  uint32_t index,
                                  struct abl_llvm_node *node,
                                  struct abl_error **error);

/**
 * Frees an LLVM type.
 */
void abl_llvm_type_free(struct abl_llvm_type *llvm_type);

/**
 * Finds a place, its access plan, and the indices of a `getelementptr` to it on the object's LLVM type, which begin
 * with 0. Any of the three outputs may be NULL, the indices only with a `gep_capacity` of 0. Too little room for them
 * is an error.
 */
abl_status abl_place_find(const struct abl_context *context,
                          const struct abl_place *place,
                          struct abl_place_info *info,
                          struct abl_access *plan,
                          uint64_t *gep_indices,
                          size_t gep_capacity,
                          struct abl_error **error);

/**
 * The plan for a `volatile` access to a place, as the emitters follow it. It differs from `abl_place_find`'s only for a
 * bit-field on ARM and AArch64, whose unit is then the container of its declared type.
 */
abl_status abl_place_get_volatile_access(const struct abl_context *context,
                                         const struct abl_place *place,
                                         struct abl_access *plan,
                                         struct abl_error **error);

/**
 * Finds every innermost member and every hole that has any of these bits of an object. For a byte, `size_bits` is 8.
 * It cannot be 0.
 */
abl_status abl_cover_new(const struct abl_context *context,
                         abl_type root_type,
                         uint64_t offset_bits,
                         uint64_t size_bits,
                         struct abl_cover **cover,
                         struct abl_error **error);

/**
 * Finds the holes between and after a record's direct members, in order. Unnamed bit-fields are holes.
 */
abl_status abl_cover_new_holes(const struct abl_context *context,
                               abl_type record_type,
                               struct abl_cover **cover,
                               struct abl_error **error);

/**
 * The number of items: the members in the order of declaration, then the holes. NULL gives 0.
 */
uint32_t abl_cover_get_count(const struct abl_cover *cover);

/**
 * Describes an item. `plan` may be NULL, and is left alone for a hole.
 */
abl_status abl_cover_get_item(const struct abl_cover *cover,
                              uint32_t index,
                              struct abl_cover_item *item,
                              struct abl_access *plan,
                              struct abl_error **error);

/**
 * Frees a cover.
 */
void abl_cover_free(struct abl_cover *cover);

/**
 * Makes an empty set of nodes. It keeps the pointer `context`, so the context must outlive its use. The nodes are
 * numbered from `first_number`, which is at most 2^31, and the module's other nodes must keep clear of them.
 */
abl_status abl_metadata_new(const struct abl_context *context,
                            uint32_t first_number,
                            struct abl_metadata **metadata,
                            struct abl_error **error);

/**
 * Frees the nodes.
 */
void abl_metadata_free(struct abl_metadata *metadata);

/**
 * Adds the `DIType` of any type, with those of all that it mentions. `number` gets what follows the node's `!`, or
 * `ABL_INDEX_NONE` for `void`, which IR writes as `null`. A function type gives a `DISubroutineType`.
 */
abl_status abl_metadata_add_debug_type(struct abl_metadata *metadata,
                                       abl_type type_id,
                                       uint32_t *number,
                                       struct abl_error **error);

/**
 * Adds the `!tbaa` for the load or the store of a place, in clang's tree for C. `number` gets `ABL_INDEX_NONE` for an
 * access that may alias anything: of a bit-field, an aggregate, an enum, a `_Bool` or an atomic value, or inside a
 * union, a variant or a `may_alias` type.
 */
abl_status abl_metadata_add_tbaa_tag(struct abl_metadata *metadata,
                                     const struct abl_place *place,
                                     uint32_t *number,
                                     struct abl_error **error);

/**
 * The lines of IR that define all the nodes so far.
 */
abl_status abl_metadata_write(const struct abl_metadata *metadata, struct abl_text **ir, struct abl_error **error);

/**
 * Finds LLVM in the shared library at `library_path`, which then stays loaded, or if that is NULL, in this process.
 */
abl_status abl_llvm_new(const char *library_path, struct abl_llvm **llvm, struct abl_error **error);

/**
 * Finds LLVM through the caller's function, as a program must that links it statically and exports nothing. `lookup`
 * is called only during this call. abilayout_llvm_functions.def lists the functions that it must know.
 */
abl_status abl_llvm_new_with_lookup(abl_symbol_lookup lookup,
                                    void *user_data,
                                    struct abl_llvm **llvm,
                                    struct abl_error **error);

/**
 * Frees the handle. What was built stays valid.
 */
void abl_llvm_free(struct abl_llvm *llvm);

/**
 * The major version, for `abl_target_options`. NULL gives 0.
 */
uint32_t abl_llvm_get_version(const struct abl_llvm *llvm);

/**
 * The `LLVMTypeRef` that holds a type in memory. A record's named struct is defined on first use. If `llvm_context`
 * has another body under that name, the result is a literal struct.
 */
abl_status abl_llvm_get_type(const struct abl_llvm *llvm,
                             const struct abl_context *context,
                             void *llvm_context,
                             abl_type type_id,
                             void **llvm_type,
                             struct abl_error **error);

/**
 * Makes an `LLVMModuleRef` one for the context's target. It gets the triple, the data layout and the module flags, and
 * each function that it has by now gets its attributes, whoever made it. A second call changes only what is new.
 *
 * A module that names another target or another float ABI is refused.
 */
abl_status abl_llvm_configure_module(const struct abl_llvm *llvm,
                                     const struct abl_context *context,
                                     void *llvm_module,
                                     struct abl_error **error);

/**
 * Gives an `LLVMModuleRef` a function with the IR type, convention and attributes of a C function type, to call or to
 * give a body. If it has one of that name and IR type already, that one gets them.
 *
 * The function also gets what the target needs and what the context's declarations say of its symbol, such as
 * `returns_twice`. The module gets the triple, the data layout and the flags that it lacks.
 *
 * A type without a prototype gives `(...)`, as clang declares it. For a body, use the type with `(void)`.
 */
abl_status abl_llvm_declare_function(const struct abl_llvm *llvm,
                                     const struct abl_context *context,
                                     void *llvm_module,
                                     const char *symbol,
                                     abl_type function_type,
                                     void **llvm_function,
                                     struct abl_error **error);

/**
 * Gives an `LLVMModuleRef` the global of one of the context's variables, as `abl_variable_write_llvm` writes it. If the
 * module has a global variable of that symbol already, that one is returned.
 */
abl_status abl_llvm_declare_variable(const struct abl_llvm *llvm,
                                     const struct abl_context *context,
                                     void *llvm_module,
                                     const char *name,
                                     void **llvm_global,
                                     struct abl_error **error);

/**
 * Builds a fragment at the insertion point of an `LLVMBuilderRef`, with its debug location, and any `alloca`s in the
 * entry block. A fragment can be built any number of times. One that has only constants needs no builder.
 *
 * `inputs` has an `LLVMValueRef` for each `abl_fragment_add_input`, in their order. For each of `wanted`, `llvm_values`
 * gets the `LLVMValueRef` that it became. If the fragment has blocks, the builder must be at the end of its own, and is
 * left at the end of the last.
 */
abl_status abl_llvm_build_fragment(const struct abl_llvm *llvm,
                                   const struct abl_context *context,
                                   void *llvm_context,
                                   void *llvm_builder,
                                   const struct abl_fragment *fragment,
                                   void *const *inputs,
                                   size_t input_count,
                                   const abl_operand *wanted,
                                   void **llvm_values,
                                   size_t wanted_count,
                                   struct abl_error **error);

/**
 * Lowers an `LLVMModuleRef` of naive IR, in which records and complex values are passed, returned, loaded, stored and
 * fetched with `va_arg` by value, to the context's target. docs/rewrite.md has the rules. It ends as
 * `abl_llvm_configure_module` does. A second call changes nothing.
 *
 * Functions and instructions may be replaced, so look them up again afterwards. The context ends as it began, but no
 * other thread may use it meanwhile.
 */
abl_status abl_llvm_rewrite_module(const struct abl_llvm *llvm,
                                   struct abl_context *context,
                                   void *llvm_module,
                                   struct abl_error **error);

/**
 * The number of operations: the `alloca`s, then the rest in order. NULL gives 0.
 */
uint32_t abl_fragment_get_operation_count(const struct abl_fragment *fragment);

/**
 * The number of values. NULL gives 0.
 */
uint32_t abl_fragment_get_operand_count(const struct abl_fragment *fragment);

/**
 * The number of blocks that the fragment adds to the function. NULL gives 0.
 */
uint32_t abl_fragment_get_block_count(const struct abl_fragment *fragment);

/**
 * Describes an operation.
 */
abl_status abl_fragment_get_operation(const struct abl_fragment *fragment,
                                      uint32_t index,
                                      struct abl_operation *operation,
                                      struct abl_error **error);

/**
 * One of an operation's operands, blocks and indices.
 */
abl_status abl_fragment_get_item(const struct abl_fragment *fragment,
                                 uint32_t operation_index,
                                 uint32_t index,
                                 uint32_t *item,
                                 struct abl_error **error);

/**
 * The type that an `ABL_OP_ALLOCA` allocates.
 */
abl_status abl_fragment_get_allocated_type(const struct abl_fragment *fragment,
                                           uint32_t operation_index,
                                           struct abl_llvm_type **llvm_type,
                                           struct abl_error **error);

/**
 * An attribute of a call or an invoke, with its name in LLVM. `llvm_type` may be NULL, and is written only if the
 * attribute has a type.
 */
abl_status abl_fragment_get_attribute(const struct abl_fragment *fragment,
                                      uint32_t operation_index,
                                      uint32_t index,
                                      struct abl_call_attribute *attribute,
                                      struct abl_text **name,
                                      struct abl_llvm_type **llvm_type,
                                      struct abl_error **error);

/**
 * Describes a value.
 */
abl_status abl_fragment_get_operand(const struct abl_fragment *fragment,
                                    abl_operand operand,
                                    struct abl_operand_info *info,
                                    struct abl_error **error);

/**
 * A part of a constant.
 */
abl_status abl_fragment_get_part(const struct abl_fragment *fragment,
                                 abl_operand operand,
                                 uint32_t index,
                                 abl_operand *part,
                                 struct abl_error **error);

/**
 * A value's type. An input that was never used has `void`.
 */
abl_status abl_fragment_get_operand_type(const struct abl_fragment *fragment,
                                         abl_operand operand,
                                         struct abl_llvm_type **llvm_type,
                                         struct abl_error **error);

/**
 * Places the values of a function type. For one call of a variadic function, `extra_types` are those of the arguments
 * for `...`. It fails with `ABL_STATUS_UNSUPPORTED` if no ABI says where some value goes.
 */
abl_status abl_placement_new(const struct abl_context *context,
                             abl_type function_type,
                             const abl_type *extra_types,
                             size_t extra_count,
                             struct abl_placement **placement,
                             struct abl_error **error);

/**
 * Frees a placement.
 */
void abl_placement_free(struct abl_placement *placement);

/**
 * Describes the placement as a whole.
 */
abl_status abl_placement_get_info(const struct abl_placement *placement,
                                  struct abl_placement_info *info,
                                  struct abl_error **error);

/**
 * Describes the result or an argument.
 */
abl_status abl_placement_get_value(const struct abl_placement *placement,
                                   uint32_t position,
                                   struct abl_placement_value *info,
                                   struct abl_error **error);

/**
 * Describes a location of the result or of an argument.
 */
abl_status abl_placement_get_location(const struct abl_placement *placement,
                                      uint32_t position,
                                      uint32_t index,
                                      struct abl_location *info,
                                      struct abl_error **error);

/**
 * Some records as `abilayout layout` shows them. With none, it shows the input's own. `options` may be NULL.
 */
abl_status abl_context_write_report(const struct abl_context *context,
                                    const abl_type *record_types,
                                    size_t record_count,
                                    const struct abl_report_options *options,
                                    struct abl_text **report,
                                    struct abl_error **error);

/**
 * A record's holes and padding. Those inside a named member count for that member's type.
 */
abl_status abl_record_get_waste(const struct abl_context *context,
                                abl_type record_type,
                                struct abl_waste *waste,
                                struct abl_error **error);

/**
 * Seeks an order of a struct's fields in which it is smaller, and gives the size in that order.
 *
 * Both arrays have an item for each field, and get the fields' indices and offsets in the new order. If no smaller order
 * is found they get the present one. It fails if C's rules do not give the present offsets.
 */
abl_status abl_record_reorder(const struct abl_context *context,
                              abl_type record_type,
                              uint32_t *field_indices,
                              uint64_t *offsets_bits,
                              size_t field_count,
                              uint64_t *size_bytes,
                              struct abl_error **error);

/**
 * Lists the records that have names and meet every condition. `options` may be NULL.
 */
abl_status abl_listing_new(const struct abl_context *context,
                           const struct abl_listing_options *options,
                           struct abl_listing **listing,
                           struct abl_error **error);

/**
 * The number of records. NULL gives 0.
 */
uint32_t abl_listing_get_count(const struct abl_listing *listing);

/**
 * One of the records.
 */
abl_status abl_listing_get_record(const struct abl_listing *listing,
                                  uint32_t index,
                                  abl_type *record_type,
                                  struct abl_error **error);

/**
 * The table that `abilayout list` prints.
 */
abl_status abl_listing_write(const struct abl_listing *listing, struct abl_text **table, struct abl_error **error);

/**
 * Frees a listing.
 */
void abl_listing_free(struct abl_listing *listing);

/**
 * A new struct or union, incomplete until it is defined. `kind` is `ABL_KIND_STRUCT` or `ABL_KIND_UNION`, and `tag`
 * may be NULL. Records may share a tag: the second is then called `struct point#2`.
 */
abl_status abl_record_declare(struct abl_context *context,
                              uint32_t kind,
                              const char *tag,
                              abl_type *made,
                              struct abl_error **error);

/**
 * Lays a declared record out by C's rules for the target. `spec` may be NULL.
 */
abl_status abl_record_define(struct abl_context *context,
                             abl_type record_type,
                             const struct abl_record_spec *spec,
                             const struct abl_field_spec *fields,
                             size_t count,
                             struct abl_error **error);

/**
 * Gives a declared record fields at the positions that the caller chose, in any order. Nothing is moved: a field
 * past the end, or one that overlaps another of its variant, is an error that names them.
 */
abl_status abl_record_define_explicit(struct abl_context *context,
                                      abl_type record_type,
                                      const struct abl_explicit_record *spec,
                                      const struct abl_explicit_field *fields,
                                      size_t count,
                                      struct abl_error **error);

/**
 * `abl_record_declare` and `abl_record_define` in one call. As in C, it completes the struct or union that has this
 * tag if there is one, so a member can point to it, and a second definition is an error. `tag` and `spec` may be NULL.
 */
abl_status abl_record_make(struct abl_context *context,
                           uint32_t kind,
                           const char *tag,
                           const struct abl_record_spec *spec,
                           const struct abl_field_spec *fields,
                           size_t count,
                           abl_type *made,
                           struct abl_error **error);

/**
 * As `abl_record_make`, with the fields of `abl_record_define_explicit`.
 */
abl_status abl_record_make_explicit(struct abl_context *context,
                                    uint32_t kind,
                                    const char *tag,
                                    const struct abl_explicit_record *spec,
                                    const struct abl_explicit_field *fields,
                                    size_t count,
                                    abl_type *made,
                                    struct abl_error **error);

/**
 * Describes a defined record, or a typedef of one.
 */
abl_status abl_record_get_info(const struct abl_context *context,
                               abl_type record_type,
                               struct abl_record_info *info,
                               struct abl_error **error);

/**
 * Describes a direct member, and gives its access plan. `info` or `plan` may be NULL.
 */
abl_status abl_record_get_field(const struct abl_context *context,
                                abl_type record_type,
                                uint32_t index,
                                struct abl_field_info *info,
                                struct abl_access *plan,
                                struct abl_error **error);

/**
 * A virtual base of a C++ class, direct or not. Its offset is dynamic.
 */
abl_status abl_record_get_virtual_base(const struct abl_context *context,
                                       abl_type record_type,
                                       uint32_t index,
                                       abl_type *found,
                                       struct abl_error **error);

/**
 * Describes the element with this LLVM field number. The elements cover every byte of the record.
 */
abl_status abl_record_get_element(const struct abl_context *context,
                                  abl_type record_type,
                                  uint32_t llvm_index,
                                  struct abl_element_info *info,
                                  struct abl_error **error);

/**
 * The way back from an LLVM field number: the index in the record of the element's `index`th field.
 */
abl_status abl_record_get_element_field(const struct abl_context *context,
                                        abl_type record_type,
                                        uint32_t llvm_index,
                                        uint32_t index,
                                        uint32_t *field_index,
                                        struct abl_error **error);

/**
 * Lists a record's members and holes in the order of their offsets, and then its virtual bases.
 */
abl_status abl_rows_new(const struct abl_context *context,
                        abl_type record_type,
                        struct abl_rows **rows,
                        struct abl_error **error);

/**
 * Lists the members and holes at a byte, written as `424` or `0x1a8`, or at one bit of it, written as `424:3`.
 */
abl_status abl_rows_new_at(const struct abl_context *context,
                           abl_type root_type,
                           const char *offset,
                           struct abl_rows **rows,
                           struct abl_error **error);

/**
 * The number of rows. NULL gives 0.
 */
uint32_t abl_rows_get_count(const struct abl_rows *rows);

/**
 * Describes a row.
 */
abl_status abl_rows_get_row(const struct abl_rows *rows, uint32_t index, struct abl_row *row, struct abl_error **error);

/**
 * Frees rows.
 */
void abl_rows_free(struct abl_rows *rows);

/**
 * The characters. NULL gives an empty string.
 */
const char *abl_text_get_data(const struct abl_text *contents);

/**
 * The number of bytes before the NUL.
 */
size_t abl_text_get_length_bytes(const struct abl_text *contents);

/**
 * Frees a string.
 */
void abl_text_free(struct abl_text *contents);

/**
 * The type of `intN_t` or `uintN_t`, for 8, 16, 32, 64 or 128 bits.
 */
abl_status abl_type_get_integer(const struct abl_context *context,
                                uint64_t width_bits,
                                uint32_t is_signed,
                                abl_type *found,
                                struct abl_error **error);

/**
 * `_BitInt(width_bits)`.
 */
abl_status abl_type_make_bit_int(struct abl_context *context,
                                 uint64_t width_bits,
                                 uint32_t is_signed,
                                 abl_type *made,
                                 struct abl_error **error);

/**
 * A pointer.
 */
abl_status abl_type_make_pointer(struct abl_context *context,
                                 abl_type pointee,
                                 abl_type *made,
                                 struct abl_error **error);

/**
 * `_Complex part`.
 */
abl_status abl_type_make_complex(struct abl_context *context, abl_type part, abl_type *made, struct abl_error **error);

/**
 * A vector. Its size is rounded up to a power of two.
 */
abl_status abl_type_make_vector(struct abl_context *context,
                                abl_type lane,
                                uint32_t count,
                                abl_type *made,
                                struct abl_error **error);

/**
 * `_Atomic(inner)`.
 */
abl_status abl_type_make_atomic(struct abl_context *context, abl_type inner, abl_type *made, struct abl_error **error);

/**
 * An array. `count` may be 0 or `ABL_COUNT_FLEXIBLE`.
 */
abl_status abl_type_make_array(struct abl_context *context,
                               abl_type element,
                               uint64_t count,
                               abl_type *made,
                               struct abl_error **error);

/**
 * An array whose elements are `stride_bits` apart. An integer element fills its stride; any other starts it.
 */
abl_status abl_type_make_strided_array(struct abl_context *context,
                                       abl_type element,
                                       uint64_t count,
                                       uint64_t stride_bits,
                                       abl_type *made,
                                       struct abl_error **error);

/**
 * Adds `ABL_TRAIT_CONST`, `ABL_TRAIT_VOLATILE` or both to a type.
 */
abl_status abl_type_make_qualified(struct abl_context *context,
                                   abl_type inner,
                                   uint32_t traits,
                                   abl_type *made,
                                   struct abl_error **error);

/**
 * A typedef. An `align_bytes` other than 0 raises or lowers the alignment; for MSVC it only raises it.
 * The first typedef of a record without a tag names that record. The name may be any text that does not spell a C
 * type, as `long` and `struct s` do.
 */
abl_status abl_type_make_typedef(struct abl_context *context,
                                 const char *name,
                                 abl_type inner,
                                 uint64_t align_bytes,
                                 abl_type *made,
                                 struct abl_error **error);

/**
 * An enum that is stored as the integer type `underlying`, which must hold every value. `tag` may be NULL.
 */
abl_status abl_type_make_enum(struct abl_context *context,
                              const char *tag,
                              abl_type underlying,
                              const struct abl_enumerator *enumerators,
                              size_t count,
                              abl_type *made,
                              struct abl_error **error);

/**
 * A function type. `traits` may have `ABL_TRAIT_VARIADIC` or, with no parameters, `ABL_TRAIT_UNPROTOTYPED`.
 */
abl_status abl_type_make_function(struct abl_context *context,
                                  abl_type result_type,
                                  const abl_type *parameters,
                                  size_t count,
                                  uint32_t traits,
                                  uint32_t convention,
                                  abl_type *made,
                                  struct abl_error **error);

/**
 * `va_list`, as the target's ABI defines it.
 */
abl_status abl_type_make_va_list(struct abl_context *context, abl_type *made, struct abl_error **error);

/**
 * The type that a C type name such as `const struct point *[3]` stands for. As in C, it declares a tag that is new.
 */
abl_status abl_type_parse(struct abl_context *context, const char *name, abl_type *made, struct abl_error **error);

/**
 * Finds a type by its name: `struct point`, a typedef's name, or a tag alone if no typedef has it. A standard
 * name such as `uint64_t` is found once C text has used it; `abl_type_parse` knows them all.
 */
abl_status abl_type_find(const struct abl_context *context,
                         const char *name,
                         abl_type *found,
                         struct abl_error **error);

/**
 * A type's name, as C writes it.
 */
abl_status abl_type_get_name(const struct abl_context *context,
                             abl_type type_id,
                             struct abl_text **name,
                             struct abl_error **error);

/**
 * Describes a type.
 */
abl_status abl_type_get_info(const struct abl_context *context,
                             abl_type type_id,
                             struct abl_type_info *info,
                             struct abl_error **error);

/**
 * For a parameter's type that was written as an array, such as `int fds[2]`, the array's length. It is 0 for any other
 * type, and where the length is not a constant.
 */
abl_status abl_type_get_declared_length(const struct abl_context *context,
                                        abl_type type_id,
                                        uint64_t *length,
                                        struct abl_error **error);

/**
 * The alignment to give a global variable of a type, which C that declares it `extern` may rely on. It can be more than
 * the type's: on x86-64, an array of 16 bytes or more is aligned to 16.
 */
abl_status abl_type_get_variable_align(const struct abl_context *context,
                                       abl_type type_id,
                                       uint64_t *align_bytes,
                                       struct abl_error **error);

/**
 * The type of a function type's parameter.
 */
abl_status abl_type_get_parameter(const struct abl_context *context,
                                  abl_type function_type,
                                  uint32_t index,
                                  abl_type *found,
                                  struct abl_error **error);

/**
 * A constant of an enum.
 */
abl_status abl_type_get_enumerator(const struct abl_context *context,
                                   abl_type enum_type,
                                   uint32_t index,
                                   struct abl_enumerator *enumerator,
                                   struct abl_error **error);

/**
 * Plans `va_arg` for a type, in a function of an `ABL_CONVENTION_`.
 */
abl_status abl_va_arg_plan_new(const struct abl_context *context,
                               abl_type value_type,
                               uint32_t convention,
                               struct abl_va_arg_plan **plan,
                               struct abl_error **error);

/**
 * Frees a `va_arg` plan.
 */
void abl_va_arg_plan_free(struct abl_va_arg_plan *plan);

/**
 * Describes the plan as a whole.
 */
abl_status abl_va_arg_plan_get_info(const struct abl_va_arg_plan *plan,
                                    struct abl_va_arg_info *info,
                                    struct abl_error **error);

/**
 * Describes what the value needs of a class of registers.
 */
abl_status abl_va_arg_plan_get_registers(const struct abl_va_arg_plan *plan,
                                         uint32_t index,
                                         struct abl_va_arg_registers *info,
                                         struct abl_error **error);

/**
 * Describes a part. `source_index` is that of a class of registers, or `register_class_count` for the stack.
 */
abl_status abl_va_arg_plan_get_part(const struct abl_va_arg_plan *plan,
                                    uint32_t source_index,
                                    uint32_t index,
                                    struct abl_va_arg_part *info,
                                    struct abl_error **error);

/**
 * Declares an external variable with `ABL_VARIABLE_` flags. `asm_label` may be NULL. To declare one again takes a
 * compatible type, the same label and the same storage.
 */
abl_status abl_variable_declare(struct abl_context *context,
                                const char *name,
                                abl_type value_type,
                                const char *asm_label,
                                uint32_t flags,
                                struct abl_error **error);

/**
 * Describes the variable of this name. `abl_declarations_new` lists them.
 */
abl_status abl_variable_find(const struct abl_context *context,
                             const char *name,
                             struct abl_variable_info *info,
                             struct abl_error **error);

/**
 * A variable's name in LLVM, without `@` or quotes, as clang spells it.
 */
abl_status abl_variable_get_symbol(const struct abl_context *context,
                                   const char *name,
                                   struct abl_text **symbol,
                                   struct abl_error **error);

/**
 * The line of IR that declares a variable, such as `@stdout = external global ptr, align 8`. The address of a
 * thread-local one must come from `llvm.threadlocal.address`.
 */
abl_status abl_variable_write_llvm(const struct abl_context *context,
                                   const char *name,
                                   struct abl_text **ir,
                                   struct abl_error **error);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ABILAYOUT_H */
