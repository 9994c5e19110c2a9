#define COUNT 3
#define NAME "forced.h"
@ {
#embed "forced.h"
} @ {
#embed NAME limit(COUNT + 1) prefix(1, (2),) __suffix__(, COUNT) if_empty(none)
} @ {
#embed "forced.h" limit(0) prefix(1,) if_empty(none)
} @ {
#embed "forced.h" clang::offset(8) limit(2)
}
#if __has_embed("forced.h") == __STDC_EMBED_FOUND__ && __has_embed(NAME limit(0)) == __STDC_EMBED_EMPTY__
@ found
#endif
#if !__has_embed("absent.h") && !__has_embed(<which.h>) && !__has_embed("forced.h" vendor::option(1))
@ not found
#endif
