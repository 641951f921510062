//! The keys of an `underline` or a `strike`.

use crate::error::Result;
use crate::keys::{
    Angle, Dimension, FileVisitor, Flag, Kind, Radius, Reader, Table, Value, any_spelling, builder, keys,
    table_schema, text_schema, visit_keys,
};
use crate::marks::RuleStyle;
use crate::paint::{Fill, Paint};

builder! {
    /// An underline or a strike with a look of its own. `true` converts into the font's plain one.
    ///
    /// ```
    /// use glyphshade::{Rule, RuleStyle, Span, Text};
    ///
    /// let old = Span::new().strike(Rule::new().color("red").angle(-12));
    /// let price = Text::new("<old>$40</old> $25").span("old", old).underline(Rule::new().style(RuleStyle::Wavy));
    /// ```
    Rule
}

keys!(pub(crate) struct RuleKeys for [Rule] {
    /// A colour, a gradient or a picture. Default: the fill of the layer or span that has the rule.
    color(into Paint): Fill,
    /// The line's thickness. Default: as suits the font and the style.
    width(length): Radius,
    /// Moves the rule down. In a column, it moves an underline away from the letters.
    offset(length): Dimension = "0",
    /// How the line is drawn.
    style(RuleStyle): RuleStyle = "solid",
    /// Turns the rule about its middle, in degrees clockwise.
    angle(number): Angle = "0",
    /// Leaves gaps where the rule would cross letters. Default: true for an underline, and false for a strike.
    skip_ink(bool): Flag,
});

impl Rule {
    /// Makes a solid rule in the text's own fill.
    pub fn new() -> Self {
        Self(Value::table())
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::new()
    }
}

impl From<bool> for Rule {
    fn from(is_drawn: bool) -> Self {
        Self(is_drawn.into())
    }
}

/// The value of `underline` or `strike`.
#[derive(Clone)]
pub(crate) enum RuleChoice {
    Off,
    /// The rule is the font's own, and is part of its letters.
    Plain,
    Styled(Box<RuleKeys>),
}

impl RuleChoice {
    pub fn is_on(&self) -> bool {
        !matches!(self, Self::Off)
    }

    pub fn keys(&self) -> Option<&RuleKeys> {
        if let Self::Styled(keys) = self { Some(keys) } else { None }
    }
}

/// Returns the key that a rule's one word stands for.
pub(super) fn main_rule_key(word: &Value) -> &'static str {
    if word.is_any_of(RuleStyle::WORDS) { "style" } else { "color" }
}

/// Reads a switch, a table, or a style or a colour alone.
impl Kind for RuleChoice {
    type Out = Self;

    fn read(value: &Value, reader: &Reader<'_>) -> Result<Self> {
        let styled =
            |table: &Value| RuleKeys::read_strictly(table, reader).map(|keys| Self::Styled(keys.into()));
        match Flag::read(value, reader) {
            Ok(true) => Ok(Self::Plain),
            Ok(false) => Ok(Self::Off),
            Err(_) if value.is_table() => styled(value),
            Err(_) if value.is_any_of(&["none"]) => Ok(Self::Off),
            Err(_) => styled(&Value::table().with(main_rule_key(value), value.clone()))
                .map_err(|_| value.expected("true or false, a style such as \"wavy\", a colour or a table")),
        }
    }

    fn visit_files(value: &mut Value, visit: &mut FileVisitor<'_>) {
        if value.is_table() {
            visit_keys(value, &[RuleKeys::KEYS], visit);
        } else {
            Fill::visit_files(value, visit);
        }
    }

    fn schema() -> serde_json::Value {
        let mut schema = Flag::schema();
        let others = [
            text_schema(&any_spelling(RuleStyle::WORDS)),
            Fill::text_schema(),
            table_schema(&[RuleKeys::KEYS]),
        ];
        if let Some(forms) = schema["anyOf"].as_array_mut() {
            forms.extend(others);
        }
        schema
    }
}
