//! Using the processor well: vector instructions, threads and warm memory.

pub(crate) mod scratch;
pub(crate) mod simd;
pub(crate) mod threads;
