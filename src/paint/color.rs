//! CSS colours.

use std::sync::LazyLock;

use color::{DynamicColor, Srgb};

use super::mixing::Mixing;
use crate::cpu::simd::to_level;
use crate::error::{Error, Result, did_you_mean, quoted};
use crate::keys::{split_outside_brackets, words};

/// sRGB and alpha, from 0 to 1. Straight, unless a name says otherwise.
pub(crate) type Rgba = [f32; 4];

/// For the schema, and for suggesting one.
pub(super) const NAMES: &str = "\
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue blueviolet brown \
    burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk crimson cyan darkblue darkcyan \
    darkgoldenrod darkgray darkgreen darkgrey darkkhaki darkmagenta darkolivegreen darkorange darkorchid \
    darkred darksalmon darkseagreen darkslateblue darkslategray darkslategrey darkturquoise darkviolet \
    deeppink deepskyblue dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro \
    ghostwhite gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki \
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan lightgoldenrodyellow \
    lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen lightskyblue lightslategray \
    lightslategrey lightsteelblue lightyellow lime limegreen linen magenta maroon mediumaquamarine \
    mediumblue mediumorchid mediumpurple mediumseagreen mediumslateblue mediumspringgreen mediumturquoise \
    mediumvioletred midnightblue mintcream mistyrose moccasin navajowhite navy oldlace olive olivedrab \
    orange orangered orchid palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru \
    pink plum powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown \
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen steelblue tan \
    teal thistle tomato transparent turquoise violet wheat white whitesmoke yellow yellowgreen";

/// How deep `color-mix()` and `var()` may nest.
const DEEPEST: usize = 16;

/// A colour in the space that it was written in, which decides how it mixes.
pub(super) fn parse_color(text: &str) -> Result<DynamicColor> {
    nested_color(text.trim(), 0)
}

fn nested_color(text: &str, depth: usize) -> Result<DynamicColor> {
    let lower = text.to_ascii_lowercase();
    let parsed = match function(&lower) {
        Some(("color-mix" | "var", _)) if depth == DEEPEST => {
            return Err(Error::invalid(format!("colours nest past the limit on depth of {DEEPEST}")));
        }
        Some(("color-mix", inside)) => Some(color_mix(text, inside, depth + 1)?),
        // Figma names a design's colours so, and gives each its value.
        Some(("var", inside)) => match inside.split_once(',') {
            Some((_, fallback)) => Some(nested_color(fallback.trim(), depth + 1)?),
            None => {
                return Err(Error::invalid(format!("{} has no value here; give the colour", quoted(text))));
            }
        },
        _ => color::parse_color(&lower).ok(),
    };
    let is_finite =
        |color: &DynamicColor| color.to_alpha_color::<Srgb>().components.iter().all(|c| c.is_finite());
    parsed.filter(is_finite).ok_or_else(|| unknown_color(text))
}

pub(super) fn unknown_color(text: &str) -> Error {
    let hashed = format!("#{text}");
    let hint = match color::parse_color(&hashed) {
        Ok(_) => format!("; did you mean {}?", quoted(&hashed)),
        Err(_) => did_you_mean(text, NAMES.split(' ')),
    };
    let choices = "Use a CSS name, #rgb, #rrggbbaa, rgb(), hsl(), oklch(), color-mix(), or a linear-, radial- or conic-gradient()";
    Error::invalid(format!("unknown colour {}{hint} {choices}", quoted(text)))
}

/// CSS Color 5's `color-mix()`, given what stands in its brackets.
fn color_mix(text: &str, inside: &str, depth: usize) -> Result<DynamicColor> {
    let fault = |cause: &str| {
        let example = "color-mix(in oklab, red 30%, blue)";
        Error::invalid(format!("cannot read {}: {cause}. Write it as in CSS: {example}", quoted(text)))
    };
    let mut arguments = split_outside_brackets(inside, |c| c == ',');
    let mut head = words(arguments.first().unwrap_or(&""));
    let given = Mixing::take(&mut head)?;
    if given.is_some() && head.is_empty() {
        arguments.remove(0);
    }
    let share = |word: &str| {
        let hundredths = word.strip_suffix('%').and_then(|number| number.parse::<f32>().ok());
        let within = hundredths.filter(|hundredths| (0.0..=100.0).contains(hundredths));
        within.map(|hundredths| hundredths / 100.0).ok_or_else(|| fault("a share is from 0% to 100%"))
    };
    let part = |argument: &&str| match words(argument)[..] {
        [color] => Ok((nested_color(color, depth)?, None)),
        [percentage, color] if percentage.ends_with('%') => {
            Ok((nested_color(color, depth)?, Some(share(percentage)?)))
        }
        [color, percentage] => Ok((nested_color(color, depth)?, Some(share(percentage)?))),
        _ => Err(fault("is a comma missing?")),
    };
    let [(from, own), (to, other)] = arguments.iter().map(part).collect::<Result<Vec<_>>>()?[..] else {
        return Err(fault("it needs two colours"));
    };
    let own = own.unwrap_or_else(|| other.map_or(0.5, |other| 1.0 - other));
    let total = own + other.unwrap_or(1.0 - own);
    if total == 0.0 {
        return Err(fault("both shares are 0%"));
    }
    // Shares that fall short of the whole leave the rest transparent.
    Ok(given
        .unwrap_or(Mixing::OKLAB)
        .between(from, to)
        .eval(1.0 - own / total)
        .multiply_alpha(total.min(1.0)))
}

/// The name of a CSS function, and what stands in its brackets.
pub(super) fn function(text: &str) -> Option<(&str, &str)> {
    text.strip_suffix(')')?.split_once('(').map(|(name, inside)| (name.trim(), inside))
}

/// What sRGB cannot show is clipped, as browsers do.
pub(super) fn to_rgba(color: DynamicColor) -> Rgba {
    color.to_alpha_color::<Srgb>().components.map(|c| if c.is_nan() { 0.0 } else { c.clamp(0.0, 1.0) })
}

pub(super) fn premultiplied([r, g, b, a]: Rgba) -> Rgba {
    [r * a, g * a, b * a, a]
}

/// WCAG's relative luminance of an opaque pixel.
#[inline]
pub(crate) fn luminance([r, g, b, _]: [u8; 4]) -> f32 {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|level| match level as f64 / 255.0 {
            dark @ ..=0.04045 => (dark / 12.92) as f32,
            light => ((light + 0.055) / 1.055).powf(2.4) as f32,
        })
    });
    let linear = &*LINEAR;
    0.2126 * linear[usize::from(r)] + 0.7152 * linear[usize::from(g)] + 0.0722 * linear[usize::from(b)]
}

pub(crate) fn pixel(color: Rgba) -> [u8; 4] {
    color.map(|channel| to_level(channel * 255.0) as u8)
}
