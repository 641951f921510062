//! The keywords with which a scene chooses how text is set.

use icu_properties::props::Script;

use super::itemize::script_of;
use crate::keys::keywords;

keywords! {
    /// Where lines stand across their box.
    Align, "alignment" {
        Left = "left",
        Center = "center",
        Right = "right",
        /// Lines stand on the left in left-to-right paragraphs, and on the right in the others.
        Start = "start",
        /// Lines stand on the side opposite `Start`.
        End = "end",
    }
}

keywords! {
    /// Where text stands down its box, from the first line's cap height to the last baseline.
    Valign, "vertical alignment" {
        Top = "top",
        Center = "center",
        Bottom = "bottom",
        /// In a stack that runs in rows, the first baselines of each row are level. The stack as a whole is
        /// centred.
        Baseline = "baseline",
    }
}

keywords! {
    /// The direction of paragraphs.
    Direction, "direction" {
        /// Each paragraph takes the direction of its first letter.
        Auto = "auto",
        Ltr = "ltr",
        Rtl = "rtl",
    }
}

keywords! {
    /// The way in which text runs.
    Writing, "way of writing" {
        /// Text runs in lines, which follow one another from top to bottom.
        Horizontal = "horizontal",
        /// Text runs in columns, which follow one another from the left in Mongolian, and else from the right.
        Vertical = "vertical",
        /// Text runs in columns, which follow one another from right to left.
        VerticalRl = "vertical-rl",
        /// Text runs in columns, which follow one another from left to right.
        VerticalLr = "vertical-lr",
    }
}

keywords! {
    /// A change of letter case.
    Transform, "transform" {
        None = "none",
        Uppercase = "uppercase",
        Lowercase = "lowercase",
        /// The first letter of each word becomes upper case.
        Capitalize = "capitalize",
        /// Lower case becomes the font's small capitals, or smaller capitals if the font has none.
        SmallCaps = "small-caps",
    }
}

keywords! {
    /// How text is broken into lines.
    Wrap, "wrap" {
        /// The text takes the fewest lines, and they are as even as they can be.
        Balance = "balance",
        /// Each line is as full as it can be.
        Greedy = "greedy",
        /// Lines end only at typed line breaks.
        None = "none",
    }
}

keywords! {
    /// The shape in a box within which text wraps and fits.
    BoxShape, "shape of box" {
        Rect = "rect",
        /// The ellipse that touches the box's four sides.
        Ellipse = "ellipse",
    }
}

keywords! {
    /// How full-width marks are spaced in Chinese and Japanese.
    Punctuation, "spacing of punctuation" {
        /// A mark gives up its empty half at a line's start or end, and beside another mark.
        Trim = "trim",
        /// Every mark keeps its whole em.
        Full = "full",
    }
}

keywords! {
    /// What becomes of text that does not fit.
    Overflow, "overflow" {
        /// All of the text is drawn, with a warning.
        Warn = "warn",
        /// The text is cut, and ends in "…".
        Ellipsis = "ellipsis",
        Error = "error",
    }
}

keywords! {
    /// What becomes of a character that no font has.
    MissingGlyphs, "policy for missing glyphs" {
        Error = "error",
        /// The character is left out, with a warning.
        Skip = "skip",
        /// The font's placeholder is drawn, with a warning.
        Box = "box",
    }
}

impl Align {
    /// Returns the share of the spare room that goes to the left of a line.
    pub(crate) fn share(self, right_to_left: bool) -> f64 {
        match (self, right_to_left) {
            (Self::Center, _) => 0.5,
            (Self::Left, _) | (Self::Start, false) | (Self::End, true) => 0.0,
            _ => 1.0,
        }
    }
}

impl Writing {
    pub(crate) fn is_vertical(self) -> bool {
        self != Self::Horizontal
    }

    /// Replaces `Vertical` by the order of columns that suits the text's first letter of a vertical script.
    pub(crate) fn for_text(self, text: impl Iterator<Item = char>) -> Self {
        if self != Self::Vertical {
            return self;
        }
        let mut orders = text.filter_map(|character| match script_of(character) {
            Script::Mongolian | Script::PhagsPa => Some(Self::VerticalLr),
            Script::Han | Script::Hiragana | Script::Katakana | Script::Hangul => Some(Self::VerticalRl),
            _ => None,
        });
        orders.next().unwrap_or(Self::VerticalRl)
    }
}

impl Valign {
    /// Returns the share of the spare room that goes above the text.
    pub(crate) fn share(self) -> f64 {
        match self {
            Self::Top => 0.0,
            Self::Center | Self::Baseline => 0.5,
            Self::Bottom => 1.0,
        }
    }
}
