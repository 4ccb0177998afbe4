//! Asking for memory early. These are only hints: an address need not be valid, and other CPUs ignore them.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};

/// For the innermost cache, some tens of cycles ahead.
#[cfg_attr(optimized, inline(always))]
pub fn want_soon(_address: *const u32) {
    // SAFETY: every x86-64 CPU has the instruction, and it never faults.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}

/// For the next cache out, which will still hold it when the next strip is drawn.
#[cfg_attr(optimized, inline(always))]
pub fn want_later(_address: *const u32) {
    // SAFETY: as above.
    #[cfg(target_arch = "x86_64")]
    unsafe {
        _mm_prefetch::<_MM_HINT_T1>(_address.cast());
    }
}
