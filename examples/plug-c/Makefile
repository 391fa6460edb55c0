CFLAGS ?= -std=c99 -O2 -Wall

build/water: water.c $(wildcard client/*.[ch])
	mkdir -p build
	$(CC) $(CPPFLAGS) $(CFLAGS) -Iclient $(filter %.c,$^) $(LDFLAGS) -lzmq -lm -o $@
