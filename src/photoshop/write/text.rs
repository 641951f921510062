//! Writes a text layer's content.

use super::layer::stored_value;
use super::{OptionalKeys, box_value, point_value};
use crate::geometry::Vec2;
use crate::keys::Value;
use crate::photoshop::model::{
    LetterStyle, LineAlignment, SpanStyle, TextContent, TextFrame, TextOrientation, TextRoom, TextStretch,
    TextTransform, TextWarp, WarpFrame,
};

/// New words that keep less than this share of the old size no longer look like the design, which is a warning.
const MIN_SHARE_OF_SIZE: f64 = 0.5;
/// The descenders of most fonts reach no further below the baseline than this.
const DESCENDER_IN_EM: f64 = 0.25;

pub(super) fn set_text(keys: &mut Value, text: &TextContent) {
    keys.set("text", markup(&text.stretches));
    keys.set("font", text.font.as_str());
    keys.set("size", text.size);
    set_letter_style(keys, &text.letters);
    set_typesetting(keys, text);
    set_frame(keys, text);
    set_transform(keys, text.transform);
    if let Some(warp) = text.warp {
        set_warp(keys, warp);
    }
    if !text.spans.is_empty() {
        let mut spans = Value::table();
        for (index, span) in text.spans.iter().enumerate() {
            spans.set(&span_name(index), span_value(span));
        }
        keys.set("spans", spans);
    }
    // The designer chose the text's colour and its ground, so their contrast is not ours to report.
    keys.set("min_contrast", 1);
    keys.set_some("text_gamma", text.gamma);
    keys.set_some("stored", text.stored.as_ref().map(stored_value));
}

fn ems(length: f64) -> String {
    format!("{length}em")
}

fn span_name(index: usize) -> String {
    format!("style{}", index + 1)
}

/// Joins the words, with tags round those that are in a span.
///
/// Tags close at the end of each line. A template can then tell which lines have one style throughout, and
/// give the lines of new words the same styles.
fn markup(stretches: &[TextStretch]) -> String {
    let mut markup = String::new();
    for stretch in stretches {
        let Some(name) = stretch.span.map(span_name) else {
            markup += &stretch.words;
            continue;
        };
        for (index, line) in stretch.words.split('\n').enumerate() {
            if index > 0 {
                markup.push('\n');
            }
            if !line.is_empty() {
                markup += &format!("<{name}>{line}</{name}>");
            }
        }
    }
    markup
}

fn span_value(span: &SpanStyle) -> Value {
    let mut keys = Value::table();
    set_letter_style(&mut keys, &span.letters);
    keys.set_some("font", span.font.as_deref());
    keys.set_some("size", span.size);
    keys.set_some("leading", span.leading);
    keys.set_some("rise", span.rise);
    keys
}

fn set_letter_style(keys: &mut Value, style: &LetterStyle) {
    keys.set_some("fill", style.fill);
    keys.set_some("letter_spacing", style.letter_spacing.map(ems));
    keys.set_some("transform", style.case);
    keys.set_some("faux_bold", style.faux_bold);
    keys.set_some("faux_italic", style.faux_italic);
    keys.set_some("underline", style.underline);
    keys.set_some("strike", style.strike);
}

/// Sets the keys that decide how letters form lines, and how lines follow one another.
fn set_typesetting(keys: &mut Value, text: &TextContent) {
    keys.set_some("line_height", text.line_height);
    if text.paragraph_spacing != 0.0 {
        keys.set("paragraph_spacing", ems(text.paragraph_spacing));
    }
    if !text.features.is_empty() {
        keys.set("features", Value::list(text.features.iter().copied()));
    }
    if text.has_full_width_punctuation {
        keys.set("punctuation", "full");
    }
    match text.orientation {
        TextOrientation::Horizontal => {}
        TextOrientation::Vertical => {
            keys.set("writing", "vertical");
            keys.set("upright_digits", 0);
        }
        TextOrientation::VerticalUpright => {
            keys.set("writing", "vertical");
            keys.set("upright", true);
        }
    }
}

