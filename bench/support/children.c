/* children.c - what another program costs in time and memory. */
#include "bench/support/bench.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static char directory[] = "/dev/shm/bench.perfdata.XXXXXX";
static pid_t directory_owner;

static void remove_directory(void)
{
	if (getpid() == directory_owner)
		bench_run((const char *[]){ "rm", "-rf", directory, NULL }, NULL);
}

const char *bench_directory(void)
{
	if (!directory_owner) {
		if (!mkdtemp(directory))
			bench_fail("cannot make %s: %s", directory, strerror(errno));
		directory_owner = getpid();
		setenv("PERFDATA_DIR", directory, 1);
		atexit(remove_directory);
	}
	return directory;
}

pid_t bench_start(const char *const *argv, const char *output)
{
	pid_t child = fork();

	if (child < 0)
		bench_fail("cannot fork: %s", strerror(errno));
	if (child > 0)
		return child;

	int file =
		open(output ? output : "/dev/null", O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	if (file >= 0 && dup2(file, STDOUT_FILENO) >= 0)
		execvp(argv[0], (char *const *)argv);
	perror(argv[0]);
	_exit(127);
}

static double nanoseconds(struct timeval time)
{
	return (double)time.tv_sec * 1e9 + (double)time.tv_usec * 1e3;
}

struct child_cost bench_run(const char *const *argv, const char *output)
{
	double start = bench_now_ns();
	struct rusage usage;
	int status;

	if (wait4(bench_start(argv, output), &status, 0, &usage) < 0 || status != 0)
		bench_fail("%s failed", argv[0]);
	return (struct child_cost){
		.wall_ns = bench_now_ns() - start,
		.cpu_ns = nanoseconds(usage.ru_utime) + nanoseconds(usage.ru_stime),
		.peak_bytes = (double)usage.ru_maxrss * 1024,
	};
}

static double peak_bytes(pid_t child)
{
	static const char key[] = "VmHWM:";
	char text[256];
	double peak = 0;

	snprintf(text, sizeof(text), "/proc/%d/status", child);
	FILE *status = fopen(text, "re");

	while (status && fgets(text, sizeof(text), status))
		if (strncmp(text, key, strlen(key)) == 0)
			peak = strtod(text + strlen(key), NULL) * 1024;
	if (status)
		fclose(status);
	return peak;
}

struct child_cost bench_cost_so_far(pid_t child)
{
	struct child_cost cost = { .wall_ns = bench_now_ns(), .peak_bytes = peak_bytes(child) };
	struct timespec used;
	clockid_t clock;

	if (cost.peak_bytes == 0 || clock_getcpuclockid(child, &clock) != 0 ||
	    clock_gettime(clock, &used) != 0)
		bench_fail("process %d ended too soon", child);
	cost.cpu_ns = (double)used.tv_sec * 1e9 + (double)used.tv_nsec;
	return cost;
}

void bench_stop(pid_t child)
{
	kill(child, SIGTERM);
	waitpid(child, NULL, 0);
}
