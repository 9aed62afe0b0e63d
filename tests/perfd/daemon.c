/* daemon.c - a real perfd for one test, on a loopback port of its own. */
#include "tests/perfd/daemon.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define LISTENING "listening on http://127.0.0.1:"

static const char *unless_given(const char *settings, const char *key, const char *line)
{
	const char *found = strstr(settings, key);

	return found && (found == settings || found[-1] == '\n') ? "" : line;
}

void write_settings(struct sandbox *box, const char *settings)
{
	write_file(box, "perfd.yaml",
		   sandbox_format(box, "%s\n%s%s%s%s", settings,
				  unless_given(settings, "interval:", "interval: 20ms\n"),
				  unless_given(settings, "http:", "http: { timeout: 1h }\n"),
				  unless_given(settings, "listen:", "listen: 127.0.0.1:0\n"),
				  unless_given(settings, "discovery:",
					       "discovery: { processes: no, jvms: no }\n")));
}

struct daemon *daemon_start_under(struct sandbox *box, const char *const *wrapper,
				  const char *settings)
{
	const char *const command[] = {
		program_path(box, "perfd"), "-c", "perfd.yaml", "--data", "data", NULL
	};
	struct daemon *daemon = sandbox_allocate(box, sizeof(*daemon));
	const char *words[32];
	size_t count = 0;

	for (; wrapper && wrapper[count]; count++)
		words[count] = wrapper[count];
	memcpy((void *)(words + count), (const void *)command, sizeof(command));
	write_settings(box, settings);
	daemon->box = box;
	daemon->child = child_start_with(box, (struct launch){ .argv = words });

	const char *port = strstr(child_await_error(daemon->child, "listening on "), LISTENING);

	daemon->port = port ? (int)strtol(port + strlen(LISTENING), NULL, 10) : 0;
	return daemon;
}

struct daemon *daemon_start(struct sandbox *box, const char *settings)
{
	return daemon_start_under(box, NULL, settings);
}

static size_t reloads_logged(struct daemon *daemon)
{
	const char *log = child_errors(daemon->child);

	return count_occurrences(log, "reloaded ") + count_occurrences(log, "keeping the old");
}

void daemon_reload(struct daemon *daemon, const char *settings)
{
	size_t before = reloads_logged(daemon);

	write_settings(daemon->box, settings);
	child_signal(daemon->child, SIGHUP);
	wait_until(reloads_logged(daemon) > before);
}

char *daemon_stop(struct daemon *daemon)
{
	struct result result = child_end(daemon->child, SIGTERM);

	assert_succeeds(result);
	return result.err;
}

static char *fetch(struct daemon *daemon, const char *path)
{
	struct http_reply reply = http_get(daemon->box, daemon->port, path);

	if (reply.status != 200)
		fail_because("%s gave %d: %s", path, reply.status, reply.body);
	return reply.body;
}

char *scrape(struct daemon *daemon)
{
	return fetch(daemon, "/metrics");
}

json_object *api(struct daemon *daemon, const char *path)
{
	return parse_json(daemon->box,
			  fetch(daemon, sandbox_format(daemon->box, "/api/v1/%s", path)));
}

double exposed(const char *page, const char *metric, const char *labels)
{
	size_t length = strlen(metric);

	for (const char *line = page, *end; (end = strchr(line, '\n')); line = end + 1) {
		size_t size = (size_t)(end - line);

		if (strncmp(line, metric, length) == 0 && line[length] == '{' &&
		    memmem(line, size, labels, strlen(labels)))
			return strtod(memrchr(line, ' ', size), NULL);
	}
	return NAN;
}

void await_exposed(struct daemon *daemon, const char *metric, const char *labels, double value)
{
	wait_until(exposed(scrape(daemon), metric, labels) == value);
}

static double samples_taken(struct daemon *daemon)
{
	json_object *own = api(daemon, "snapshot?region=perfd&select=perfd.sample");

	return member_real(own, "metrics.0.count");
}

void await_samples(struct daemon *daemon, int count)
{
	double wanted = samples_taken(daemon) + count + 1;

	wait_until(samples_taken(daemon) >= wanted);
}

json_object *listed_run(struct daemon *daemon, const struct child *program)
{
	json_object *runs = member_at(api(daemon, "regions"), "regions");

	for (size_t i = 0; i < json_object_array_length(runs); i++)
		if (member_signed(json_object_array_get_idx(runs, i), "pid") == program->pid)
			return json_object_array_get_idx(runs, i);
	return NULL;
}

const char *listed_state(struct daemon *daemon, const struct child *program)
{
	json_object *run = listed_run(daemon, program);

	return run ? member_text(run, "state") : "";
}

struct child *publish(struct daemon *daemon, const char *name, const char *line)
{
	struct child *program = child_start(daemon->box, "tests/publisher", NULL);

	/* Before the open, so that perfd never sees the region without it. */
	child_ask(program, "%s", line);
	child_ask(program, "open %s", name);
	wait_until(listed_run(daemon, program));
	return program;
}

struct child *publish_as(struct sandbox *box, unsigned uid, const char *name, const char *line)
{
	skip_unless_root();

	/* A copy, since the build tree may be closed to other users. */
	assert_succeeds(run_shell(
		box, "cp -u '%s' '%s' . && chmod a+rx . publisher libperfdata.so.1",
		program_path(box, "tests/publisher"), build_path(box, "lib/libperfdata.so.1")));

	struct child *program = child_start(
		box, "setpriv", sandbox_format(box, "--reuid=%u", uid),
		sandbox_format(box, "--regid=%u", uid), "--clear-groups", "--", "env",
		sandbox_format(box, "LD_LIBRARY_PATH=%s", box->directory), "./publisher", NULL);

	child_ask(program, "%s", line);
	child_ask(program, "open %s", name);
	return program;
}
