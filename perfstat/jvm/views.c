/* views.c - jstat's columns, and the views that are made of them. */
#include "perfstat/jvm/views.h"

#include <string.h>

#define YOUNG "sun.gc.generation.0."
#define EDEN YOUNG "space.0."
#define SURVIVOR_0 YOUNG "space.1."
#define SURVIVOR_1 YOUNG "space.2."
#define OLD "sun.gc.generation.1."
#define OLD_SPACE OLD "space.0."
#define METASPACE "sun.gc.metaspace."
#define CLASS_SPACE "sun.gc.compressedclassspace."
#define YOUNG_GC "sun.gc.collector.0."
#define FULL_GC "sun.gc.collector.1."
#define CONCURRENT_GC "sun.gc.collector.2."

/* Its name here; its heading, width and decimals; its formula; the counters that go into that. */
#define COLUMN(name, its_heading, its_width, its_decimals, its_formula, ...) \
	static const struct jstat_column name = { .heading = its_heading, \
						  .width = its_width, \
						  .decimals = its_decimals, \
						  .formula = FORMULA_##its_formula, \
						  __VA_ARGS__ }
#define OF(...) .counters = { __VA_ARGS__ }

COLUMN(timestamp, "Timestamp", 15, 1, AGE, OF("sun.rt.createVmBeginTime"), .left_heading = true);
COLUMN(loaded, "Loaded", 6, 0, SUM, OF("java.cls.loadedClasses", "java.cls.sharedLoadedClasses"));
COLUMN(loaded_bytes, "Bytes", 7, 1, KIBIBYTES,
       OF("sun.cls.loadedBytes", "sun.cls.sharedLoadedBytes"), .key = "LoadedBytes");
COLUMN(unloaded, "Unloaded", 8, 0, SUM,
       OF("java.cls.unloadedClasses", "java.cls.sharedUnloadedClasses"));
COLUMN(unloaded_bytes, "Bytes", 7, 1, KIBIBYTES,
       OF("sun.cls.unloadedBytes", "sun.cls.sharedUnloadedBytes"), .key = "UnloadedBytes");
COLUMN(class_time, "Time", 10, 2, SECONDS, OF("sun.cls.time"));
COLUMN(compiled, "Compiled", 8, 0, SUM, OF("sun.ci.totalCompiles"));
COLUMN(failed, "Failed", 6, 0, SUM, OF("sun.ci.totalBailouts"));
COLUMN(invalid, "Invalid", 7, 0, SUM, OF("sun.ci.totalInvalidates"));
COLUMN(compiler_time, "Time", 8, 2, SECONDS, OF("java.ci.totalTime"));
COLUMN(failed_type, "FailedType", 10, 0, SUM, OF("sun.ci.lastFailedType"));
COLUMN(failed_method, "FailedMethod", 12, 0, TEXT, OF("sun.ci.lastFailedMethod"));
COLUMN(size, "Size", 6, 0, SUM, OF("sun.ci.lastSize"));
COLUMN(type, "Type", 4, 0, SUM, OF("sun.ci.lastType"));
COLUMN(method, "Method", 6, 0, TEXT, OF("sun.ci.lastMethod"));
COLUMN(NGCMN, "NGCMN", 12, 1, KIBIBYTES, OF(YOUNG "minCapacity"));
COLUMN(NGCMX, "NGCMX", 12, 1, KIBIBYTES, OF(YOUNG "maxCapacity"));
COLUMN(NGC, "NGC", 12, 1, KIBIBYTES, OF(YOUNG "capacity"));
COLUMN(ECMX, "ECMX", 12, 1, KIBIBYTES, OF(EDEN "maxCapacity"));
COLUMN(EC, "EC", 12, 1, KIBIBYTES, OF(EDEN "capacity"));
COLUMN(EU, "EU", 12, 1, KIBIBYTES, OF(EDEN "used"));
COLUMN(S0CMX, "S0CMX", 11, 1, KIBIBYTES, OF(SURVIVOR_0 "maxCapacity"));
COLUMN(S0C, "S0C", 11, 1, KIBIBYTES, OF(SURVIVOR_0 "capacity"));
COLUMN(S0U, "S0U", 11, 1, KIBIBYTES, OF(SURVIVOR_0 "used"));
COLUMN(S1CMX, "S1CMX", 11, 1, KIBIBYTES, OF(SURVIVOR_1 "maxCapacity"));
COLUMN(S1C, "S1C", 11, 1, KIBIBYTES, OF(SURVIVOR_1 "capacity"));
COLUMN(S1C_LEFT, "S1C", 11, 1, KIBIBYTES, OF(SURVIVOR_1 "capacity"), .left_heading = true);
COLUMN(S1U, "S1U", 11, 1, KIBIBYTES, OF(SURVIVOR_1 "used"));
COLUMN(OGCMN, "OGCMN", 12, 1, KIBIBYTES, OF(OLD "minCapacity"));
COLUMN(OGCMX, "OGCMX", 12, 1, KIBIBYTES, OF(OLD "maxCapacity"));
COLUMN(OGC, "OGC", 12, 1, KIBIBYTES, OF(OLD "capacity"));
COLUMN(OC, "OC", 12, 1, KIBIBYTES, OF(OLD_SPACE "capacity"));
COLUMN(OU, "OU", 12, 1, KIBIBYTES, OF(OLD_SPACE "used"));
COLUMN(MCMN, "MCMN", 10, 1, KIBIBYTES, OF(METASPACE "minCapacity"));
COLUMN(MCMX, "MCMX", 10, 1, KIBIBYTES, OF(METASPACE "maxCapacity"));
COLUMN(MC, "MC", 10, 1, KIBIBYTES, OF(METASPACE "capacity"));
COLUMN(MU, "MU", 10, 1, KIBIBYTES, OF(METASPACE "used"));
COLUMN(CCSMN, "CCSMN", 9, 1, KIBIBYTES, OF(CLASS_SPACE "minCapacity"));
COLUMN(CCSMX, "CCSMX", 9, 1, KIBIBYTES, OF(CLASS_SPACE "maxCapacity"));
COLUMN(CCSC, "CCSC", 9, 1, KIBIBYTES, OF(CLASS_SPACE "capacity"));
COLUMN(CCSU, "CCSU", 9, 1, KIBIBYTES, OF(CLASS_SPACE "used"));
COLUMN(S0, "S0", 6, 2, PERCENT_USED, OF(SURVIVOR_0 "capacity", SURVIVOR_0 "used"));
COLUMN(S1, "S1", 6, 2, PERCENT_USED, OF(SURVIVOR_1 "capacity", SURVIVOR_1 "used"));
COLUMN(E, "E", 6, 2, PERCENT_USED, OF(EDEN "capacity", EDEN "used"));
COLUMN(O, "O", 6, 2, PERCENT_USED, OF(OLD_SPACE "capacity", OLD_SPACE "used"));
COLUMN(M, "M", 6, 2, PERCENT_USED, OF(METASPACE "capacity", METASPACE "used"));
COLUMN(CCS, "CCS", 6, 2, PERCENT_USED, OF(CLASS_SPACE "capacity", CLASS_SPACE "used"));
COLUMN(TT, "TT", 2, 0, SUM, OF("sun.gc.policy.tenuringThreshold"));
COLUMN(MTT, "MTT", 3, 0, SUM, OF("sun.gc.policy.maxTenuringThreshold"));
COLUMN(DSS, "DSS", 11, 1, KIBIBYTES, OF("sun.gc.policy.desiredSurvivorSize"));
COLUMN(YGC, "YGC", 6, 0, SUM, OF(YOUNG_GC "invocations"));
COLUMN(YGCT, "YGCT", 9, 3, SECONDS, OF(YOUNG_GC "time"));
COLUMN(FGC, "FGC", 5, 0, SUM, OF(FULL_GC "invocations"));
COLUMN(FGCT, "FGCT", 9, 3, SECONDS, OF(FULL_GC "time"));
COLUMN(CGC, "CGC", 5, 0, SUM, OF(CONCURRENT_GC "invocations"));
COLUMN(CGCT, "CGCT", 9, 3, SECONDS, OF(CONCURRENT_GC "time"));
COLUMN(GCT, "GCT", 9, 3, SECONDS_OF_ANY, OF(YOUNG_GC "time", FULL_GC "time", CONCURRENT_GC "time"));
COLUMN(LGCC, "LGCC", 20, 0, TEXT, OF("sun.gc.lastCause"));
COLUMN(GCC, "GCC", 20, 0, TEXT, OF("sun.gc.cause"));

