//! Naming the encoding of a file of rows, by the web's labels and by Windows' code pages.

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Missing, Result, quoted};
use crate::files;

/// Errors offer these names, which are the encodings that spreadsheets most often save in.
const EXAMPLES: &str = "gb18030, big5, shift_jis or windows-1252";

/// Finds an encoding by its label on the web, such as `shift_jis`, or by its Windows code page, such as `cp932`.
/// Python writes the same names with other dashes and underscores, and adds `-sig` for a byte-order mark.
pub(super) fn named(name: &str) -> Result<&'static Encoding> {
    let dashed = name.trim().to_lowercase().replace(['_', ' '], "-");
    let dashed = dashed.trim_end_matches("-sig");
    let joined = dashed.replace('-', "");
    let by_label = |label: &str| Encoding::for_label_no_replacement(label.as_bytes());
    let code_page =
        ["cp", "ms", "windows", ""].iter().find_map(|prefix| joined.strip_prefix(prefix)?.parse().ok());
    [name, dashed, &joined]
        .into_iter()
        .find_map(by_label)
        .or_else(|| codepage::to_encoding_no_replacement(code_page?))
        .ok_or_else(|| {
            Error::invalid(format!(
                "unknown encoding {}. Use a name such as utf-8, {EXAMPLES}, or a code page such as cp932",
                quoted(name)
            ))
        })
}

/// Decodes a file in `encoding`, or in what its byte-order mark says. Malformed text is an error.
pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    // UTF-16 without its mark can pass for UTF-8, and UTF-32 for UTF-16, but both then show zeros.
    let is_unicode = encoding == UTF_8 || Encoding::for_bom(bytes).is_some();
    files::decode(bytes, encoding).filter(|text| !(is_unicode && text.contains('\0'))).ok_or_else(|| {
        let name = encoding.name();
        Error::invalid(format!(
            "this is not {name} text. Save it as UTF-8 CSV, or name its encoding, such as {EXAMPLES}"
        ))
        .lacking(Missing::Encoding)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn labels_and_code_pages_are_known_however_they_are_punctuated() {
        for (names, want) in [
            ("utf_8 UTF8 utf-8-sig utf_8_sig cp65001 65001", "UTF-8"),
            ("utf_16 UTF-16LE cp1200", "UTF-16LE"),
            ("utf_16be cp1201", "UTF-16BE"),
            ("cp936 ms936 936 windows-936 gb2312", "GBK"),
            ("cp950 big5_hkscs", "Big5"),
            ("cp932 shift_jis s_jis ms932", "Shift_JIS"),
            ("euc_jp", "EUC-JP"),
            ("iso_2022_jp", "ISO-2022-JP"),
            ("cp949 euc_kr", "EUC-KR"),
            ("cp1252 1252 windows_1252 latin_1 latin-1 iso8859_1 us_ascii", "windows-1252"),
            ("iso8859_15", "ISO-8859-15"),
            ("koi8_r", "KOI8-R"),
            ("cp874 tis_620", "windows-874"),
            ("macintosh cp10000", "macintosh"),
        ] {
            names.split(' ').for_each(|name| assert_eq!(super::named(name).unwrap().name(), want, "{name}"));
        }
        assert!(super::named("klingon").is_err() && super::named("hz-gb-2312").is_err());
    }
}
