//! Asks for huge pages under the heap. With small ones, page faults take a quarter of a run on a large header.

/// Only a hint: nothing depends on the allocator or the kernel taking it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the standard library has no way to advise the allocator")]
pub fn expect_input(bytes: usize) {
    const HUGE_PAGE: usize = 2 << 20;
    if !(HUGE_PAGE / 4..=8 * HUGE_PAGE).contains(&bytes) {
        return;
    }
    // A dense header needs about this much. Pages that are never touched cost nothing.
    let size = 40 * bytes;
    // SAFETY: the advice covers only memory of a live allocation, and changes none of its contents. The options keep
    // that memory in the heap once it is freed, and have every thread take all its memory from there.
    unsafe {
        libc::mallopt(libc::M_MMAP_MAX, 0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, i32::MAX);
        libc::mallopt(libc::M_ARENA_MAX, 1);
        let room = libc::malloc(size);
        if !room.is_null() {
            let head = room.addr().next_multiple_of(HUGE_PAGE) - room.addr();
            libc::madvise(room.byte_add(head), size - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // What lies before the first huge page stays allocated, so that nothing else goes there.
            std::hint::black_box(libc::realloc(room, head.max(1)));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn expect_input(_bytes: usize) {}
