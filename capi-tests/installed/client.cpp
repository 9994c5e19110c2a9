// Built outside the checkout, against an installed library and its C++ wrapper.
#include <abilayout.hpp>
#include <cstdio>

struct sample { char tag; long double weight; };

int main() {
    abl::Context context;
    context.parse_c("struct sample { char tag; long double weight; };");
    try {
        context.parse_c("struct broken {");
    } catch (const abl::Error &) {
        std::puts(context.info(context.type("struct sample")).size_bytes == sizeof(sample) ? "ok" : "wrong");
    }
}
