//! Reads CSS's `background` as people paste it: whole declarations, and lists of colours, gradients and `url()`s.

use super::subject_keys::names_matte;
use crate::css::{function, split_outside_brackets, unknown_color, words};
use crate::error::{Error, Result, quoted};
use crate::filter::pictures_in;
use crate::keys::{Data, Value, pairs, same_word};
use crate::paths::is_url;
use crate::picture::names_picture;

/// One paint may list at most this many backgrounds.
const MAX_BACKGROUNDS: usize = 64;

/// These keywords change nothing for a paint that spans its layer.
const IGNORED: [&str; 8] =
    ["no-repeat", "border-box", "padding-box", "content-box", "text", "scroll", "fixed", "local"];

/// These keywords give a position.
const SIDES: [&str; 5] = ["left", "right", "top", "bottom", "center"];

/// One paint of a list. A colour and a gradient are still text.
pub(super) enum Background {
    Color(String),
    Gradient(String),
    /// The keys of a picture paint.
    Picture(Value),
}

/// Splits a value's text into its paints, with the top one first. `none` is no paint at all.
pub(super) fn backgrounds(value: &Value) -> Result<Vec<Background>> {
    let text = value.text().unwrap_or_default().trim();
    if let Some(picture) = named_picture(value, text)? {
        return Ok(vec![Background::Picture(picture)]);
    }
    let text = without_comments(text);
    let lists = declared(&text)?;
    let entries: Vec<_> =
        lists.into_iter().flat_map(|list| split_outside_brackets(list, |c| c == ',')).collect();
    if entries.is_empty() {
        return Err(value.expected("a colour, a gradient or a picture"));
    }
    if entries.len() > MAX_BACKGROUNDS {
        return Err(Error::invalid(format!("a list holds at most {MAX_BACKGROUNDS} backgrounds")));
    }
    let mut found = Vec::new();
    for entry in entries {
        // As in CSS, only the last has a colour: "red, blue" is more likely a slip than a wish for red.
        if let Some(Background::Color(color)) = found.last() {
            let advice =
                "Only the last of a list may be a colour; write linear-gradient(a, a) for one above it";
            return Err(Error::invalid(format!("{} is not last. {advice}", quoted(color))));
        }
        read_entry(value, entry, &mut found)?;
    }
    Ok(found)
}

/// Gives the paths of the pictures that a paint's text names, in the order in which they are written.
pub(super) fn pictures_named(value: &Value) -> Vec<String> {
    let mut paths = Vec::new();
    for background in backgrounds(value).into_iter().flatten() {
        if let Background::Picture(keys) = background {
            paths.extend(keys.get("image").and_then(Value::text).map(str::to_owned));
            for (key, value) in keys.entries() {
                if same_word(key, "filter") {
                    paths.extend(pictures_in(value));
                } else if (same_word(key, "matte") || same_word(key, "subject")) && names_matte(value) {
                    paths.extend(value.text().map(str::to_owned));
                }
            }
        }
    }
    paths
}

/// Reads a picture as its flag takes it, such as `photo.jpg darken=0.3`, into a table of keys. It gives `None` for text
/// that is to be read as CSS.
fn named_picture(value: &Value, text: &str) -> Result<Option<Value>> {
    let text_here = |text: &str| value.holding(Data::Text(text.into()));
    let mut keys = value.holding(Data::Table(Vec::new()));
    let (loose, named) = pairs(text)?;
    if named.entries().is_empty() {
        return Ok((names_picture(text) || is_url(text)).then(|| keys.with("image", text_here(text))));
    }
    if !loose.is_empty() {
        let path = loose.join(" ");
        keys.set("image", text_here(url(&path).unwrap_or(&path)));
    }
    for (key, given) in named.entries() {
        keys.set(key, value.holding(given.data.clone()));
    }
    Ok(Some(keys))
}

/// Replaces each `/* comment */` with a space.
fn without_comments(text: &str) -> String {
    let mut parts = text.split("/*");
    let first = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once("*/").map_or("", |(_, after)| after));
    [first].into_iter().chain(rest).collect::<Vec<_>>().join(" ")
}

