//! Tests that every instruction set which this processor has gives the same bytes.

use fearless_simd::{Level, Simd};

use crate::cpu::simd::{FORCED_LEVEL, level};
use crate::cpu::threads::alone;
use crate::{Format, Output, Renderer, Scene};

/// Returns the instruction sets that this processor can run, with the plainest first.
#[cfg(target_arch = "x86_64")]
fn levels() -> Vec<Level> {
    let best = Level::new();
    let between = [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)];
    [Level::baseline(), best].into_iter().chain(between.into_iter().flatten()).collect()
}

/// Returns the instruction sets that this processor can run, with scalar code first.
#[cfg(not(target_arch = "x86_64"))]
fn levels() -> Vec<Level> {
    vec![Level::fallback(), Level::baseline(), Level::new()]
}

#[test]
fn kernels_really_run_at_the_plainest_level() {
    let plainest = levels()[0];
    FORCED_LEVEL.set(Some(plainest));
    let used = fearless_simd::dispatch!(level(), simd => simd.level());
    assert_eq!(std::mem::discriminant(&used), std::mem::discriminant(&plainest));
}

#[test]
fn pictures_and_files_are_the_same_bytes() {
    for name in [
        "effects",
        "blends",
        "styles",
        "text",
        "layers",
        "shared-keys",
        "effect-blends",
        "filters",
        "patterns",
        "outlines",
        "shine",
    ] {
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
