/* publisher.c - a writer that does what each line of its input says, then answers "ok".
 *
 *	publisher [NAME [OPTION...]]	as if the first line were `open NAME OPTION...`
 *
 * Words are separated by spaces, and \xNN in one stands for that byte. A SERIES is `name` or
 * `name{key=value,key=value}`. An update creates its metric if need be, with no unit and no help.
 * A bad line ends it with status 2, and the end of the input with status 0.
 *
 *	open NAME [instance=I] [limit=BYTES] [group=G] [lanes=N] [keep] [fenced]
 *					prints the result unless it is 0
 *	close
 *	new KIND NAME{KEY,KEY} [UNIT [HELP...]]
 *					KIND: counter gauge real level text sampler timer event
 *					UNIT: none events bytes nanoseconds ticks hertz ratio;
 *					for a timer `cpu` or `none`; for a text its capacity
 *	constant NAME VALUE		cap NAME N		remove SERIES
 *	add SERIES N			a counter
 *	set SERIES V			a gauge; `move SERIES D` adds to it
 *	real SERIES V			level SERIES D		text SERIES WORD...
 *	sample SERIES V...		record SERIES NANOSECONDS...
 *	start SERIES			stop			a span; stop ends the innermost
 *	begin SERIES			end			the same by perfdata_timer_begin()
 *	phase-start SERIES		phase-end SERIES
 *	timing on|off			trace GLOB [off]	emit NAME V...
 *	many KIND PREFIX N		makes PREFIX.m0 and so on, each updated by its number plus 1
 *	hot SERIES [TIMER]		a thread adds 1 for ever, each time within a span of TIMER
 *	cool				ends those threads, and prints how much they added
 *	thread-name NAME		report [GLOB]
 *	repeat N LINE			does LINE N times
 *	fork LINE [; LINE...]		a worker does these, then waits to be killed (unless one is
 *					`exit`); prints its PID when it has done them
 *	kill PID			kills and reaps a worker
 *	exit [STATUS]			answers, then exits
 */
#include <perfdata_reader.h>

#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
	MOST_LABELS = 16,
	MOST_OPEN = 256,
	MOST_WORDS = 256,
	TEXT_CAPACITY = 256
};

/* Handles of every kind are one integer, so this program keeps just that. */
#define AS(kind, id) ((perfdata_##kind){ id })

struct metric {
	char *name;
	perfdata_kind kind;
	uint64_t id;
	struct metric *next;
};

struct hot_thread {
	pthread_t thread;
	perfdata_counter counter;
	perfdata_timer timer;
	uint64_t added;
};

static struct metric *metrics;
static perfdata_span spans[MOST_OPEN];
static size_t span_count;
static struct {
	perfdata_timer timer;
	perfdata_ticks ticks;
} begun[MOST_OPEN];
static size_t begun_count;
static struct hot_thread hot_threads[MOST_OPEN];
static size_t hot_count;
static atomic_bool cooling;
static bool is_worker;

static void obey(char **words);

static void require(bool holds, const char *problem, const char *word)
{
	if (!holds) {
		fprintf(stderr, "publisher: %s: %s\n", problem, word);
		exit(2);
	}
}

/* Negative numbers wrap, and so come back whole in a signed parameter. */
static uint64_t number(const char *word)
{
	return strtoull(word, NULL, 0);
}

static char *unescape(char *word)
{
	char *out = word;

	for (const char *in = word; *in; out++) {
		if (in[0] == '\\' && in[1] == 'x' && in[2] && in[3]) {
			*out = (char)strtol((char[]){ in[2], in[3], '\0' }, NULL, 16);
			in += 4;
		} else {
			*out = *in++;
		}
	}
	*out = '\0';
	return word;
}

/* The result lasts until the next call. */
static char *join(char **words)
{
	static char text[1 << 17];
	size_t length = 0;

	text[0] = '\0';
	for (; *words && length < sizeof(text); words++)
		length += (size_t)snprintf(text + length, sizeof(text) - length, "%s%s", *words,
					   words[1] ? " " : "");
	return unescape(text);
}

static perfdata_kind kind_named(const char *word)
{
	perfdata_kind kind = 0;

	while (perfdata_kind_name(kind) && strcmp(perfdata_kind_name(kind), word) != 0)
		kind++;
	require(perfdata_kind_name(kind), "no such kind", word);
	return kind;
}

static perfdata_unit unit_named(const char *word)
{
	perfdata_unit unit = 0;

	while (perfdata_unit_name(unit) && strcmp(perfdata_unit_name(unit), word) != 0)
		unit++;
	require(perfdata_unit_name(unit), "no such unit", word);
	return unit;
}

