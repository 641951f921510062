//! Advice for an unknown key that is a word of CSS, SVG, Pillow or ImageMagick.

use super::value::same_word;
use crate::error::{Error, nearest, quoted};

/// A message lists a table's keys only if there are at most this many. An effect has fewer, and a layer many more.
const MAX_LISTED_KEYS: usize = 24;

/// Each row has other tools' words, in lower case and without separators, and then our keys that do the same job.
/// Any one table has only some of those keys.
const FOREIGN: [(&str, &[&str]); 48] = [
    ("color colour textcolor fontcolor fillcolor fillstyle foreground fg textfillcolor", &["fill", "color"]),
    ("colours variables vars", &["colors"]),
    ("accentcolor accent", &["accent", "colors"]),
    ("fill floodcolor shadowcolor", &["color"]),
    ("backgroundcolor backgroundimage bgcolor bg backcolor", &["background", "highlight"]),
    ("background undercolor boxcolor textbackground", &["highlight"]),
    ("fontsize pointsize textsize", &["size"]),
    ("fontfamily family typeface fontname fontfile fontpath fontface", &["font"]),
    ("fontweight bold", &["weight"]),
    ("fontstyle oblique slant", &["italic"]),
    ("fontvariationsettings fontstretch fontopticalsizing", &["variations"]),
    ("fontfeaturesettings fontvariant fontkerning", &["features"]),
    ("textshadow boxshadow shadow shadowblur shadowoffset shadowoffsetx shadowoffsety", &["drop-shadow"]),
    ("glow", &["outer-glow"]),
    ("backdropfilter", &["backdrop-blur"]),
    ("boxreflect", &["reflection"]),
    ("emboss raise", &["bevel"]),
    (
        "outline outlinewidth outlinecolor border borderwidth bordercolor textstroke textstrokewidth textstrokecolor \
         strokewidth strokefill strokecolor strokestyle linewidth",
        &["stroke"],
    ),
    ("strokewidth linewidth thickness", &["width"]),
    ("strokelinejoin linejoin joint", &["join"]),
    ("strokelinecap linecap", &["cap"]),
    ("strokedasharray dasharray dashes", &["dash"]),
    ("textemphasis textemphasisstyle", &["emphasis", "spans"]),
    ("furigana pinyin", &["ruby"]),
    ("sigma stddeviation blurradius gaussianblur", &["blur"]),
    ("dx dy offsetx offsety", &["offset"]),
    ("gravity", &["align", "valign", "anchor"]),
    ("textalign textanchor justify justifycontent halign alignment", &["align"]),
    ("verticalalign alignitems textbaseline dominantbaseline", &["valign"]),
    ("x y xy left top position geometry annotate", &["at", "box"]),
    ("width height maxwidth extent resize dimensions", &["box", "canvas"]),
    ("density dpi zoom devicepixelratio", &["scale"]),
    ("spacing interlinespacing linespacing leading", &["line_height", "gap"]),
    ("kerning tracking charspacing", &["letter_spacing"]),
    ("texttransform uppercase case", &["transform"]),
    ("textdecoration decorate linethrough strikethrough", &["underline", "strike", "spans"]),
    ("whitespace textwrap wordwrap wordbreak", &["wrap", "nowrap"]),
    ("textoverflow ellipsis lineclamp", &["overflow", "max_lines"]),
    ("writingmode", &["writing"]),
    ("lang locale", &["language"]),
    ("rotation angle", &["rotate"]),
    ("alpha", &["opacity"]),
    ("mixblendmode blendmode compose composite", &["blend"]),
    ("borderradius cornerradius rx", &["radius"]),
    ("objectfit backgroundsize", &["fit"]),
    ("objectposition backgroundposition", &["focus"]),
    ("display visible visibility if", &["when"]),
    ("flexdirection flexwrap", &["stack"]),
];

/// Gives our keys for another tool's word, in any of the spellings `font-size`, `font_size` and `fontSize`.
pub(crate) fn keys_for(word: &str) -> Vec<&'static str> {
    let word = word.to_lowercase().replace(['-', '_', ' '], "");
    let word = word.strip_prefix("webkit").unwrap_or(&word);
    let rows = FOREIGN.iter().filter(|(theirs, _)| theirs.split_whitespace().any(|known| known == word));
    rows.flat_map(|(_, ours)| *ours).copied().collect()
}

/// Makes the error for an unknown key. What the word means in another tool is a better guide than a near spelling.
pub(super) fn unknown_key(key: &str, known: &[&str]) -> Error {
    let ours = keys_for(key).into_iter().filter(|ours| known.iter().any(|name| same_word(name, ours)));
    let suggestions = ours.map(quoted).collect::<Vec<_>>().join(" or ");
    if suggestions.is_empty() && known.len() <= MAX_LISTED_KEYS {
        return Error::unknown("key", key, known);
    }
    let advice = match nearest(key, known.iter().copied()).first() {
        _ if !suggestions.is_empty() => format!("; did you mean {suggestions}?"),
        Some(near) => format!("; did you mean {}?", quoted(near)),
        None => ", and none here is spelt like it. The manual lists them all in keys.md".into(),
    };
    Error::invalid(format!("unknown key {}{advice}", quoted(key)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_suggestion_is_a_key_or_an_effect() {
        let schema = crate::Scene::schema();
        for ours in super::FOREIGN.iter().flat_map(|(_, ours)| *ours) {
            assert!(schema.contains(&format!("\"{ours}\": {{")), "{ours}");
        }
    }
}
