//! Parses the text engine's data, which holds a text layer's characters and their styles.
//!
//! The syntax resembles PostScript's. It has dictionaries, `<< /Key value >>`, lists, `[ 1 2 ]`, and strings,
//! `(text)`.

use super::descriptor::{Descriptor, DescriptorItem};
use super::error::{FormatError, Result};

/// The deepest nesting that is read, which keeps recursion inside a thread's stack. Photoshop nests about
/// fifteen deep.
const MAX_DEPTH: usize = 40;
/// The most items that one tree may have. An item takes far more memory than it takes bytes in the file.
const MAX_ITEMS: usize = 1 << 20;

/// Parses a dictionary, with or without its outer brackets, into the same tree that descriptors have.
pub fn parse_engine_data(bytes: &[u8]) -> Result<Descriptor> {
    let mut parser = EngineDataParser { rest: bytes, item_count: 0 };
    let is_bracketed = parser.eat(b"<<");
    parser.dictionary(is_bracketed, 0)
}

struct EngineDataParser<'a> {
    rest: &'a [u8],
    /// How many items have been parsed so far, at any depth.
    item_count: usize,
}

fn damaged(cause: &str) -> FormatError {
    FormatError::damaged("a layer's text", cause)
}

fn is_space(byte: u8) -> bool {
    byte == 0 || byte.is_ascii_whitespace()
}

impl<'a> EngineDataParser<'a> {
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let length = self.rest.iter().take_while(|&&byte| test(byte)).count();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Passes over spaces, and then over `token` if it comes next. Returns whether it did come next.
    fn eat(&mut self, token: &[u8]) -> bool {
        self.take_while(is_space);
        let Some(rest) = self.rest.strip_prefix(token) else { return false };
        self.rest = rest;
        true
    }

    /// Reads up to the next space or delimiter.
    fn word(&mut self) -> String {
        let word = self.take_while(|byte| !is_space(byte) && !b"/<>[]()".contains(&byte));
        String::from_utf8_lossy(word).into_owned()
    }

    /// Reads the entries of a dictionary, up to its closing bracket or, without brackets, to the end.
    fn dictionary(&mut self, is_bracketed: bool, depth: usize) -> Result<Descriptor> {
        let mut dictionary = Descriptor::default();
        while self.eat(b"/") {
            let key = self.word();
            dictionary.items.push((key, self.item(depth + 1)?));
        }
        let is_closed = if is_bracketed { self.eat(b">>") } else { self.rest.is_empty() };
        if is_closed { Ok(dictionary) } else { Err(damaged("a dictionary is not closed")) }
    }

    fn item(&mut self, depth: usize) -> Result<DescriptorItem> {
        self.item_count += 1;
        if depth > MAX_DEPTH || self.item_count > MAX_ITEMS {
            return Err(damaged("its settings are too many, or nested too deep"));
        }
        if self.eat(b"<<") {
            self.dictionary(true, depth).map(DescriptorItem::Object)
        } else if self.eat(b"[") {
            let mut items = Vec::new();
            while !self.eat(b"]") {
                items.push(self.item(depth + 1)?);
            }
            Ok(DescriptorItem::List(items))
        } else if self.eat(b"(") {
            self.string().map(DescriptorItem::Text)
        } else if self.eat(b"/") {
            Ok(DescriptorItem::Enum(self.word()))
        } else {
            match self.word().as_str() {
                "" => Err(damaged("a value is missing")),
                "true" => Ok(DescriptorItem::Flag(true)),
                "false" => Ok(DescriptorItem::Flag(false)),
                word => Ok(word.parse().map_or(DescriptorItem::Other, DescriptorItem::Number)),
            }
        }
    }

    /// Reads a string, up to its closing parenthesis. A backslash escapes one byte, and may fall in the
    /// middle of a UTF-16 unit, so the escapes are removed before the bytes are decoded.
    fn string(&mut self) -> Result<String> {
        let mut unescaped = Vec::new();
        let mut rest = self.rest.iter();
        let unclosed = || damaged("a string is not closed");
        loop {
            match *rest.next().ok_or_else(unclosed)? {
                b')' => break,
                b'\\' => unescaped.push(*rest.next().ok_or_else(unclosed)?),
                byte => unescaped.push(byte),
            }
        }
        self.rest = rest.as_slice();
        // Nearly every string starts with UTF-16's byte-order mark, which overrides this encoding.
        Ok(encoding_rs::MACINTOSH.decode(&unescaped).0.into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &[u8] =
        b"\n<< /Text (\xfe\xff\0A\0\\)\\\\\x0f\0\r) /Run << /Size -.5 /Bold true /Kind /nil >>\n\t/List [1 [2] << >>] >>";

    #[test]
    fn each_type_of_value_is_read() {
        let data = parse_engine_data(SAMPLE).unwrap();
        assert_eq!(data.text("Text"), Some("A)小\r"));
        let run = data.object("Run").unwrap();
        assert_eq!(
            (run.number("Size"), run.flag("Bold"), run.keyword("Kind")),
            (Some(-0.5), Some(true), Some("nil"))
        );
        assert_eq!(
            data.list("List")[..2],
            [DescriptorItem::Number(1.0), DescriptorItem::List(vec![DescriptorItem::Number(2.0)])]
        );
    }

    #[test]
    fn outer_brackets_may_be_left_out() {
        assert_eq!(parse_engine_data(b" /0 << /8 2 >>").unwrap().object("0").unwrap().number("8"), Some(2.0));
    }

    #[test]
    fn every_cut_is_an_error() {
        assert!((2..SAMPLE.len()).all(|length| parse_engine_data(&SAMPLE[..length]).is_err()));
    }

    #[test]
    fn nesting_and_counts_are_bounded() {
        for inside in [b"[".repeat(100_000), [b"[".to_vec(), b"1 ".repeat(MAX_ITEMS), b"]".to_vec()].concat()]
        {
            let error = parse_engine_data(&[b"/A ".to_vec(), inside].concat()).unwrap_err();
            assert!(error.to_string().contains("too many, or nested too deep"));
        }
    }
}
