//! The text engine's data, which resembles PostScript: `<< /Key value >>`, `[ ]` and `(strings)`.

use super::descriptor::{Descriptor, Item};
use crate::error::{Error, Result};

/// Photoshop nests about fifteen deep. The bound keeps recursion inside a thread's stack.
const MOST_DEPTH: usize = 40;
/// An item takes far more memory than it does bytes in the file.
const MOST_ITEMS: usize = 1 << 20;

/// Reads a dictionary, with or without its outer brackets, into the shape that descriptors have.
pub(crate) fn parse(bytes: &[u8]) -> Result<Descriptor> {
    let mut parser = Parser { rest: bytes, items: 0 };
    let bracketed = parser.eat(b"<<");
    parser.dictionary(bracketed, 0)
}

struct Parser<'a> {
    rest: &'a [u8],
    items: usize,
}

fn damaged(cause: &str) -> Error {
    Error::invalid(format!("the file is damaged in a layer's text: {cause}"))
}

fn is_space(byte: u8) -> bool {
    byte == 0 || byte.is_ascii_whitespace()
}

impl<'a> Parser<'a> {
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(self.rest.iter().take_while(|&&byte| test(byte)).count());
        self.rest = rest;
        taken
    }

    /// Skips spaces, and then `token` if that comes next.
    fn eat(&mut self, token: &[u8]) -> bool {
        self.take_while(is_space);
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self) -> String {
        String::from_utf8_lossy(self.take_while(|byte| !is_space(byte) && !b"/<>[]()".contains(&byte))).into()
    }

    fn dictionary(&mut self, bracketed: bool, depth: usize) -> Result<Descriptor> {
        let mut dictionary = Descriptor::default();
        while self.eat(b"/") {
            dictionary.items.push((self.word(), self.item(depth + 1)?));
        }
        let is_closed = if bracketed { self.eat(b">>") } else { self.rest.is_empty() };
        if is_closed { Ok(dictionary) } else { Err(damaged("a dictionary is not closed")) }
    }

    fn item(&mut self, depth: usize) -> Result<Item> {
        self.items += 1;
        if depth > MOST_DEPTH || self.items > MOST_ITEMS {
            return Err(damaged("its settings are too many, or nested too deep"));
        }
        if self.eat(b"<<") {
            self.dictionary(true, depth).map(Item::Object)
        } else if self.eat(b"[") {
            let mut items = Vec::new();
            while !self.eat(b"]") {
                items.push(self.item(depth + 1)?);
            }
            Ok(Item::List(items))
        } else if self.eat(b"(") {
            self.string().map(Item::Text)
        } else if self.eat(b"/") {
            Ok(Item::Enum(self.word()))
        } else {
            match self.word().as_str() {
                "" => Err(damaged("a value is missing")),
                "true" => Ok(Item::Flag(true)),
                "false" => Ok(Item::Flag(false)),
                word => Ok(word.parse().map_or(Item::Other, Item::Number)),
            }
        }
    }

    /// Escapes act on bytes, so they may fall in the middle of a UTF-16 unit.
    fn string(&mut self) -> Result<String> {
        let (mut bytes, mut rest) = (Vec::new(), self.rest.iter());
        let unclosed = || damaged("a string is not closed");
        loop {
            match *rest.next().ok_or_else(unclosed)? {
                b')' => break,
                b'\\' => bytes.push(*rest.next().ok_or_else(unclosed)?),
                byte => bytes.push(byte),
            }
        }
        self.rest = rest.as_slice();
        // A byte-order mark, which is nearly always there, overrides this encoding.
        Ok(encoding_rs::MACINTOSH.decode(&bytes).0.into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &[u8] =
        b"\n<< /Text (\xfe\xff\0A\0\\)\\\\\x0f\0\r) /Run << /Size -.5 /Bold true /Kind /nil >>\n\t/List [1 [2] << >>] >>";

    #[test]
    fn each_type_of_value_is_read() {
        let data = parse(SAMPLE).unwrap();
        assert_eq!(data.text("Text"), Some("A)小\r"));
        let run = data.object("Run").unwrap();
        assert_eq!(
            (run.number("Size"), run.flag("Bold"), run.keyword("Kind")),
            (Some(-0.5), Some(true), Some("nil"))
        );
        assert_eq!(data.list("List")[..2], [Item::Number(1.0), Item::List(vec![Item::Number(2.0)])]);
    }

    #[test]
    fn outer_brackets_may_be_left_out() {
        assert_eq!(parse(b" /0 << /8 2 >>").unwrap().object("0").unwrap().number("8"), Some(2.0));
    }

    #[test]
    fn every_cut_is_an_error() {
        assert!((2..SAMPLE.len()).all(|length| parse(&SAMPLE[..length]).is_err()));
    }

    #[test]
    fn nesting_and_counts_are_bounded() {
        for inside in
            [b"[".repeat(100_000), [b"[".to_vec(), b"1 ".repeat(MOST_ITEMS), b"]".to_vec()].concat()]
        {
            let error = parse(&[b"/A ".to_vec(), inside].concat()).unwrap_err();
            assert!(error.message().contains("too many, or nested too deep"));
        }
    }
}
