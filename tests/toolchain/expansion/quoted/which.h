@ quoted __INCLUDE_LEVEL__
#include_next <which.h>
