/* exceptions.cpp - scopes that an exception unwinds, and C++ strings as label values. */
#include <perfdata.h>

#include <stdexcept>
#include <string>
#include <string_view>

namespace shop
{
PERFDATA_DEFINE(counter, orders, "orders{item,size}", PERFDATA_EVENTS, "Orders");
PERFDATA_DEFINE(timer, ordering, "ordering", 0, "Time taking an order");

/* Made before main(), but after the metrics. */
struct FirstOrder {
	FirstOrder()
	{
		perfdata_inc(PERFDATA_WITH(orders, "tea", 2));
	}
} first_order;

static void order(std::string_view item)
{
	PERFDATA_SCOPE(ordering);

	perfdata_inc(PERFDATA_WITH(orders, item, std::string("2")));
	throw std::runtime_error("sold out");
}
} // namespace shop

int main()
{
	perfdata_summary summary;

	try {
		shop::order(std::string_view("teapot").substr(0, 3));
	} catch (const std::runtime_error &) {
		perfdata_timer_get(shop::ordering, &summary);
		printf("%d orders, %d timed, %d active\n",
		       static_cast<int>(
			       perfdata_counter_get(PERFDATA_WITH(shop::orders, "tea", 2U))),
		       static_cast<int>(summary.count), static_cast<int>(summary.active));
	}
}