const struct jstat_column *const jstat_timestamp = &timestamp;

const struct jstat_view jstat_views[] = {
	{ "-class", { &loaded, &loaded_bytes, &unloaded, &unloaded_bytes, &class_time } },
	{ "-compiler",
	  { &compiled, &failed, &invalid, &compiler_time, &failed_type, &failed_method } },
	{ "-gc",
	  { &S0C, &S1C, &S0U, &S1U, &EC, &EU, &OC, &OU, &MC, &MU, &CCSC, &CCSU, &YGC, &YGCT, &FGC,
	    &FGCT, &CGC, &CGCT, &GCT } },
	{ "-gccapacity",
	  { &NGCMN, &NGCMX, &NGC, &S0C, &S1C_LEFT, &EC, &OGCMN, &OGCMX, &OGC, &OC, &MCMN, &MCMX,
	    &MC, &CCSMN, &CCSMX, &CCSC, &YGC, &FGC, &CGC } },
	{ "-gccause",
	  { &S0, &S1, &E, &O, &M, &CCS, &YGC, &YGCT, &FGC, &FGCT, &CGC, &CGCT, &GCT, &LGCC,
	    &GCC } },
	{ "-gcmetacapacity",
	  { &MCMN, &MCMX, &MC, &CCSMN, &CCSMX, &CCSC, &YGC, &FGC, &FGCT, &CGC, &CGCT, &GCT } },
	{ "-gcnew", { &S0C, &S1C, &S0U, &S1U, &TT, &MTT, &DSS, &EC, &EU, &YGC, &YGCT } },
	{ "-gcnewcapacity",
	  { &NGCMN, &NGCMX, &NGC, &S0CMX, &S0C, &S1CMX, &S1C, &ECMX, &EC, &YGC, &FGC, &CGC } },
	{ "-gcold", { &MC, &MU, &CCSC, &CCSU, &OC, &OU, &YGC, &FGC, &FGCT, &CGC, &CGCT, &GCT } },
	{ "-gcoldcapacity", { &OGCMN, &OGCMX, &OGC, &OC, &YGC, &FGC, &FGCT, &CGC, &CGCT, &GCT } },
	{ "-gcutil", { &S0, &S1, &E, &O, &M, &CCS, &YGC, &YGCT, &FGC, &FGCT, &CGC, &CGCT, &GCT } },
	{ "-printcompilation", { &compiled, &size, &type, &method } },
	{ NULL, { NULL } },
};

const struct jstat_view *jstat_view_named(const char *option)
{
	for (const struct jstat_view *view = jstat_views; view->option; view++)
		if (strcmp(view->option, option) == 0)
			return view;
	return NULL;
}
