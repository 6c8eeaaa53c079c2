/* Lists of names that generated C has to stay clear of. Each name stands between spaces. */
#include "plan/reserved.h"

#include <string.h>

static const char words[] =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t char32_t"
    " char8_t class co_await co_return co_yield compl complex concept const const_cast consteval"
    " constexpr constinit continue decltype default delete do double dynamic_cast else enum errno"
    " explicit export extern false far float for friend goto i386 if imaginary inline int int16_t"
    " int32_t int64_t int8_t interface linux long math_errhandling mc68000 mips mutable namespace"
    " near new noexcept noreturn not not_eq nullptr operator or or_eq pascal powerpc private"
    " protected public register reinterpret_cast requires restrict return sa_handler sa_sigaction"
    " short si_addr si_pid si_status si_uid si_value signed size_t sizeof sparc st_atime st_ctime"
    " st_mtime static static_assert static_cast stderr stdin stdout struct sun switch template"
    " this thread_local throw true try typedef typeid typename typeof typeof_unqual uint16_t"
    " uint32_t uint64_t uint8_t union unix unsigned using virtual void volatile wchar_t while xor"
    " xor_eq ";

static const char library[] =
    " abort abs access acos alarm asin assert atan atof atoi atol basename bcmp bcopy bzero calloc"
    " cbrt ceil chdir clearerr clock close cos cosh crypt ctermid daemon difftime div div_t dprintf"
    " dup erf exit exp fabs fclose fdopen feof ferror fflush ffs fgetc fgets fileno floor fma fmax"
    " fmin fmod fopen fork fpos_t fprintf fputc fputs fread free freopen frexp fscanf fseek ftell"
    " fwrite gamma getc getchar getenv getline gets getw hypot index intmax_t intptr_t j0 j1 jn "
    "kill"
    " labs ldexp link locale_t log log10 log2 lseek main malloc max_align_t memchr memcmp memcpy"
    " memmove memset mktime modf nan nice off_t offsetof open pause pclose perror pipe poll popen"
    " pow printf ptrdiff_t putc putchar puts putw qsort raise rand random read realloc remainder"
    " remove rename rewind rindex rint round scanf select setbuf signal sin sinh sleep snprintf"
    " sprintf sqrt sscanf ssize_t stat std strcat strchr strcmp strcpy strdup strerror strlen"
    " strstr strtok swab sync system tan tanh time time_t times timespec timeval timezone tm"
    " tmpfile trunc truncate uintmax_t uintptr_t ungetc unlink va_list wait write y0 y1 yn"
    " INT_MAX INT_MIN SEEK_CUR SEEK_END SEEK_SET SIZE_MAX ";

static const char locals[] =
    " actual again any solver area arena argument array at bits bytes c count cursor data depth "
    "end error "
    "file "
    "first "
    "holds"
    " i index io item key kind last length list little member object out owner p packed parent path"
    " position rest result room root saved self size span start stated stream strict t tracer "
    "trial "
    "value"
    " used w wanted watch ";

/* Those of standard C, those that they include on common systems, and the drop-in runtime's. */
static const char headers[] =
    " alloca assert bytewright complex ctype dirent endian errno fcntl features fenv float iconv"
    " inttypes iso646 limits locale malloc math pthread sched setjmp signal stdalign stdarg"
    " stdatomic stdbit stdbool stddef stdint stdio stdlib stdnoreturn string strings tgmath threads"
    " time uchar unistd wchar wctype ";

static const char sockets[] =
    " accept bind connect iovec linger listen msghdr recv recvfrom recvmsg"
    " send sendmsg sendto shutdown sockaddr socket socketpair ";

static bool is_listed(const char *list, const char *name, size_t size) {
    for (const char *at = list; size > 0 && (at = strchr(at + 1, name[0])) != NULL;)
        if (at[-1] == ' ' && strncmp(at, name, size) == 0 && at[size] == ' ')
            return true;
    return false;
}

bool is_reserved_word(const char *name) {
    return strncmp(name, "bw_", 3) == 0 || is_listed(words, name, strlen(name));
}

bool is_library_name(const char *name) {
    return is_listed(library, name, strlen(name));
}

bool is_header_name(const char *name) {
    return is_listed(headers, name, strlen(name));
}

bool is_socket_name(const char *name) {
    return is_listed(sockets, name, strlen(name));
}

bool is_local_name(const char *name) {
    size_t size = strlen(name);
    while (size > 0 && name[size - 1] >= '0' && name[size - 1] <= '9')
        size--;
    return is_listed(locals, name, size);
}
