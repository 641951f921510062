//! Reading ruby as HTML writes it: `<ruby>銀河<rt>ぎんが</rt></ruby>`.
//!
//! One `<ruby>` may hold several pairs of a base and a reading. As in HTML, `<rb>` may mark a base, what is in `<rp>` is
//! not drawn, tags may have attributes, and every closing tag but `</ruby>` may be left out.

use std::ops::Range;

use super::markup::Piece;
use super::shape::{is_line_break, one_line};

/// A text whose ruby has been taken out.
pub(crate) struct WithoutRuby {
    /// The pieces are also cut at the ends of each base.
    pub pieces: Vec<Piece>,
    pub readings: Vec<String>,
    /// This is the first of the tags that belong to no whole ruby, and so stay in the text.
    pub stray_tag: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Ruby,
    Base,
    Reading,
    Parenthesis,
}

struct Tag {
    bytes: Range<usize>,
    element: Element,
    closes: bool,
}

/// The parts of a text that are drawn in its lines, in order. A part of a base comes with the index of its reading.
type Kept = Vec<(Range<usize>, Option<usize>)>;

/// Takes the readings and their tags out of a text that has been cut at its spans. Ruby may lie within spans or round them.
pub(crate) fn parse_ruby(pieces: Vec<Piece>) -> WithoutRuby {
    let text: String = pieces.iter().map(|piece| piece.text.as_str()).collect();
    let tags = find_tags(&text);
    let mut kept = Kept::new();
    let mut readings = Vec::new();
    let mut stray_tag = None;
    let mut done = 0;
    let is_ruby = |tag: &Tag, closes: bool| tag.element == Element::Ruby && tag.closes == closes;
    for group in tags.chunk_by(|before, after| !is_ruby(before, true) && !is_ruby(after, false)) {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let is_whole = is_ruby(first, false) && is_ruby(last, true);
        if let Some(own) = is_whole.then(|| read_group(&text, group, &mut readings)).flatten() {
            kept.push((done..first.bytes.start, None));
            kept.extend(own);
            done = last.bytes.end;
        } else {
            stray_tag.get_or_insert_with(|| text[first.bytes.clone()].to_owned());
        }
    }
    kept.push((done..text.len(), None));
    WithoutRuby { pieces: cut(pieces, &text, &kept), readings, stray_tag }
}

fn find_tags(text: &str) -> Vec<Tag> {
    const NAMES: [(&str, Element); 4] = [
        ("ruby", Element::Ruby),
        ("rb", Element::Base),
        ("rt", Element::Reading),
        ("rp", Element::Parenthesis),
    ];
    let tag_at = |(start, _): (usize, &str)| {
        let rest = &text[start + 1..];
        let inside = &rest[..rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>'))?];
        let name = inside.strip_prefix('/').unwrap_or(inside).split(char::is_whitespace).next()?;
        let &(_, element) = NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(Tag { bytes: start..start + inside.len() + 2, element, closes: inside.starts_with('/') })
    };
    text.match_indices('<').filter_map(tag_at).collect()
}

/// Reads the tags from one `<ruby>` to its `</ruby>`, and adds its readings. Returns `None` if a reading has no base.
fn read_group(text: &str, tags: &[Tag], readings: &mut Vec<String>) -> Option<Kept> {
    let mut kept = Kept::new();
    // These are the indices in `kept` of the base that waits for its reading.
    let mut waiting: Vec<usize> = Vec::new();
    let first_reading = readings.len();
    for pair in tags.windows(2) {
        let bytes = pair[0].bytes.end..pair[1].bytes.start;
        let inside = &text[bytes.clone()];
        let words = inside.trim();
        match (pair[0].element, pair[0].closes) {
            (Element::Parenthesis, false) => {}
            (Element::Reading, false) if words.is_empty() => waiting.clear(),
            // Readings that follow one another share the base before them.
            (Element::Reading, false) if waiting.is_empty() => {
                readings[first_reading..].last_mut()?.push_str(&one_line(words))
            }
            (Element::Reading, false) => {
                for index in waiting.drain(..) {
                    kept[index].1 = Some(readings.len());
                }
                readings.push(one_line(words).replace('\t', " "));
            }
            _ => {
                // Spaces at the ends are no part of a base. With a line break among them, they only indent the markup.
                let start = bytes.end - inside.trim_start().len();
                let spaces = |bytes: Range<usize>| {
                    (!text[bytes.clone()].contains(is_line_break)).then_some((bytes, None))
                };
                kept.extend(spaces(bytes.start..start));
                if !words.is_empty() {
                    waiting.push(kept.len());
                    kept.push((start..start + words.len(), None));
                    kept.extend(spaces(start + words.len()..bytes.end));
                }
            }
        }
    }
    Some(kept)
}

/// Returns the parts of the pieces that are kept. `text` is all the pieces together.
fn cut(pieces: Vec<Piece>, text: &str, kept: &Kept) -> Vec<Piece> {
    let mut parts = Vec::new();
    let mut opened = Vec::new();
    let mut start = 0;
    for piece in pieces {
        let end = start + piece.text.len();
        // A span that opens in what is dropped counts as opening at the next part.
        opened.retain(|span| piece.spans.contains(span) && !piece.opened.contains(span));
        opened.extend(piece.opened);
        let first = kept.partition_point(|(bytes, _)| bytes.end <= start);
        for (bytes, reading) in kept[first..].iter().take_while(|(bytes, _)| bytes.start < end) {
            let words = &text[bytes.start.max(start)..bytes.end.min(end)];
            if !words.is_empty() {
                let text = if reading.is_some() { one_line(words) } else { words.to_owned() };
                parts.push(Piece {
                    text,
                    spans: piece.spans.clone(),
                    opened: std::mem::take(&mut opened),
                    reading: *reading,
                });
            }
        }
        start = end;
    }
    parts
}
