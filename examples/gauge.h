// target: x86_64-unknown-linux-gnu
#include <stdint.h>

#define GAUGE_VERSION "2.1"
#define GAUGE_BIT(n) (1u << (n))
#define GAUGE_READY GAUGE_BIT(3)
#define GAUGE_API extern

enum unit { CELSIUS, KELVIN };
typedef struct { float low, high; } range;
static const range GAUGE_FULL = {-40, 125};

GAUGE_API _Thread_local int gauge_error;
GAUGE_API int16_t gauge_read(enum unit unit);
static inline float width(range r) { return r.high - r.low; }
