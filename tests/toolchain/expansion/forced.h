#define FORCED 9
