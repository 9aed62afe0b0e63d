# Prometheus and VictoriaMetrics, for the tests in which they scrape perfd. Installing their
# packages would start services, so `make deps` only unpacks them, for every BUILD to share.

SCRAPERS := build/scrapers

.PHONY: deps-scrapers

deps: $(if $(and $(filter test,$(DEPS)),$(shell command -v apt-get)),deps-scrapers)

# Without them those tests are skipped, which is no reason to stop the others.
deps-scrapers: deps-debian
	@$(MAKE) --no-print-directory --silent $(SCRAPERS)/unpacked || \
		echo "deps: going on without Prometheus and VictoriaMetrics" >&2

$(SCRAPERS)/unpacked:
	make/unpack-packages "$$(dpkg --print-architecture)" $(@D) prometheus victoria-metrics
	touch $@
