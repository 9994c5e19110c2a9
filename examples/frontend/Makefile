# After `cargo build --release`:
#
#     make -C examples/frontend run [LLVM_CONFIG=llvm-config-19] [FRONTEND=twin]
#     make -C examples/frontend run TARGET=s390x-linux-gnu EMULATOR=qemu-s390x [TARGET_CC=s390x-linux-gnu-gcc-12]

LLVM_CONFIG ?= llvm-config-22
ABILAYOUT_LIB ?= $(abspath ../../target/release)
OUT ?= ../../target/frontend
LLVM_LIBS ?= $(shell $(LLVM_CONFIG) --link-shared --ldflags --libs)
LLC ?= $(shell $(LLVM_CONFIG) --bindir)/llc
TARGET_CC ?= $(TARGET:%=%-)gcc
FRONTEND ?= frontend
PROGRAM = $(OUT)/$(FRONTEND)-$(or $(TARGET),host)
WARNINGS = -Wall -Wextra -Werror
INCLUDES = -I../../include -isystem $(shell $(LLVM_CONFIG) --includedir)

run: $(PROGRAM)
	@$(EMULATOR) $<

$(PROGRAM): $(OUT)/$(FRONTEND) main.c library.c
	$< $(TARGET:%=--target %) > $@.ll
	$(LLC) -filetype=obj $@.ll -o $@.o
	$(TARGET_CC) -O2 -static $(WARNINGS) -Wno-packed-bitfield-compat -Wno-psabi main.c $@.o -o $@

$(OUT)/frontend $(OUT)/twin: %: %.o
	$(CXX) $^ -o $@ -L$(ABILAYOUT_LIB) -Wl,-rpath,$(ABILAYOUT_LIB) -labilayout $(LLVM_LIBS)

$(OUT)/frontend.o: frontend.cpp $(wildcard ../../bindings/cpp/*.hpp ../../include/*.h) | $(OUT)
	$(CXX) -std=c++17 $(WARNINGS) $(INCLUDES) -I../../bindings/cpp -c $< -o $@

$(OUT)/twin.o: twin.c $(wildcard ../../include/*.h) | $(OUT)
	$(CC) -std=c99 $(WARNINGS) $(INCLUDES) -c $< -o $@

$(OUT):
	mkdir -p $@

.PHONY: run
