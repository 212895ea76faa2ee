/* Qt imports colour management that Wine 8 lacks. It carries on when each call fails. */
#define FAILS(name) __declspec(dllexport) void *name(void) { return 0; }

FAILS(CloseColorProfile)
FAILS(GetColorProfileFromHandle)
FAILS(OpenColorProfileW)
FAILS(WcsCreateIccProfile)
