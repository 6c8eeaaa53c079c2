/* The type names that posts use without declaring them. */
#include "from_c/declarations.h"

static const char declarations[] =
    "#pragma pack(8)\n"
    "typedef char CHAR;"
    "typedef wchar_t WCHAR, char16_t;"
    "typedef signed char int8_t, int8, INT8, SBYTE, sbyte, s8, i8;"
    "typedef unsigned char uint8_t, uint8, UINT8, BYTE, byte, ubyte, UCHAR, uchar, u_char, u8,"
    "    BOOLEAN, bool, _Bool;"
    "typedef short int16_t, int16, INT16, SHORT, s16, i16;"
    "typedef unsigned short uint16_t, uint16, UINT16, WORD, USHORT, ushort, u_short, u16;"
    "typedef int int32_t, int32, INT32, INT, LONG, LONG32, BOOL, HRESULT, s32, i32, __time32_t;"
    "typedef unsigned uint32_t, uint32, UINT32, UINT, uint, u_int, DWORD, DWORD32, ULONG, ULONG32,"
    "    COLORREF, D3DCOLOR, FOURCC, u32, char32_t;"
    "typedef long long int64_t, int64, INT64, LONGLONG, LONG64, LARGE_INTEGER, s64, i64,"
    "    __time64_t;"
    "typedef unsigned long long uint64_t, uint64, UINT64, QWORD, DWORD64, DWORDLONG, ULONGLONG,"
    "    ULONG64, ULARGE_INTEGER, u64;"
    "typedef float FLOAT, f32;"
    "typedef double DOUBLE, f64;"
    "typedef void *HANDLE, *HWND, *PVOID, *LPVOID, *LPSTR, *LPCSTR, *LPWSTR, *LPCWSTR, *LPTSTR,"
    "    *LPCTSTR, *LPBYTE, *PBYTE;"
    "typedef struct {"
    "    WORD year, month, dayOfWeek, day, hour, minute, second, milliseconds;"
    "} SYSTEMTIME;"
    "typedef struct { DWORD lowDateTime, highDateTime; } FILETIME;"
    "typedef struct { DWORD data1; WORD data2, data3; BYTE data4[8]; } GUID;"
    "typedef struct { LONG x, y; } POINT;"
    "typedef struct { LONG cx, cy; } SIZE;"
    "typedef struct { LONG left, top, right, bottom; } RECT;"
    "typedef struct { BYTE blue, green, red, reserved; } RGBQUAD;"
    "typedef struct { float x, y, z; } D3DVECTOR, D3DXVECTOR3;"
    "const int MAX_PATH = 260;";

void c_declare_known(c_unit *unit) {
    static const source input = {"(built in)", declarations, sizeof declarations - 1};
    c_unit own = {.memory = unit->memory};
    c_parse(&own, c_preprocess(unit->memory, c_scan(unit->memory, &input)));
    unit->known = own.typedefs;
    unit->constants = own.constants;
}
