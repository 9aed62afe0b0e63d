/* prefork.c - a server whose worker processes come and go, with one set of totals.
 *
 *	prefork [PORT]
 *
 * Kill a worker however you like: what it counted stays, and what it added to a level goes.
 */
#include "loopback.h"

#include <perfdata.h>

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	WORKERS = 4,
	REQUESTS_PER_WORKER = 100
};

PERFDATA_DEFINE(counter, requests, "http.requests", PERFDATA_EVENTS, "Requests served");
PERFDATA_DEFINE(timer, handling, "http.handle", 0, "Time from a connection to its answer");
PERFDATA_DEFINE(counter, started, "workers.started", PERFDATA_EVENTS, "Workers forked");
PERFDATA_DEFINE(level, alive, "workers.alive", PERFDATA_NONE, "Workers running");
PERFDATA_DEFINE(level, busy, "workers.busy", PERFDATA_NONE, "Workers that have a connection");

static void serve(int connection)
{
	PERFDATA_SCOPE(handling);
	char request[4096];

	perfdata_level_add(busy, 1);
	if (read(connection, request, sizeof(request)) > 0) {
		perfdata_inc(requests);
		dprintf(connection, "HTTP/1.0 200 OK\r\n\r\n%d\n", getpid());
	}
	perfdata_level_add(busy, -1);
}

/* A worker needs no set-up or clean-up call: after a fork the same handles work. */
static void work(int listener)
{
	perfdata_level_add(alive, 1);
	for (int served = 0; served < REQUESTS_PER_WORKER; served++) {
		int connection = accept(listener, NULL, NULL);

		serve(connection);
		close(connection);
	}
}

static pid_t start_worker(int listener, const sigset_t *blocked)
{
	pid_t worker = fork();

	if (worker < 0) {
		warn("cannot fork");
		return 0;
	}
	if (worker == 0) {
		sigprocmask(SIG_UNBLOCK, blocked, NULL);
		work(listener);
		exit(0);
	}
	perfdata_inc(started);
	return worker;
}

int main(int argc, char **argv)
{
	pid_t workers[WORKERS] = { 0 };
	sigset_t events;

	perfdata_open("prefork", NULL);
	signal(SIGPIPE, SIG_IGN);
	sigemptyset(&events);
	sigaddset(&events, SIGCHLD);
	sigaddset(&events, SIGINT);
	sigaddset(&events, SIGTERM);
	sigprocmask(SIG_BLOCK, &events, NULL);

	int listener = loopback_listen(argc > 1 ? argv[1] : "0");

	for (int event = SIGCHLD; event == SIGCHLD; sigwait(&events, &event))
		for (int i = 0; i < WORKERS; i++)
			if (!workers[i] || waitpid(workers[i], NULL, WNOHANG) != 0)
				workers[i] = start_worker(listener, &events);

	/* The last process to exit removes the region, so the workers go first. */
	for (int i = 0; i < WORKERS; i++)
		if (workers[i] && kill(workers[i], SIGTERM) == 0)
			waitpid(workers[i], NULL, 0);
	return 0;
}
