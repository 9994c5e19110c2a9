/* Built outside the checkout, against an installed library. */
#include <abilayout_literals.h>
#include <stdio.h>
#include <string.h>

struct sample { char tag; long double weight; };

int main(void) {
    const char *source = "struct sample { char tag; long double weight; };";
    abl_context *context = NULL;
    abl_type_info info = ABL_SIZED(abl_type_info);
    abl_type sample;
    int failed = abl_context_new(NULL, NULL, &context, NULL) ||
                 abl_context_parse_c(context, source, strlen(source), NULL, NULL) ||
                 abl_type_find(context, "sample", &sample, NULL) || abl_type_get_info(context, sample, &info, NULL);
    abl_context_free(context);
    puts(!failed && info.size_bytes == sizeof(struct sample) ? "ok" : "wrong");
    return failed;
}
