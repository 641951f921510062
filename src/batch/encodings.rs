//! Text encodings, by the web's names, Python's and Windows'.

use encoding_rs::{Encoding, UTF_8};

use crate::error::{Error, Missing, Result, quoted};
use crate::files;

const EXAMPLES: &str = "gb18030, big5, shift_jis or windows-1252";

/// The names that no rule turns into the web's, in lower case and without their dashes.
const ALIASES: [(&[&str], &str); 14] = [
    (&["utf8sig", "utf8bom", "u8", "utf", "cp65001"], "utf-8"),
    (&["u16", "utf16", "utf16le", "unicodelittleunmarked", "cp1200"], "utf-16le"),
    (&["utf16be", "unicodebigunmarked", "cp1201"], "utf-16be"),
    (&["cp936", "ms936", "euccn", "eucgb2312cn", "gb23121980", "gb231280"], "gbk"),
    (&["gb180302000", "cp54936"], "gb18030"),
    (&["cp950", "ms950", "big5tw", "big5hkscs", "hkscs"], "big5"),
    (&["cp932", "mskanji", "shiftjis", "windows31j"], "shift_jis"),
    (&["eucjp", "ujis"], "euc-jp"),
    (&["iso2022jp"], "iso-2022-jp"),
    (&["cp949", "ms949", "uhc", "euckr", "ksc5601", "ksx1001"], "euc-kr"),
    (&["cp874", "tis620", "thai"], "windows-874"),
    (&["macroman", "cp10000"], "macintosh"),
    (&["maccyrillic", "cp10007"], "x-mac-cyrillic"),
    (&["latin9"], "iso-8859-15"),
];

pub(super) fn named(name: &str) -> Result<&'static Encoding> {
    let dashed = name.trim().to_lowercase().replace(['_', ' '], "-");
    let joined = dashed.replace('-', "");
    let code_page = format!("cp{}", joined.trim_start_matches("windows"));
    let alias =
        ALIASES.iter().find(|(names, _)| names.iter().any(|&name| name == joined || name == code_page));
    let labels = [name, &dashed, &joined, &code_page].into_iter().chain(alias.map(|(_, label)| *label));
    labels.into_iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes())).ok_or_else(
        || Error::invalid(format!("unknown encoding {}. Use a name such as utf-8, {EXAMPLES}", quoted(name))),
    )
}

pub(super) fn decode(bytes: &[u8], encoding: &'static Encoding) -> Result<String> {
    // UTF-16 without its mark can pass for UTF-8, and UTF-32 for UTF-16.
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
    fn pythons_and_windows_names_are_known() {
        for (names, want) in [
            ("utf_8 UTF8 utf-8-sig utf_8_sig cp65001 65001", "UTF-8"),
            ("utf_16 utf_16_le UTF-16-LE", "UTF-16LE"),
            ("utf_16_be", "UTF-16BE"),
            ("cp936 936 windows-936 gb2312 euc_cn", "GBK"),
            ("cp950 big5hkscs", "Big5"),
            ("cp932 shift_jis shiftjis s_jis ms932", "Shift_JIS"),
            ("euc_jp eucjp", "EUC-JP"),
            ("iso2022_jp", "ISO-2022-JP"),
            ("cp949 euc_kr uhc", "EUC-KR"),
            ("cp1252 1252 windows_1252 latin_1 latin-1 iso8859_1 us_ascii", "windows-1252"),
            ("iso8859_15 latin9", "ISO-8859-15"),
            ("koi8_r", "KOI8-R"),
            ("cp874 tis_620", "windows-874"),
            ("mac_roman", "macintosh"),
        ] {
            names.split(' ').for_each(|name| assert_eq!(super::named(name).unwrap().name(), want, "{name}"));
        }
        assert!(super::named("klingon").is_err() && super::named("hz-gb-2312").is_err());
    }
}