/// Sets the keys that place the lines, at a point or in a box.
fn set_frame(keys: &mut Value, text: &TextContent) {
    let is_vertical = text.orientation.is_vertical();
    match text.frame {
        TextFrame::Point { anchor, room } => {
            let anchor_name = match text.alignment {
                LineAlignment::Start => "baseline-left",
                LineAlignment::Center => "baseline-center",
                LineAlignment::End => "baseline-right",
            };
            keys.set("at", point_value(anchor));
            keys.set("anchor", anchor_name);
            set_alignment(keys, text.alignment, is_vertical);
            keys.set_unless("center_capitals", is_vertical, false);
            keys.set("shrink", true);
            match room {
                TextRoom::Unknown(bounds) => keys.set_some("shrink_box", bounds.map(box_value)),
                TextRoom::Found { area, side } => {
                    keys.set("room", box_value(area));
                    keys.set_unless("room_lines", text.line_count() as f64, 1.0);
                    set_side(keys, side, is_vertical);
                    // If the text is given a box, its tallest and deepest letters then stay inside that side.
                    match side {
                        _ if is_vertical || text.warp.is_some() => {}
                        LineAlignment::Start => keys.set("top_edge", "d-height"),
                        LineAlignment::End => keys.set("bottom_edge", ems(DESCENDER_IN_EM)),
                        LineAlignment::Center => {}
                    }
                }
            }
        }
        TextFrame::Box { area, is_justified, indent } => {
            keys.set("box", box_value(area));
            set_alignment(keys, text.alignment, is_vertical);
            // Photoshop fills a box with columns from its right, and with rows from its top.
            set_side(keys, LineAlignment::Start, is_vertical);
            keys.set_unless("justify", is_justified, false);
            if indent != 0.0 {
                keys.set("indent", ems(indent));
            }
            keys.set("top_edge", if is_vertical { "ascender" } else { "d-height" });
            keys.set("wrap", "greedy");
            keys.set("shrink", true);
        }
    }
    keys.set("warn_shrink", MIN_SHARE_OF_SIZE);
}

/// Sets the side that the block of lines keeps, across their direction.
fn set_side(keys: &mut Value, side: LineAlignment, is_vertical: bool) {
    match (side, is_vertical) {
        (LineAlignment::Center, _) => {}
        (LineAlignment::Start, false) => keys.set("valign", "top"),
        (LineAlignment::End, false) => keys.set("valign", "bottom"),
        (LineAlignment::Start, true) => keys.set("align", "right"),
        (LineAlignment::End, true) => keys.set("align", "left"),
    }
}

fn set_alignment(keys: &mut Value, alignment: LineAlignment, is_vertical: bool) {
    match (alignment, is_vertical) {
        (LineAlignment::Center, _) => {}
        (LineAlignment::Start, false) => keys.set("align", "left"),
        (LineAlignment::End, false) => keys.set("align", "right"),
        (LineAlignment::Start, true) => keys.set("valign", "top"),
        (LineAlignment::End, true) => keys.set("valign", "bottom"),
    }
}

fn set_transform(keys: &mut Value, transform: TextTransform) {
    if transform.is_identity() {
        return;
    }
    if transform.stretch != 1.0 {
        keys.set("stretch", Value::list([transform.stretch, 1.0]));
    }
    if transform.is_flipped {
        keys.set("flip", "vertical");
    }
    keys.set_unless("skew", transform.skew, 0.0);
    keys.set_unless("rotate", transform.rotate, 0.0);
    keys.set("pivot", point_value(transform.pivot));
}

fn set_warp(keys: &mut Value, TextWarp { shape, frame }: TextWarp) {
    let mut warp = Value::table();
    warp.set("style", shape.style);
    warp.set_unless("bend", shape.bend, 0.5);
    if shape.distort != Vec2::ZERO {
        warp.set("distort", Value::list([shape.distort.x, shape.distort.y]));
    }
    warp.set_unless("vertical", shape.vertical, false);
    match frame {
        WarpFrame::Automatic => {}
        WarpFrame::Fixed(rect) => warp.set("frame", box_value(rect)),
        WarpFrame::AroundBaselines { above, below } => {
            keys.set("top_edge", ems(above));
            keys.set("bottom_edge", ems(below));
        }
    }
    keys.set("warp", warp);
}
