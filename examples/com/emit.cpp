// Prints the IR of `int height(ICanvas *)`, which calls a virtual method that returns a struct, for a target.

#include <abilayout.hpp>
#include <iostream>

int main(int count, char **words) {
    abl::Context types(count > 1 ? words[1] : nullptr);
    const abl::Type size =
        types.define(ABL_KIND_STRUCT, "Size", {abl::field("width", ABL_TYPE_INT), abl::field("height", ABL_TYPE_INT)});
    const abl::Type canvas =
        abl::define_class(types, "ICanvas", abl::ClassSpec().virtual_function("scaled(int)", ABL_VIRTUAL_PURE), {});
    const abl::Type scaled = abl::method(types, canvas, types.signature(size, {ABL_TYPE_INT}));
    const abl::Type vtable = types.array(types.pointer(scaled), 1);
    const abl::Type height = types.signature(ABL_TYPE_INT, {types.pointer(canvas)});

    abl::Fragment ir(types);
    const abl::Operand self = ir.input("%a0");
    const abl::Operand table = ir.load(abl::place(canvas, "_vptr$ICanvas"), abl::memory(self));
    const abl::Operand function = ir.load(abl::place(vtable, "[0]"), abl::memory(table));
    const abl::Operand result = ir.call(scaled, function, {self, ir.input("3")});
    ir.ret(height, {self}, ir.extract(abl::place(size, "height"), result));

    std::cout << types.llvm() << "define " << abl::CallPlan(types, height).definition_head("height") << " {\n"
              << ir.write(ABL_SECTION_ALLOCAS) << ir.write(ABL_SECTION_BODY) << "}\n"
              << ir.write(ABL_SECTION_INTRINSICS);
}
