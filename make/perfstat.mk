# perfstat.

PERFSTAT := $(BUILD)/bin/perfstat
PERFSTAT_OBJECTS := $(call objects,$(call sources,perfstat))

$(PERFSTAT_OBJECTS): PART_CPPFLAGS += -DNCURSES_WIDECHAR=1

.PHONY: perfstat
all: perfstat
perfstat: $(PERFSTAT)

$(PERFSTAT): $(PERFSTAT_OBJECTS) $(TOOLKIT) $(STATIC_LIBRARY)
	@mkdir -p $(@D)
	$(CC) $(ALL_LDFLAGS) $(PERFSTAT_OBJECTS) -Wl,--as-needed $(TOOLKIT_LIBS) \
		$(shell $(PKG_CONFIG) --libs ncursesw) -o $@
