/* labels.cpp - finding one of 1,000 series by two labels, and adding one. */
#include "bench/writer/writer.h"

#include <prometheus/counter.h>
#include <prometheus/registry.h>
#include <vector>

namespace
{
constexpr size_t route_count = 100;
constexpr size_t code_count = 10;

struct Request {
	std::string route;
	std::string code;
};

std::vector<Request> requests;
size_t cursor;

const Request &next_request()
{
	cursor = cursor + 1 == requests.size() ? 0 : cursor + 1;
	return requests[cursor];
}
} // namespace

void bench_labels()
{
	static perfdata_counter ours =
		perfdata_counter_new("requests{route,code}", PERFDATA_EVENTS, nullptr);
	static prometheus::Registry registry;
	static auto &theirs = prometheus::BuildCounter().Name("requests").Register(registry);

	for (size_t series = 0; series < route_count * code_count; series++)
		requests.push_back({ "/api/v1/" + std::to_string(series % route_count),
				     std::to_string(200 + series / route_count) });

	auto add_ours = [](size_t) {
		const Request &request = next_request();

		perfdata_inc(PERFDATA_WITH(ours, request.route.c_str(), request.code.c_str()));
	};
	auto add_theirs = [](size_t) {
		const Request &request = next_request();

		theirs.Add({ { "route", request.route }, { "code", request.code } }).Increment();
	};
	auto count_ours = [] {
		uint64_t sum = 0;

		for (const Request &request : requests)
			sum += perfdata_counter_get(
				PERFDATA_WITH(ours, request.route, request.code));
		return sum;
	};
	auto count_theirs = [] {
		double sum = 0;

		for (const Request &request : requests)
			sum += theirs.Add({ { "route", request.route }, { "code", request.code } })
				       .Value();
		return static_cast<uint64_t>(sum);
	};

	bench_heading("Labels: two of them, as C strings, 1,000 series");
	Entrant with("PERFDATA_WITH + perfdata_inc", add_ours, count_ours);
	Entrant family("prometheus-cpp Family::Add + Increment", add_theirs, count_theirs);

	race(40000, with, family);
	bench_at_least("times faster than prometheus-cpp", bench_ratio(&family, &with), 10, 0);
}
