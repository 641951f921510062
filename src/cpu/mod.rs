//! Helpers for using the processor well: vector instructions, threads and reused buffers.

pub(crate) mod scratch;
pub(crate) mod simd;
pub(crate) mod threads;
