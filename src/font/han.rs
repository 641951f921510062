//! The regional forms of Han characters, and the fonts that are made for each.
//!
//! Unicode gives one code point to a character that Chinese, Japanese and Korean readers each write a little
//! differently. The font therefore has to suit the text's language.

use skrifa::FontRef;
use skrifa::raw::TableProvider;

use super::names::same_name;

/// A regional form of Han characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Han {
    Simplified,
    Traditional,
    HongKong,
    Japanese,
    Korean,
}

impl Han {
    const ALL: [Self; 5] =
        [Self::Simplified, Self::Traditional, Self::HongKong, Self::Japanese, Self::Korean];

    /// Returns the form for a BCP 47 language tag, if that language is written with Han characters.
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

    /// Returns the form that a font is made for, by its name or else by its code pages.
    ///
    /// Only a claim to Big5 alone counts among the code pages. Japanese fonts are so often used for Chinese
    /// that their code page says nothing about the text.
    pub(super) fn of_font(family: &str, tables: &FontRef<'_>) -> Option<Self> {
        // These are bits of the OS/2 table's `ulCodePageRange1`.
        const EAST_ASIAN_PAGES: u32 = 0b11111 << 17;
        const BIG5: u32 = 1 << 20;

        let has_suffix =
            |form: &Self| family.split(' ').skip(1).any(|word| form.name_suffixes().contains(&word));
        let is_known = |form: &Self| form.known_families().iter().any(|known| same_name(known, family));
        let by_name = Self::ALL.into_iter().find(has_suffix).or_else(|| Self::ALL.into_iter().find(is_known));
        if by_name.is_some() {
            return by_name;
        }
        let code_pages = tables.os2().ok()?.ul_code_page_range_1()?;
        (code_pages & EAST_ASIAN_PAGES == BIG5).then_some(Self::Traditional)
    }

    /// Returns the language tag that makes a shaper choose this form.
    pub fn language(self) -> &'static str {
        match self {
            Self::Simplified => "zh-Hans",
            Self::Traditional => "zh-Hant",
            Self::HongKong => "zh-HK",
            Self::Japanese => "ja",
            Self::Korean => "ko",
        }
    }

    /// Returns the words that end the names of this form's families, as "SC" ends "Noto Sans CJK SC". The
    /// best comes first.
    pub(super) fn name_suffixes(self) -> &'static [&'static str] {
        match self {
            Self::Simplified => &["SC", "CN", "GB"],
            Self::Traditional => &["TC", "TW"],
            Self::HongKong => &["HK", "HC", "TC"],
            Self::Japanese => &["JP"],
            Self::Korean => &["KR", "K"],
        }
    }

    /// Returns well-known families of this form whose names have no such suffix. The best comes first.
    pub(super) fn known_families(self) -> &'static [&'static str] {
        match self {
            Self::Simplified => &["Microsoft YaHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei"],
            Self::Traditional | Self::HongKong => &["Microsoft JhengHei"],
            Self::Japanese => &["Source Han Sans", "Hiragino Sans", "Yu Gothic", "Meiryo", "IPAexGothic"],
            Self::Korean => &["Apple SD Gothic Neo", "Malgun Gothic", "NanumGothic"],
        }
    }
}
