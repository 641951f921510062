//! Tests that every instruction set which this processor has gives the same bytes as scalar code.

use fearless_simd::{Level, Simd};

use crate::cpu::simd::{FORCED_LEVEL, level};
use crate::cpu::threads::alone;
use crate::{Format, Output, Renderer, Scene};

/// Returns the instruction sets that this processor can run, with the scalar reference first.
fn levels() -> Vec<Level> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let between = [None];
    [Level::fallback(), Level::baseline(), best].into_iter().chain(between.into_iter().flatten()).collect()
}

#[test]
fn the_reference_is_really_scalar() {
    FORCED_LEVEL.set(Some(levels()[0]));
    assert!(fearless_simd::dispatch!(level(), simd => simd.level().is_fallback()));
}

#[test]
fn pictures_and_files_are_the_same_bytes() {
    for name in ["effects", "blends", "styles", "text", "layers", "shared-keys", "effect-blends"] {
        let scene =
            Scene::open(format!("{}/tests/v1/scenes/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let files = |level| {
            FORCED_LEVEL.set(Some(level));
            let rendered = alone(|| Renderer::new().render(&scene)).unwrap();
            [Format::Png.into(), Format::Jpeg.into(), Output::from(Format::Jpeg).quality(60)]
                .map(|output: Output| rendered.encode(output).unwrap())
        };
        let results: Vec<_> = levels().into_iter().map(files).collect();
        assert!(results.iter().all(|files| *files == results[0]), "{name}");
    }
}
