//! The regional forms of Han characters, and the fonts that are made for each.

use skrifa::FontRef;
use skrifa::raw::TableProvider;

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

    /// From its name, or from its claim to the Big5 code page alone. Japanese fonts are so often used for Chinese
    /// that their code page tells nothing of the text.
    pub(super) fn of_font(family: &str, tables: &FontRef<'_>) -> Option<Self> {
        const ALL: [Han; 5] = [Han::Simplified, Han::Traditional, Han::HongKong, Han::Japanese, Han::Korean];
        const EAST_ASIAN_PAGES: u32 = 0b11111 << 17;
        const BIG5: u32 = 1 << 20;
        let by_word = |form: &Self| family.split(' ').skip(1).any(|word| form.families().0.contains(&word));
        let by_name = |form: &Self| form.families().1.iter().any(|known| same_name(known, family));
        let pages = || tables.os2().ok()?.ul_code_page_range_1();
        (ALL.into_iter().find(by_word))
            .or_else(|| ALL.into_iter().find(by_name))
            .or_else(|| (pages()? & EAST_ASIAN_PAGES == BIG5).then_some(Self::Traditional))
    }

    pub fn language(self) -> &'static str {
        ["zh-Hans", "zh-Hant", "zh-HK", "ja", "ko"][self as usize]
    }

    /// The words that end a regional family's name, and well-known families that have none.
    pub(super) fn families(self) -> (&'static [&'static str], &'static [&'static str]) {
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
