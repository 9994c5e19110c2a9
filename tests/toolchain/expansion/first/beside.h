#include "which.h"
