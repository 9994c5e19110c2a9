//! Asks for huge pages under the heap. With small ones, page faults take a quarter of a run on a large header.

/// Only a hint: nothing depends on the allocator or the kernel taking it.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "the standard library has no way to advise the allocator")]
pub fn expect_large_input() {
    const HUGE_PAGE: usize = 2 << 20;
    const ROOM: usize = 12 * HUGE_PAGE;
    // SAFETY: the advice covers only memory of a live allocation, and changes none of its contents. The thresholds
    // keep that memory in the heap once it is freed.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, (ROOM + HUGE_PAGE) as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * ROOM as i32);
        libc::mallopt(libc::M_ARENA_MAX, 1);
        let room = libc::malloc(ROOM);
        if !room.is_null() {
            let head = room.addr().next_multiple_of(HUGE_PAGE) - room.addr();
            libc::madvise(room.byte_add(head), ROOM - HUGE_PAGE, libc::MADV_HUGEPAGE);
            // What lies before the first huge page stays allocated, so that nothing else goes there.
            std::hint::black_box(libc::realloc(room, head.max(1)));
        }
    }
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn expect_large_input() {}
