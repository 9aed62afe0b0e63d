/* show.c - perfstat show: one snapshot. */
#include "perfstat/command.h"
#include "perfstat/feed/feed.h"
#include "perfstat/print/printer.h"
#include "perfstat/selectors.h"

static int show_reading(struct printer *printer, struct feed *feed, uint64_t interval_ns)
{
	struct reading reading;
	int status =
		interval_ns ? feed_over(feed, interval_ns, &reading) : feed_latest(feed, &reading);

	if (status == STATUS_OK)
		status = selectors_check(printer->selection, reading.snapshot);
	if (status != STATUS_OK)
		return status;

	const struct observation observation = { reading.snapshot, reading.delta,
						 reading.delta != NULL };

	return printer_print(printer, &observation);
}

static int show(const struct options *options)
{
	struct printer printer;
	struct feed *feed = NULL;
	int status = printer_open(&printer, options, options->operands);

	if (status == STATUS_OK)
		status = feed_open(&options->target, NULL, &feed);
	if (status == STATUS_OK)
		status = show_reading(&printer, feed, options->interval_ns);
	printer_close(&printer);
	return feed_close(feed, status);
}

const struct command show_command = {
	.name = "show",
	.synopsis = "TARGET [OPTIONS] [SELECTOR...]",
	.summary = "print one snapshot",
	.examples = "perfstat show -p 4242\n"
		    "perfstat show -n checkout 'http.*' -i 5s\n"
		    "perfstat show -n checkout --sum -o prometheus\n"
		    "perfstat show -f night.db --at 03:00 -o json\n",
	.options = OPTIONS_TARGET | OPTION_SUM | OPTION_AT | OPTIONS_RANGE | OPTION_INTERVAL |
		   OPTION_WIDE,
	.formats = FORMATS_SNAPSHOT | FORMAT_HSPERFDATA,
	.operands = OPERANDS_SELECTORS,
	.run = show,
};
