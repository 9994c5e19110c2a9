@ first __FILE__
#if __has_include_next(<which.h>) && __INCLUDE_LEVEL__ < 3
#include_next <which.h>
#endif
