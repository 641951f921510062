//! Big-endian numbers and strings from a file that may be cut or damaged.

use crate::error::{Error, Result};

/// What is left to read of one part of a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bytes<'a> {
    rest: &'a [u8],
    /// The part's name in errors, such as "a layer's effects".
    part: &'static str,
}

macro_rules! numbers {
    ($($name:ident),*) => {$(
        pub fn $name(&mut self) -> Result<$name> {
            self.array().map($name::from_be_bytes)
        }
    )*};
}

impl<'a> Bytes<'a> {
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { rest: bytes, part }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn len(&self) -> usize {
        self.rest.len()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// An error about what this part holds.
    pub fn damaged(&self, cause: impl AsRef<str>) -> Error {
        Error::invalid(format!("the file is damaged in {}: {}", self.part, cause.as_ref()))
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        self.section(length as u64, self.part).map(|section| section.rest)
    }

    pub fn skip(&mut self, length: usize) -> Result<()> {
        self.take(length).map(drop)
    }

    /// Skips what pads `length` bytes to a multiple. Writers leave it out at the end of a part.
    pub fn skip_padding(&mut self, length: usize, multiple: usize) {
        let padding = length.next_multiple_of(multiple) - length;
        self.rest = self.rest.get(padding..).unwrap_or_default();
    }

    /// The next `length` bytes, as a part of their own.
    pub fn section(&mut self, length: u64, part: &'static str) -> Result<Self> {
        let split = usize::try_from(length).ok().and_then(|length| self.rest.split_at_checked(length));
        let (section, rest) =
            split.ok_or_else(|| Error::invalid(format!("the file is cut short or damaged in {part}")))?;
        self.rest = rest;
        Ok(Self::new(section, part))
    }

    /// A section whose length comes first, in four bytes.
    pub fn block(&mut self, part: &'static str) -> Result<Self> {
        let length = self.section(4, part)?.u32()?;
        self.section(length.into(), part)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    numbers!(u8, u16, i16, u32, i32, u64, i64, f64);

    /// A count of things that each take `least_bytes` or more, refused if so many cannot follow.
    pub fn count(&mut self, least_bytes: usize) -> Result<usize> {
        let count = self.u32()?;
        self.clone().section(u64::from(count) * least_bytes as u64, self.part)?;
        Ok(count as usize)
    }

    /// UTF-16 after its length in units, without the closing zero.
    pub fn unicode(&mut self) -> Result<String> {
        let length = self.count(2)?;
        let units = self.take(length * 2)?.as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
        let mut text: String =
            char::decode_utf16(units).map(|unit| unit.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        text.truncate(text.trim_end_matches('\0').len());
        Ok(text)
    }

    /// Bytes after their length in one byte, all padded to a multiple.
    pub fn pascal(&mut self, multiple: usize) -> Result<&'a [u8]> {
        let length = self.u8()?.into();
        let text = self.take(length)?;
        self.skip_padding(length + 1, multiple);
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_strings_follow_one_another() {
        let mut bytes = Bytes::new(b"\xff\xfe\0\0\0\x02\x4e\x2d\0\0\x02ab\0\x07", "a test");
        assert_eq!(bytes.i16().unwrap(), -2);
        assert_eq!(bytes.unicode().unwrap(), "中");
        assert_eq!(bytes.pascal(2).unwrap(), b"ab");
        assert_eq!(bytes.u8().unwrap(), 7);
        assert!(bytes.is_empty());
    }

    #[test]
    fn an_error_names_the_part_that_is_cut() {
        let error = Bytes::new(b"\0\0\0\x09abc", "the header").block("the patterns").unwrap_err();
        assert_eq!(error.message(), "the file is cut short or damaged in the patterns");
    }

    #[test]
    fn a_count_is_refused_if_so_many_cannot_follow() {
        assert_eq!(Bytes::new(b"\0\0\0\x02abcd", "a list").count(2).unwrap(), 2);
        assert!(Bytes::new(b"\0\0\0\x02abc", "a list").count(2).is_err());
        assert!(Bytes::new(b"\xff\xff\xff\xff", "a name").unicode().is_err());
    }
}
