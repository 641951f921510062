//! A cursor that reads big-endian numbers and strings from a file that may be cut short or damaged.

use super::error::{FormatError, Result};

/// The bytes that are left to read in one part of a file.
#[derive(Clone, Copy, Debug)]
pub struct Bytes<'a> {
    rest: &'a [u8],
    /// The name that errors give this part, such as "a layer's effects".
    part: &'static str,
}

/// Defines a method for each number type, which has the type's name and reads one big-endian value.
macro_rules! number_readers {
    ($($name:ident),*) => {$(
        #[doc = concat!("Reads a big-endian `", stringify!($name), "`.")]
        pub fn $name(&mut self) -> Result<$name> {
            self.array().map($name::from_be_bytes)
        }
    )*};
}

impl<'a> Bytes<'a> {
    /// Starts to read `bytes`. Errors call them `part`.
    pub fn new(bytes: &'a [u8], part: &'static str) -> Self {
        Self { rest: bytes, part }
    }

    /// Returns the bytes that have not been read.
    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    /// Returns how many bytes have not been read.
    pub fn len(&self) -> usize {
        self.rest.len()
    }

    /// Returns whether every byte has been read.
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Makes an error which says that this part holds something impossible.
    pub fn damaged(&self, cause: impl AsRef<str>) -> FormatError {
        FormatError::damaged(self.part, cause.as_ref())
    }

    /// Reads the next `length` bytes.
    pub fn take(&mut self, length: usize) -> Result<&'a [u8]> {
        Ok(self.section(length as u64, self.part)?.rest)
    }

    /// Passes over the next `length` bytes.
    pub fn skip(&mut self, length: usize) -> Result<()> {
        self.take(length)?;
        Ok(())
    }

    /// Passes over the padding that brings `length` bytes up to a `multiple`. Missing padding is no error,
    /// because some writers leave it out at the end of a part.
    pub fn skip_padding(&mut self, length: usize, multiple: usize) {
        let padding = length.next_multiple_of(multiple) - length;
        self.rest = self.rest.get(padding..).unwrap_or_default();
    }

    /// Reads the next `length` bytes as a part of their own, which errors call `part`.
    pub fn section(&mut self, length: u64, part: &'static str) -> Result<Self> {
        let split = usize::try_from(length).ok().and_then(|length| self.rest.split_at_checked(length));
        let Some((section, rest)) = split else {
            return Err(FormatError::new(format!("the file is cut short or damaged in {part}")));
        };
        self.rest = rest;
        Ok(Self::new(section, part))
    }

    /// Reads a length of four bytes, and then a section of that length.
    pub fn block(&mut self, part: &'static str) -> Result<Self> {
        let length = self.section(4, part)?.u32()?;
        self.section(length.into(), part)
    }

    /// Reads the next `N` bytes.
    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut array = [0; N];
        array.copy_from_slice(self.take(N)?);
        Ok(array)
    }

    number_readers!(u8, u16, i16, u32, i32, u64, i64, f32, f64);

    /// Reads a count of things that each take at least `min_bytes`. The count is refused if too few bytes
    /// remain for so many, so the caller may allocate by it.
    pub fn count(&mut self, min_bytes: usize) -> Result<usize> {
        let count = self.u32()?;
        let mut lookahead = *self;
        lookahead.section(u64::from(count) * min_bytes as u64, self.part)?;
        Ok(count as usize)
    }

    /// Reads a count of UTF-16 units and then the units, and drops the zeros that close the string.
    pub fn unicode(&mut self) -> Result<String> {
        let units = self.count(2)?;
        let (text, _had_errors) = encoding_rs::UTF_16BE.decode_without_bom_handling(self.take(units * 2)?);
        Ok(text.trim_end_matches('\0').to_owned())
    }

    /// Reads a Pascal string, which is a length of one byte and then that many bytes. The two together are
    /// padded to a `multiple`.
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
        assert_eq!(error.to_string(), "the file is cut short or damaged in the patterns");
    }

    #[test]
    fn a_count_is_refused_if_so_many_cannot_follow() {
        assert_eq!(Bytes::new(b"\0\0\0\x02abcd", "a list").count(2).unwrap(), 2);
        assert!(Bytes::new(b"\0\0\0\x02abc", "a list").count(2).is_err());
        assert!(Bytes::new(b"\xff\xff\xff\xff", "a name").unicode().is_err());
    }
}
