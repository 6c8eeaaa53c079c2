/* Gives a new file the access of the one that it replaces, on POSIX systems. The programs' own
 * output shares this with bw_save_bytes. */
#ifndef RUNTIME_HELPERS_FILE_ACCESS_H
#define RUNTIME_HELPERS_FILE_ACCESS_H

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/xattr.h>
#endif
#ifdef __APPLE__
#include <copyfile.h>
#endif

/* Gives the new file the old one's ACL, in place of any that its folder gave it. */
static inline bool bw_copy_acl(const char *old, int descriptor) {
#ifdef __linux__
    enum { MAX_ATTRIBUTE = 64 << 10 };
    static const char name[] = "system.posix_acl_access";
    if (getxattr(old, name, NULL, 0) < 0)
        return errno == ENOTSUP ||
               (errno == ENODATA && (fremovexattr(descriptor, name) == 0 || errno == ENODATA));
    char *acl = malloc(MAX_ATTRIBUTE);
    const ssize_t size = acl ? getxattr(old, name, acl, MAX_ATTRIBUTE) : -1;
    const bool copied = size >= 0 && fsetxattr(descriptor, name, acl, (size_t)size, 0) == 0;
    free(acl);
    return copied;
#elif defined(__APPLE__)
    const int from = open(old, O_WRONLY | O_CLOEXEC);
    const bool copied = from < 0 || fcopyfile(from, descriptor, NULL, COPYFILE_ACL) == 0;
    if (from >= 0)
        close(from);
    return copied || errno == ENOTSUP;
#else
    (void)old, (void)descriptor;
    return true;
#endif
}

/* Only root can give a file away, and only a member can keep its group. Those who change class by
 * that get what both classes had, which may set `*narrowed`. */
static inline bool bw_copy_access(const char *path, const struct stat *old, int descriptor,
                                  bool *narrowed) {
    struct stat now;
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    if (fstat(descriptor, &now) != 0 || !bw_copy_acl(path, descriptor))
        return false;
    mode_t mode = old->st_mode & 07777;
    if (now.st_gid != old->st_gid) {
        const mode_t both = mode & (mode >> 3) & S_IRWXO;
        mode = (mode_t)((mode & (S_ISUID | S_IRWXU)) | both << 3 | both);
        *narrowed = mode != (old->st_mode & 07777);
    }
    if (now.st_uid != old->st_uid)
        mode &= ~(mode_t)(S_ISUID | (access(path, X_OK) == 0 ? 0 : S_IXUSR));
    /* File systems without modes, such as FAT, say EPERM. */
    return fchmod(descriptor, mode) == 0 || errno == EPERM;
}

#endif
