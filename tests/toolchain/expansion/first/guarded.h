// A guard.
#ifndef __GUARDED__
#define __GUARDED__
@ guarded
#endif