#define NUMERIC_KINDS(X) \
	X(COUNTER, counter) X(GAUGE, gauge) X(REAL, real) X(LEVEL, level) X(SAMPLER, sampler)
#define LABELLED_KINDS(X) NUMERIC_KINDS(X) X(TEXT, text) X(TIMER, timer)

static uint64_t create(perfdata_kind kind, const char *name, const char *unit, const char *help)
{
	switch (kind) {
#define CREATE(KIND, kind) \
	case PERFDATA_##KIND: \
		return perfdata_##kind##_new(name, unit ? unit_named(unit) : PERFDATA_NONE, help) \
			.id;
		NUMERIC_KINDS(CREATE)
	case PERFDATA_TEXT:
		return perfdata_text_new(name, unit ? number(unit) : TEXT_CAPACITY, help).id;
	case PERFDATA_TIMER:
		return perfdata_timer_new(name, unit && strcmp(unit, "cpu") == 0 ? PERFDATA_CPU : 0,
					  help)
			.id;
	default:
		return perfdata_event_new(name, help).id;
	}
}

static struct metric *remember(perfdata_kind kind, const char *name, uint64_t id)
{
	struct metric *metric = malloc(sizeof(*metric));

	require(metric, "out of memory", name);
	*metric = (struct metric){ strndup(name, strcspn(name, "{")), kind, id, metrics };
	metrics = metric;
	return metric;
}

static struct metric *recall(const char *series)
{
	size_t length = strcspn(series, "{");

	for (struct metric *metric = metrics; metric; metric = metric->next)
		if (strlen(metric->name) == length && memcmp(metric->name, series, length) == 0)
			return metric;
	return NULL;
}

static struct metric *known(const char *series)
{
	struct metric *metric = recall(series);

	require(metric, "no such metric", series);
	return metric;
}

