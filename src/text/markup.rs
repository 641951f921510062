//! Splitting text at its span tags, such as `<em>` and `</em>`.

/// A stretch of text between two tags.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Piece {
    pub text: String,
    /// The spans in which the text lies, outermost first, as indices into the list of their names.
    pub spans: Vec<usize>,
    /// The spans that open just before the text. They tell two uses of a span apart where those adjoin.
    pub opened: Vec<usize>,
    /// If the text is all or part of a base of ruby, this is the index of its reading.
    pub reading: Option<usize>,
}

/// An opening or closing tag with the name of a span.
struct Tag {
    bytes: std::ops::Range<usize>,
    /// The index of the span's name.
    span: usize,
    closes: bool,
    /// Whether the tag has a partner. A tag without one stays in the text.
    is_paired: bool,
}

/// Splits text at the `<name>…</name>` pairs that have one of these names. Everything else is literal text.
/// Also returns the first tag with such a name that has no partner.
pub(crate) fn parse_markup<'a>(text: &'a str, names: &[&str]) -> (Vec<Piece>, Option<&'a str>) {
    let tags = find_tags(text, names);
    let mut pieces = Vec::new();
    let mut open_spans = Vec::new();
    // A span may be nested in itself, and counts only once.
    let mut depths = vec![0u32; names.len()];
    let mut done = 0;
    let mut opened = Vec::new();
    for tag in tags.iter().filter(|tag| tag.is_paired) {
        if done < tag.bytes.start {
            let text = text[done..tag.bytes.start].into();
            pieces.push(Piece {
                text,
                spans: open_spans.clone(),
                opened: std::mem::take(&mut opened),
                reading: None,
            });
        }
        done = tag.bytes.end;
        let depth = &mut depths[tag.span];
        if tag.closes {
            *depth -= 1;
            if *depth == 0 {
                open_spans.retain(|&span| span != tag.span);
                opened.retain(|&span| span != tag.span);
            }
        } else {
            *depth += 1;
            if *depth == 1 {
                open_spans.push(tag.span);
                opened.push(tag.span);
            }
        }
    }
    if done < text.len() {
        pieces.push(Piece { text: text[done..].into(), ..Piece::default() });
    }
    let unpaired = tags.iter().find(|tag| !tag.is_paired).map(|tag| &text[tag.bytes.clone()]);
    (pieces, unpaired)
}

/// Finds the tags that have one of these names, and pairs each closing tag with the latest open one of its name.
fn find_tags(text: &str, names: &[&str]) -> Vec<Tag> {
    let mut tags: Vec<Tag> = Vec::new();
    // For each name, these are the indices of the opening tags that wait for a partner.
    let mut waiting: Vec<Vec<usize>> = vec![Vec::new(); names.len()];
    for (start, _) in text.match_indices('<') {
        let rest = &text[start + 1..];
        let Some(length) = rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>')) else {
            continue;
        };
        let inside = &rest[..length];
        let closes = inside.starts_with('/');
        let name = inside.strip_prefix('/').unwrap_or(inside);
        let Some(span) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else { continue };
        let mut is_paired = false;
        if !closes {
            waiting[span].push(tags.len());
        } else if let Some(opener) = waiting[span].pop() {
            tags[opener].is_paired = true;
            is_paired = true;
        }
        tags.push(Tag { bytes: start..start + length + 2, span, closes, is_paired });
    }
    tags
}
