# The peers that the writer is measured beside.

$(BUILD)/bench/writer: EXTRA_LIBS = -lpcp_mmv -lpcp -lprometheus-cpp-core