/// Gives what some declarations leave in force: the list of backgrounds, and then the colour under it. A later
/// declaration replaces an earlier one, which generators write as a fallback.
fn declared(text: &str) -> Result<Vec<&str>> {
    let mut list: Option<&str> = None;
    let mut color = None;
    for declaration in split_outside_brackets(text, |c| c == ';') {
        let is_name = |name: &str| name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
        let named = declaration.split_once(':').filter(|(name, _)| is_name(name.trim()));
        let (name, given) = named.unwrap_or(("background", declaration));
        let given = given.trim_end_matches("!important").trim();
        match &*name.trim().to_ascii_lowercase() {
            "background" | "color" | "fill" | "mask" => {
                list = Some(given);
                color = None;
            }
            "background-image" | "mask-image" => {
                // An earlier `background` that was only a colour stays under the images.
                color = color.or(list.filter(|earlier| !is_image(earlier)));
                list = Some(given);
            }
            "background-color" => {
                list = list.filter(|earlier| is_image(earlier));
                color = Some(given);
            }
            // Gradient text is written with these, and generators add the filter for Internet Explorer.
            "background-clip" | "-webkit-background-clip" | "-webkit-text-fill-color" => {}
            "filter" if given.starts_with("progid:") => {}
            _ => {
                let known = "Give only the value of background, background-image or background-color";
                return Err(Error::invalid(format!(
                    "a paint has no property {}. {known}",
                    quoted(name.trim())
                )));
            }
        }
    }
    Ok(list.into_iter().chain(color).collect())
}

/// Whether some CSS holds what CSS calls an image, which is a gradient or a `url()`.
fn is_image(text: &str) -> bool {
    let lower = text.to_ascii_lowercase();
    // A colour may have a name such as `--gradient-start`.
    let mut words = lower.split(['(', ')', ',', ' ']).filter(|word| !word.starts_with("--"));
    words.any(|word| word.contains("gradient")) || lower.contains("url(")
}

/// Gives the path in a `url()`, without its quotes.
fn url(word: &str) -> Option<&str> {
    let (_, inside) = function(word).filter(|(name, _)| name.eq_ignore_ascii_case("url"))?;
    Some(inside.trim().trim_matches(['"', '\'']))
}

/// The words of one entry of the list, sorted by what they give.
#[derive(Default)]
struct Entry<'a> {
    image: Option<&'a str>,
    color: Option<&'a str>,
    placing: Placing,
}

impl<'a> Entry<'a> {
    /// Sorts an image, its position, size and repeat, and a colour under it, which may come in any order.
    fn parse(text: &'a str) -> Result<Self> {
        let mut entry = Self::default();
        // A slash separates the position from the size.
        for (index, half) in split_outside_brackets(text, |c| c == '/').into_iter().enumerate() {
            for word in words(half) {
                entry.add(word, index > 0, text)?;
            }
        }
        Ok(entry)
    }

    /// Takes one word of the entry's whole `text`.
    fn add(&mut self, word: &'a str, is_after_slash: bool, text: &str) -> Result<()> {
        let lower = word.to_ascii_lowercase();
        if lower == "none" || IGNORED.contains(&lower.as_str()) {
            return Ok(());
        }
        let is_length = word.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        // Digits alone are a colour that lacks its "#", or three that lack their rgb().
        let is_bare_color = is_length && self.image.is_none() && self.color.is_none() && !is_image(text);
        if !is_bare_color && self.placing.take(&lower, is_length, is_after_slash) {
            return Ok(());
        }
        let earlier = if is_image(word) { self.image.replace(word) } else { self.color.replace(word) };
        match earlier {
            None => Ok(()),
            Some(_) if is_image(text) => {
                Err(Error::invalid(format!("cannot read {}; is a comma missing?", quoted(text))))
            }
            Some(_) => Err(unknown_color(text)),
        }
    }
}

