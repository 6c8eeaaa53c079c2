/* The type names that posts use without declaring them. */
#include "from_c/declarations.h"

#include <string.h>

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
    "typedef uint8_t __u8, u_int8_t, uint_8, UBYTE, U8, guint8, Uint8; typedef int8_t __s8, S8, "
    "Sint8;"
    "typedef uint16_t __u16, u_int16_t, UWORD, U16, guint16, Uint16; typedef short __s16, S16, "
    "Sint16;"
    "typedef uint32_t __u32, u_int32_t, U32, guint32, Uint32; typedef int __s32, S32, Sint32;"
    "typedef uint64_t __u64, u_int64_t, U64, guint64, Uint64; typedef int64_t __s64, S64, Sint64;"
    "typedef unsigned short __le16, le16, __be16, be16;"
    "typedef unsigned __le32, le32, __be32, be32;"
    "typedef unsigned long long __le64, le64, __be64, be64;"
    "const int MAX_PATH = 260; const int true = 1; const int false = 0;"
    "const int TRUE = 1; const int FALSE = 0;";

/* 010 Editor has these too, and its bytes are signed. */
static const char template_declarations[] =
    "typedef signed char byte;"
    "typedef unsigned short hfloat, HFLOAT, DOSDATE, DOSTIME;"
    "typedef unsigned ulong, time_t;"
    "typedef long long quad, QUAD, time64_t;"
    "typedef unsigned long long uquad, UQUAD, __uint64;"
    "typedef double OLETIME;"
    "typedef char string;"
    "typedef wchar_t wstring;";

static void declare_all(c_unit *unit, const char *text) {
    source *input = POOL_NEW(unit->memory, source);
    *input = (source){"(built in)", text, strlen(text)};
    c_unit own = {.memory = unit->memory, .options = &(bw_gen_c_options){0}};
    c_parse(&own, c_preprocess(&own, input));
    EACH(c_name, name, own.declared) {
        const char *id = name->token->text + strspn(name->token->text, "_");
        c_type *type = POOL_NEW(unit->memory, c_type);
        *type = *name->type;
        type->is_string = strstr(id, "string") != NULL;
        if (type->kind == C_INTEGER && id[1] == 'e' && id[2] >= '0' && id[2] <= '9')
            type->order = *id == 'b' ? C_BIG : C_LITTLE;
        name->type = type->kind == C_INTEGER ? type : name->type;
        table_put(unit->memory, &unit->known, name->token->text, name);
    }
    if (own.constants.count > 0)
        unit->known_constants = own.constants;
}

void c_declare_known(c_unit *unit) {
    declare_all(unit, declarations);
    if (unit->is_template)
        declare_all(unit, template_declarations);
}

bool c_is_built_in(const c_token *name) {
    static const char *const starts[] = {"Set",     "Print",     "SPrint",     "Assert", "Warning",
                                         "Exit",    "Terminate", "Display",    "Status", "Requires",
                                         "Output",  "Theme",     "Mem",        "Str",    "Read",
                                         "Message", "Expand",    "AddBookmark"};
    for (size_t i = 0; i < sizeof starts / sizeof *starts; i++)
        if (strncmp(name->text, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}
