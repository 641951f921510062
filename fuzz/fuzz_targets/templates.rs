//! A first line with placeholders, and rows under it, as a batch that writes nothing.
#![no_main]

use std::ops::ControlFlow;
use std::path::Component;

use glyphshade::{Batch, Rows, Template, Text};
use glyphshade_fuzz::{RENDERER, check, small_scene};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (text, rows) = input.split_once('\n').unwrap_or((input, ""));
    let template = Template::from(small_scene().system_fonts(false).layer(Text::new(text).size(8)));
    check(template.clone().set("title", rows).to_scene());
    let batch = Batch::new(template, Rows::from_text(rows)).jobs(1).check(true);
    let _ = batch.save(&RENDERER, "out/{{id}}.pam", |outcome| {
        if let Some(file) = outcome.file() {
            let parts: Vec<_> = file.components().collect();
            assert!(
                matches!(parts[..], [Component::Normal(_), Component::Normal(name)] if name.len() < 256),
                "{file:?}"
            );
        }
        ControlFlow::Continue(())
    });
});
