/* peak COMMAND...: prints the most bytes that a command had resident, and ends as it did.
 * A child's peak starts at its parent's, so this is a small process apart from the driver. */
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int count, char **arguments) {
    const pid_t child = count > 1 ? fork() : -1;
    if (child == 0) {
        if (freopen("/dev/null", "w", stdout))
            execvp(arguments[1], arguments + 1);
        _exit(127);
    }
    int status = 0;
    struct rusage usage;
    if (child < 0 || waitpid(child, &status, 0) < 0 || getrusage(RUSAGE_CHILDREN, &usage) != 0)
        return 127;
    printf("%ld\n", usage.ru_maxrss * 1024);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 126;
}
