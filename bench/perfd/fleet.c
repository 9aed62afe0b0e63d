/* fleet.c - busy programs, and a perfd with its default settings that watches only them. */
#include "bench/perfd/fleet.h"

#include "tests/support/random.h"

#include <arpa/inet.h>
#include <limits.h>
#include <perfdata.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	SERIES = METRICS_PER_PROGRAM * SERIES_PER_METRIC,
	PATIENCE_SECONDS = 30
};

/* Every series changes in every second, by an amount that history cannot predict. */
void fleet_be_program(void)
{
	static perfdata_counter counters[SERIES];
	struct random random = { (uint64_t)getpid() };

	if (perfdata_open("worker", NULL) != 0)
		_exit(EXIT_FAILURE);
	for (int i = 0; i < SERIES; i++) {
		char name[64];

		snprintf(name, sizeof(name), "service.requests%d{route}", i / SERIES_PER_METRIC);
		counters[i] = PERFDATA_WITH(
			perfdata_counter_new(name, PERFDATA_EVENTS, "Requests served"),
			i % SERIES_PER_METRIC);
	}
	for (;;) {
		for (int i = 0; i < SERIES; i++)
			perfdata_add(counters[i], 1 + random_below(&random, 100));
		sleep(1);
	}
}

static int await_port(const char *log)
{
	for (int attempt = 0; attempt < 10 * PATIENCE_SECONDS; attempt++, usleep(100000)) {
		FILE *file = fopen(log, "re");
		char text[4096] = "";

		if (!file)
			continue;
		text[fread(text, 1, sizeof(text) - 1, file)] = '\0';
		fclose(file);
		if (strstr(text, "listening on"))
			return (int)strtol(strrchr(text, ':') + 1, NULL, 10);
	}
	bench_fail("perfd did not start; see %s", log);
}

static int ask_for_metrics(const struct fleet *fleet)
{
	static const char request[] = "GET /metrics HTTP/1.0\r\n\r\n";
	struct sockaddr_in address = { .sin_family = AF_INET,
				       .sin_port = htons((uint16_t)fleet->port),
				       .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);

	if (connect(connection, (struct sockaddr *)&address, sizeof(address)) != 0 ||
	    write(connection, request, strlen(request)) < 0)
		bench_fail("cannot reach perfd");
	return connection;
}

static int series_served(const struct fleet *fleet)
{
	FILE *page = fdopen(ask_for_metrics(fleet), "r");
	char line[1024];
	int count = 0;

	if (!page)
		bench_fail("cannot read from perfd");
	while (fgets(line, sizeof(line), page))
		count += strncmp(line, "service_requests", strlen("service_requests")) == 0;
	fclose(page);
	return count;
}

struct fleet fleet_start(const char *directory, int programs)
{
	char place[PATH_MAX];
	char log[PATH_MAX];

	snprintf(place, sizeof(place), "%s/%d", directory, programs);
	snprintf(log, sizeof(log), "%s/%d.log", directory, programs);
	if (mkdir(place, 0700) != 0 || setenv("PERFDATA_DIR", place, 1) != 0)
		bench_fail("cannot make %s", place);
	for (int i = 0; i < programs; i++)
		bench_start((const char *[]){ "/proc/self/exe", FLEET_PROGRAM, NULL }, NULL);

	const char *const command[] = {
		"sh", "-c", "exec perfd --listen 127.0.0.1:0 --data \"$PERFDATA_DIR/data\" 2>&1",
		NULL
	};
	struct fleet fleet = { .perfd = bench_start(command, log) };

	fleet.port = await_port(log);
	for (int waited = 0; series_served(&fleet) < programs * SERIES; waited++, sleep(1))
		if (waited == PATIENCE_SECONDS)
			bench_fail("perfd does not serve every series");
	return fleet;
}

void fleet_scrape(const struct fleet *fleet)
{
	static char piece[1 << 18];
	int connection = ask_for_metrics(fleet);

	while (read(connection, piece, sizeof(piece)) > 0)
		continue;
	close(connection);
}

double fleet_resident_bytes(const struct fleet *fleet)
{
	char text[128];

	snprintf(text, sizeof(text), "/proc/%d/statm", fleet->perfd);

	FILE *file = fopen(text, "re");

	if (!file || !fgets(text, sizeof(text), file))
		bench_fail("perfd has ended");
	fclose(file);
	return strtod(strchr(text, ' '), NULL) * getpagesize();
}
