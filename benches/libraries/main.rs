//! Times each kernel that replaces a library beside that library, on one core:
//!
//! ```text
//! cargo bench --bench libraries --features jpeg-encoder/simd
//! ```
//!
//! That feature gives jpeg-encoder its own AVX2 code, which it leaves out by default.
//!
//! Each ratio is the library's figure divided by ours, so ours is better where the ratio is above 1.

mod encoders;
mod rasteriser;
mod timing;

// The rasteriser is not public, so its source is compiled into this program, with the modules that it imports.
#[path = "../../src"]
#[allow(unused, reason = "only the rasteriser is called")]
mod source {
    pub(crate) mod budget;
    pub(crate) mod cache;
    pub(crate) mod cpu;
    pub(crate) mod error;
    pub(crate) mod geometry;
    pub(crate) mod limits;
    pub(crate) mod sort;
    pub(crate) mod mask {
        pub(crate) mod fill;
        pub(crate) mod outline;
        pub(crate) mod plane;
    }
    pub(crate) mod platform {
        pub(crate) use std::process::id as process_id;
    }
}
use source::*;

fn main() -> glyphshade::Result<()> {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().expect("the pool is not started yet");
    let pictures = encoders::pictures()?;
    encoders::compare_png(&pictures);
    encoders::compare_jpeg(&pictures);
    rasteriser::compare();
    Ok(())
}
