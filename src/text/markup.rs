//! Span tags.

/// A stretch of text, with the spans that it lies in, outermost first.
#[derive(Debug, PartialEq)]
pub(crate) struct Piece {
    pub text: String,
    pub spans: Vec<usize>,
}

struct Tag {
    bytes: std::ops::Range<usize>,
    span: usize,
    closes: bool,
    paired: bool,
}

/// Splits text at the `<name>…</name>` pairs of these names. All else is literal. Also gives the first tag
/// of such a name that has no partner.
pub(crate) fn parse_markup<'a>(text: &'a str, names: &[&str]) -> (Vec<Piece>, Option<&'a str>) {
    let (mut tags, mut waiting) = (Vec::<Tag>::new(), vec![Vec::new(); names.len()]);
    for (start, _) in text.match_indices('<') {
        let rest = &text[start + 1..];
        let Some(length) = rest.find(['<', '>']).filter(|&end| rest[end..].starts_with('>')) else {
            continue;
        };
        let (name, closes) =
            rest[..length].strip_prefix('/').map_or((&rest[..length], false), |name| (name, true));
        let Some(span) = names.iter().position(|known| known.eq_ignore_ascii_case(name)) else { continue };
        let opener = if closes { waiting[span].pop() } else { None };
        match opener {
            Some(opener) => tags[opener as usize].paired = true,
            None if !closes => waiting[span].push(tags.len() as u32),
            None => {}
        }
        tags.push(Tag { bytes: start..start + length + 2, span, closes, paired: opener.is_some() });
    }
    let (mut pieces, mut open, mut depths, mut done) = (Vec::new(), Vec::new(), vec![0u32; names.len()], 0);
    for tag in tags.iter().filter(|tag| tag.paired) {
        pieces.push(Piece { text: text[done..tag.bytes.start].into(), spans: open.clone() });
        done = tag.bytes.end;
        depths[tag.span] = if tag.closes { depths[tag.span] - 1 } else { depths[tag.span] + 1 };
        match (tag.closes, depths[tag.span]) {
            (false, 1) => open.push(tag.span),
            (true, 0) => open.retain(|&span| span != tag.span),
            _ => {}
        }
    }
    pieces.push(Piece { text: text[done..].into(), spans: Vec::new() });
    pieces.retain(|piece| !piece.text.is_empty());
    (pieces, tags.iter().find(|tag| !tag.paired).map(|tag| &text[tag.bytes.clone()]))
}
