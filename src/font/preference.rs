//! Which families suit a script, a region or a generic name.

use std::sync::Arc;

use icu_properties::PropertyNamesLong;
use icu_properties::props::Script;

use super::catalog::Entry;
use super::names::same_name;

/// The regional form of Han characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Han {
    Simplified,
    Traditional,
    HongKong,
    Japanese,
    Korean,
}

impl Han {
    pub fn of_language(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let has = |subtag: &str| tag.split(['-', '_']).any(|part| part == subtag);
        match tag.split(['-', '_']).next()? {
            "ja" => Some(Self::Japanese),
            "ko" => Some(Self::Korean),
            "zh" | "cmn" | "yue" if has("hans") => Some(Self::Simplified),
            "zh" | "cmn" | "yue" if has("hk") || has("mo") || has("yue") => Some(Self::HongKong),
            "zh" | "cmn" if has("hant") || has("tw") => Some(Self::Traditional),
            "zh" | "cmn" => Some(Self::Simplified),
            _ => None,
        }
    }

    pub fn language(self) -> &'static str {
        ["zh-Hans", "zh-Hant", "zh-HK", "ja", "ko"][self as usize]
    }

    /// The words that end a regional family's name, and well-known families that have none.
    fn families(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Simplified => (
                &["SC", "CN", "GB"],
                &["Microsoft YaHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei"],
            ),
            Self::Traditional => (&["TC", "TW"], &["Microsoft JhengHei"]),
            Self::HongKong => (&["HK", "HC", "TC"], &["Microsoft JhengHei"]),
            Self::Japanese => {
                (&["JP"], &["Source Han Sans", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"])
            }
            Self::Korean => (&["KR", "K"], &["Apple SD Gothic Neo", "Malgun Gothic", "NanumGothic"]),
        }
    }
}

/// What a fallback font is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    Emoji,
    Han { form: Han, serif: bool },
    Script(Script),
}

const EMOJI: &[&str] = &["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji", "Twemoji Mozilla"];
const BROAD: &[&str] = &[
    "Noto Sans",
    "Segoe UI",
    "Nirmala UI",
    "Leelawadee UI",
    "Geeza Pro",
    "Kohinoor Devanagari",
    "Thonburi",
    "Arial",
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "Noto Sans Math",
    "Segoe UI Symbol",
    "DejaVu Sans",
];

impl Need {
    /// The same entries, best first. Equals keep their order.
    pub(super) fn ranked(self, entries: &[Arc<Entry>]) -> Vec<Arc<Entry>> {
        let mut ranked = entries.to_vec();
        ranked.sort_by_cached_key(|entry| self.rank(entry.family()));
        ranked
    }

    fn rank(self, family: &str) -> (bool, usize) {
        let place = |list: &[&str]| list.iter().position(|name| same_name(name, family));
        let sans_first =
            |first: usize| first + usize::from(is_serif(family)) + 2 * usize::from(family.contains("Mono"));
        let rank = match self {
            Self::Emoji => place(EMOJI),
            Self::Han { form, serif } => {
                let (endings, known) = form.families();
                let ending = endings.iter().position(|ending| family.rsplit(' ').next() == Some(ending));
                let usual = ["Noto", "Source Han", "PingFang"].iter().any(|maker| family.starts_with(maker));
                let unlike =
                    usize::from(is_serif(family) != serif) + 2 * usize::from(family.contains("Mono"));
                ending
                    .map(|ending| if usual { 0 } else { 40 } + unlike * 4 + ending)
                    .or(place(known).map(|place| 20 + place))
            }
            Self::Script(script) => {
                let name = PropertyNamesLong::<Script>::new().get(script).unwrap_or_default();
                let own = same_name(family, &format!("Noto Sans {name}")).then_some(0);
                own.or(place(BROAD).map(|place| place + 1))
            }
        };
        // macOS keeps a font of placeholder boxes, and others, under names that start with a dot.
        (family.starts_with('.') || same_name(family, "LastResort"), rank.unwrap_or(sans_first(100)))
    }

    /// A font to install for it.
    pub fn advice(self) -> String {
        match self {
            Self::Emoji => "Noto Color Emoji (fonts-noto-color-emoji on Debian and Ubuntu)".into(),
            Self::Han { form, .. } => {
                format!("Noto Sans CJK {} (fonts-noto-cjk on Debian and Ubuntu)", form.families().0[0])
            }
            Self::Script(Script::Common | Script::Inherited | Script::Unknown | Script::Latin) => {
                "a font that has it".into()
            }
            Self::Script(script) => {
                let name =
                    PropertyNamesLong::<Script>::new().get(script).unwrap_or_default().replace('_', " ");
                format!("Noto Sans {name} (fonts-noto-core on Debian and Ubuntu)")
            }
        }
    }
}

pub(super) fn is_serif(family: &str) -> bool {
    !family.contains("Sans")
        && ["Serif", "Song", "Ming", "Mincho", "Times", "Georgia"].iter().any(|word| family.contains(word))
}

/// The families that a CSS generic name stands for, best first.
pub(super) fn generic(name: &str) -> Option<&'static [&'static str]> {
    match name.to_ascii_lowercase().as_str() {
        "sans-serif" | "sans" | "system-ui" | "ui-sans-serif" => Some(&["Inter"]),
        "cursive" => Some(&["Kalam"]),
        "fantasy" => Some(&["Anton"]),
        "serif" | "ui-serif" => {
            Some(&["Noto Serif", "Times New Roman", "Liberation Serif", "DejaVu Serif", "Georgia"])
        }
        "monospace" | "ui-monospace" => Some(&[
            "Noto Sans Mono",
            "Menlo",
            "Consolas",
            "DejaVu Sans Mono",
            "Liberation Mono",
            "Courier New",
        ]),
        "emoji" => Some(EMOJI),
        _ => None,
    }
}