/// Reads one entry of the list in `value`, and adds its image and then its colour to those `found`.
fn read_entry(value: &Value, entry: &str, found: &mut Vec<Background>) -> Result<()> {
    let entry = entry.replace("gradient (", "gradient(");
    let Entry { image, mut color, placing } = Entry::parse(&entry)?;
    let fault = |cause: &str| Error::invalid(format!("cannot place {}: {cause}", quoted(&entry)));
    match image.map(|image| (image, url(image))) {
        Some((_, Some(path))) => {
            let keys =
                value.holding(Data::Table(Vec::new())).with("image", value.holding(Data::Text(path.into())));
            found.push(Background::Picture(placing.picture(keys).map_err(fault)?));
        }
        Some(_) if !placing.spans_layer() => {
            return Err(fault("a gradient spans its layer, and takes no size or offset"));
        }
        Some((gradient, None)) => found.push(Background::Gradient(gradient.into())),
        // An entry of nothing but keywords is reported as an unknown colour.
        None if color.is_none() && !entry.eq_ignore_ascii_case("none") => color = Some(&entry),
        None => {}
    }
    found.extend(color.map(|color| Background::Color(color.into())));
    Ok(())
}

/// The words that place an image, in lower case.
#[derive(Default)]
struct Placing {
    position: Vec<String>,
    size: Vec<String>,
    repeat: Option<String>,
}

impl Placing {
    /// Takes a word if it gives a position, a size or a repeat, and tells whether it did.
    fn take(&mut self, word: &str, is_length: bool, is_after_slash: bool) -> bool {
        match word {
            "repeat" | "repeat-x" | "repeat-y" | "space" | "round" => self.repeat = Some(word.into()),
            "cover" | "contain" | "auto" => self.size.push(word.into()),
            _ if is_length && is_after_slash => self.size.push(word.into()),
            _ if is_length || SIDES.contains(&word) => self.position.push(word.into()),
            _ => return false,
        }
        true
    }

    /// Whether the words leave an image spanning its whole layer, as a gradient must.
    fn spans_layer(&self) -> bool {
        let is_whole = |size: &String| ["auto", "cover", "contain", "100%"].contains(&size.as_str());
        self.size.iter().all(is_whole) && self.position.iter().all(|word| share(word).is_some())
    }

    /// Adds `fit`, and `focus` or `tile_offset`, to a picture's keys. An error is the cause, for a message.
    fn picture(&self, mut keys: Value) -> Result<Value, &'static str> {
        let size: Vec<_> = self.size.iter().map(String::as_str).collect();
        let fit = match (&size[..], self.repeat.as_deref()) {
            ([] | ["auto"] | ["auto", "auto"], Some("repeat")) => "tile",
            ([] | ["auto"] | ["auto", "auto"], Some(_)) => {
                return Err("a picture repeats both ways or not at all");
            }
            ([] | ["cover"], _) => "cover",
            (["contain"], _) => "contain",
            (["100%", "100%"], _) => "stretch",
            _ => {
                return Err(
                    "the size is cover, contain or 100% 100%. A tile's is set by { image = …, tile_scale = … }",
                );
            }
        };
        keys.set("fit", fit);
        let position: Vec<_> = self.position.iter().map(String::as_str).collect();
        let (x, y) = match position[..] {
            [] => return Ok(keys),
            [y @ ("top" | "bottom")] => ("center", y),
            [x] => (x, "center"),
            [y @ ("top" | "bottom"), x] | [y, x @ ("left" | "right")] | [x, y] => (x, y),
            _ => return Err("a position takes one or two words"),
        };
        let is_length = |word: &str| !word.ends_with('%') && !SIDES.contains(&word);
        match (fit, share(x).zip(share(y))) {
            ("tile", Some((0.0, 0.0))) => Ok(keys),
            ("tile", _) if is_length(x) && is_length(y) => Ok(keys.with("tile_offset", Value::list([x, y]))),
            ("tile", _) => Err("tiles are moved by two lengths, such as 10px 20px"),
            (_, Some((x, y))) => Ok(keys.with("focus", Value::list([x, y]))),
            (_, None) => Err("the position is a side or a percentage, unless the picture repeats"),
        }
    }
}

/// Reads a position as a fraction of the way across or down. It gives `None` for a length other than zero.
fn share(word: &str) -> Option<f64> {
    match word {
        "left" | "top" | "0" | "0px" => Some(0.0),
        "center" => Some(0.5),
        "right" | "bottom" => Some(1.0),
        _ => word.strip_suffix('%')?.parse().ok().map(|hundredths: f64| hundredths / 100.0),
    }
}
