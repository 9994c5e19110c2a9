# After `cargo build --release`:  make -C examples/frontend run [LLVM_CONFIG=llvm-config-19]

LLVM_CONFIG ?= llvm-config-22
ABILAYOUT_LIB ?= $(abspath ../../target/release)
OUT ?= ../../target/frontend
LLVM_LIBS ?= $(shell $(LLVM_CONFIG) --link-shared --ldflags --libs)
WARNINGS = -Wall -Wextra -Werror

run: $(OUT)/frontend
	@$<

$(OUT)/frontend: $(OUT)/frontend.o $(OUT)/library.o
	$(CXX) $^ -o $@ -L$(ABILAYOUT_LIB) -Wl,-rpath,$(ABILAYOUT_LIB) -labilayout $(LLVM_LIBS)

$(OUT)/frontend.o: frontend.cpp $(wildcard ../../bindings/cpp/*.hpp) ../../include/abilayout.h | $(OUT)
	$(CXX) -std=c++17 $(WARNINGS) -I../../include -I../../bindings/cpp -isystem $(shell $(LLVM_CONFIG) --includedir) -c $< -o $@

$(OUT)/library.o: library.c | $(OUT)
	gcc -O2 $(WARNINGS) -Wno-packed-bitfield-compat -c $< -o $@

$(OUT):
	mkdir -p $@

.PHONY: run
