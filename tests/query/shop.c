/* shop.c - the program that the query tests ask about. */
#include "tests/query/shop.h"

struct observation *observe_shop(struct sandbox *box)
{
	perfdata_snapshot *earlier =
		SNAPSHOT(box, 10, A_COUNTER("http.requests{method=GET,code=200}", 800),
			 A_COUNTER("http.requests{method=GET,code=500}", 8),
			 A_COUNTER("http.errors", 8), A_COUNTER("remade", 50, .serial = 1),
			 A_GAUGE("queue", 5), A_TIMER("http.handle{route=a}", SAMPLES(10, 10, 10)));
	perfdata_snapshot *later = SNAPSHOT(
		box, 12, A_COUNTER("http.requests{method=GET,code=200}", 990),
		A_COUNTER("http.requests{method=GET,code=500}", 9),
		A_COUNTER("http.requests{method=PUT,code=200}", 9), A_COUNTER("http.errors", 9),
		A_COUNTER("remade", 60, .serial = 2), A_COUNTER("huge{part=1}", UINT64_MAX),
		A_COUNTER("huge{part=2}", UINT64_MAX - 1), A_COUNTER("5xx.count", 2),
		A_GAUGE("queue", -3), A_GAUGE("heap", 3 << 20, .unit = PERFDATA_BYTES),
		A_REAL("load", 0.5), A_TEXT("version", "1.2 \"beta\""),
		A_SAMPLER("idle", NO_SAMPLES),
		A_TIMER("http.handle{route=a}", SAMPLES(10, 10, 10, 20), .active = 1, .oldest = 7),
		A_TIMER("http.handle{route=b}", SAMPLES(30), .active = 2, .oldest = 90));

	return observe(box, earlier, later);
}

const char *spell_figure(struct sandbox *box, struct figure figure)
{
	if (figure.type == FIGURE_MISSING)
		return sandbox_format(box, "missing: %s", figure.why);
	return WRITTEN(box, figure_add_exact, figure);
}
