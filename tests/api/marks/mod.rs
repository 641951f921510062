//! Lines, rules, shaped plates, ruby and emphasis marks, one matter a file.

mod ellipse;
mod lines;
mod plates;
mod ruby;
mod rules;
mod span_fonts;