static uint64_t find_series(perfdata_kind kind, const char *series)
{
	perfdata_label_value values[MOST_LABELS];
	size_t count = 0;
	char copy[8192];
	char declaration[sizeof(copy)];
	char *rest = copy;

	snprintf(copy, sizeof(copy), "%s", series);
	char *end = stpcpy(declaration, strsep(&rest, "{"));

	for (; rest && strchr(rest, '=') && count < MOST_LABELS; count++) {
		end = stpcpy(stpcpy(end, count ? "," : "{"), strsep(&rest, "="));
		const char *value = unescape(strsep(&rest, ",}"));

		values[count] = PERFDATA_STRN(value, strlen(value));
	}
	stpcpy(end, count ? "}" : "");

	struct metric *metric = recall(series);

	if (!metric)
		metric = remember(kind, series, create(kind, declaration, NULL, NULL));
	require(metric->kind == kind, "it has another kind", series);
#define WITH(KIND, type) \
	if (count && kind == PERFDATA_##KIND) \
		return perfdata_##type##_with(AS(type, metric->id), count, values).id;
	LABELLED_KINDS(WITH)
	return metric->id;
}

static void update(perfdata_kind kind, uint64_t id, uint64_t value)
{
	if (kind == PERFDATA_COUNTER)
		perfdata_add(AS(counter, id), value);
	else if (kind == PERFDATA_GAUGE)
		perfdata_gauge_set(AS(gauge, id), (int64_t)value);
	else if (kind == PERFDATA_LEVEL)
		perfdata_level_add(AS(level, id), (int64_t)value);
	else if (kind == PERFDATA_SAMPLER)
		perfdata_sample(AS(sampler, id), value);
	else if (kind == PERFDATA_TIMER)
		perfdata_timer_record(AS(timer, id), value);
	else if (kind == PERFDATA_REAL)
		perfdata_real_set(AS(real, id), (double)value);
}

#define DEFINE_UPDATE(name, kind) \
	static void name(char **words) \
	{ \
		uint64_t id = find_series(kind, words[0]); \
		while (*++words) \
			update(kind, id, number(*words)); \
	}
DEFINE_UPDATE(do_add, PERFDATA_COUNTER)
DEFINE_UPDATE(do_set, PERFDATA_GAUGE)
DEFINE_UPDATE(do_level, PERFDATA_LEVEL)
DEFINE_UPDATE(do_sample, PERFDATA_SAMPLER)
DEFINE_UPDATE(do_record, PERFDATA_TIMER)

static perfdata_timer find_timer(const char *series)
{
	return AS(timer, find_series(PERFDATA_TIMER, series));
}

static void do_open(char **words)
{
	perfdata_options options = { .size = sizeof(options) };

	for (char **word = words + 1; *word; word++) {
		char *value = *word;
		const char *key = strsep(&value, "=");

		if (strcmp(key, "keep") == 0)
			options.keep = 1;
		else if (strcmp(key, "fenced") == 0)
			options.fenced = 1;
		else if (value && strcmp(key, "instance") == 0)
			options.instance = unescape(value);
		else if (value && strcmp(key, "group") == 0)
			options.group = value;
		else if (value && strcmp(key, "limit") == 0)
			options.limit = number(value);
		else if (value && strcmp(key, "lanes") == 0)
			options.lanes = number(value);
		else
			require(false, "no such option", key);
	}
	int result = perfdata_open(unescape(words[0]), &options);

	if (result)
		printf("%d\n", result);
}

static void do_close(char **words)
{
	(void)words;
	perfdata_close();
}

static void do_new(char **words)
{
	perfdata_kind kind = kind_named(words[0]);
	const char *help = words[2] ? join(words + 3) : NULL;

	remember(kind, words[1], create(kind, unescape(words[1]), words[2], help));
}

static void do_constant(char **words)
{
	perfdata_constant(words[0], PERFDATA_NONE, (int64_t)number(words[1]), NULL);
}

static void do_cap(char **words)
{
	perfdata_series_cap(known(words[0])->id, number(words[1]));
}

static void do_remove(char **words)
{
	struct metric *metric = known(words[0]);
	uint64_t id = find_series(metric->kind, words[0]);

#define REMOVE(KIND, type) \
	if (metric->kind == PERFDATA_##KIND) \
		perfdata_##type##_remove(AS(type, id));
	LABELLED_KINDS(REMOVE)
	REMOVE(EVENT, event)
	if (id == metric->id)
		metric->name[0] = '\0';
}

static void do_move(char **words)
{
	perfdata_gauge_add(AS(gauge, find_series(PERFDATA_GAUGE, words[0])),
			   (int64_t)number(words[1]));
}

static void do_real(char **words)
{
	locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

	perfdata_real_set(AS(real, find_series(PERFDATA_REAL, words[0])),
			  strtod_l(words[1], NULL, plain));
	freelocale(plain);
}

static void do_text(char **words)
{
	perfdata_text_set(AS(text, find_series(PERFDATA_TEXT, words[0])), join(words + 1));
}

static void do_start(char **words)
{
	require(span_count < MOST_OPEN, "too many open spans", words[0]);
	spans[span_count++] = perfdata_start(find_timer(words[0]));
}

static void do_stop(char **words)
{
	(void)words;
	require(span_count, "nothing is started", "stop");
	perfdata_stop(spans[--span_count]);
}

static void do_begin(char **words)
{
	require(begun_count < MOST_OPEN, "too much is begun", words[0]);
	begun[begun_count].timer = find_timer(words[0]);
	begun[begun_count].ticks = perfdata_timer_begin(begun[begun_count].timer);
	begun_count++;
}

static void do_end(char **words)
{
	(void)words;
	require(begun_count, "nothing is begun", "end");
	begun_count--;
	perfdata_timer_end(begun[begun_count].timer, begun[begun_count].ticks);
}

static void do_phase_start(char **words)
{
	perfdata_phase_start(find_timer(words[0]));
}

static void do_phase_end(char **words)
{
	perfdata_phase_end(find_timer(words[0]));
}

static void do_timing(char **words)
{
	perfdata_timing(strcmp(words[0], "on") == 0);
}

static void do_trace(char **words)
{
	perfdata_trace(words[0], !words[1] || strcmp(words[1], "off") != 0);
}

static void do_emit(char **words)
{
	int64_t values[MOST_WORDS];
	size_t count = 0;

	for (; words[count + 1]; count++)
		values[count] = (int64_t)number(words[count + 1]);
	perfdata_event_emit(AS(event, known(words[0])->id), count, values);
}

static void do_many(char **words)
{
	perfdata_kind kind = kind_named(words[0]);
	char name[512];

	for (uint64_t i = 0; i < number(words[2]); i++) {
		snprintf(name, sizeof(name), "%s.m%" PRIu64, words[1], i);
		update(kind, create(kind, name, NULL, "One of many"), i + 1);
	}
}

static void *run_hot(void *context)
{
	struct hot_thread *hot = context;

	do {
		PERFDATA_SCOPE(hot->timer);
		perfdata_inc(hot->counter);
		hot->added++;
	} while (!atomic_load_explicit(&cooling, memory_order_relaxed));
	return NULL;
}

static void do_hot(char **words)
{
	require(hot_count < MOST_OPEN, "too many threads", words[0]);
	struct hot_thread *hot = &hot_threads[hot_count++];

	*hot = (struct hot_thread){ .counter.id = find_series(PERFDATA_COUNTER, words[0]) };
	if (words[1])
		hot->timer = find_timer(words[1]);
	require(pthread_create(&hot->thread, NULL, run_hot, hot) == 0, "no thread", words[0]);
}

static void do_cool(char **words)
{
	uint64_t added = 0;

	(void)words;
	cooling = true;
	while (hot_count) {
		pthread_join(hot_threads[--hot_count].thread, NULL);
		added += hot_threads[hot_count].added;
	}
	cooling = false;
	printf("%" PRIu64 "\n", added);
}

static void do_thread_name(char **words)
{
	prctl(PR_SET_NAME, join(words));
}

static void do_report(char **words)
{
	perfdata_report(stdout, words[0]);
}

static void do_repeat(char **words)
{
	for (uint64_t left = number(words[0]); left; left--)
		obey(words + 1);
}

__attribute__((noreturn)) static void work(char **words, int done)
{
	char **line = words;

	is_worker = true;
	hot_count = 0;
	for (; *words; words++) {
		if (strcmp(*words, ";") == 0) {
			*words = NULL;
			obey(line);
			line = words + 1;
		}
	}
	obey(line);
	fflush(stdout);
	close(done);
	for (;;)
		pause();
}

static void do_fork(char **words)
{
	int done[2];
	char nothing;

	fflush(stdout);
	require(pipe(done) == 0, "no pipe", strerror(errno));
	pid_t worker = fork();

	require(worker >= 0, "cannot fork", strerror(errno));
	if (worker == 0)
		work(words, done[1]);
	close(done[1]);
	require(read(done[0], &nothing, 1) == 0, "lost a worker", strerror(errno));
	close(done[0]);
	printf("%d\n", worker);
}

static void do_kill(char **words)
{
	pid_t worker = (pid_t)number(words[0]);
	pid_t ended = worker > 0 ? waitpid(worker, NULL, WNOHANG) : -1;

	require(ended >= 0, "no such worker", words[0]);
	if (!ended) {
		kill(worker, SIGKILL);
		waitpid(worker, NULL, 0);
	}
}

static void do_exit(char **words)
{
	if (!is_worker)
		puts("ok");
	exit(words[0] ? (int)number(words[0]) : 0);
}

static const struct command {
	const char *name;
	size_t fewest_words;
	void (*run)(char **words);
} commands[] = {
	{ "open", 1, do_open },
	{ "close", 0, do_close },
	{ "new", 2, do_new },
	{ "constant", 2, do_constant },
	{ "cap", 2, do_cap },
	{ "remove", 1, do_remove },
	{ "add", 2, do_add },
	{ "set", 2, do_set },
	{ "move", 2, do_move },
	{ "real", 2, do_real },
	{ "level", 2, do_level },
	{ "text", 1, do_text },
	{ "sample", 1, do_sample },
	{ "record", 1, do_record },
	{ "start", 1, do_start },
	{ "stop", 0, do_stop },
	{ "begin", 1, do_begin },
	{ "end", 0, do_end },
	{ "phase-start", 1, do_phase_start },
	{ "phase-end", 1, do_phase_end },
	{ "timing", 1, do_timing },
	{ "trace", 1, do_trace },
	{ "emit", 1, do_emit },
	{ "many", 3, do_many },
	{ "hot", 1, do_hot },
	{ "cool", 0, do_cool },
	{ "thread-name", 1, do_thread_name },
	{ "report", 0, do_report },
	{ "repeat", 2, do_repeat },
	{ "fork", 0, do_fork },
	{ "kill", 1, do_kill },
	{ "exit", 0, do_exit },
};

/* An empty line does nothing, so its "ok" shows that the publisher has started. */
static void obey(char **words)
{
	if (!words[0])
		return;
	for (size_t i = 0; i < sizeof(commands) / sizeof(*commands); i++) {
		if (strcmp(commands[i].name, words[0]) != 0)
			continue;
		for (size_t word = 1; word <= commands[i].fewest_words; word++)
			require(words[word], "too few words", words[0]);
		commands[i].run(words + 1);
		return;
	}
	require(false, "no such command", words[0]);
}

int main(int argc, char **argv)
{
	static char line[1 << 17];

	setlocale(LC_ALL, "");
	if (argc > 1)
		do_open(argv + 1);
	while (fgets(line, sizeof(line), stdin)) {
		char *words[MOST_WORDS + 1] = { 0 };
		size_t count = 0;
		char *rest;

		for (char *word = strtok_r(line, " \n", &rest); word;
		     word = strtok_r(NULL, " \n", &rest)) {
			require(count < MOST_WORDS, "too many words", words[0]);
			words[count++] = word;
		}
		obey(words);
		puts("ok");
		fflush(stdout);
	}
	return 0;
}
