//! Descriptors: the trees of typed values in which Photoshop keeps effects, fills and text settings.

use super::bytes::Bytes;
use crate::error::{Result, quoted};

/// Photoshop nests about ten deep. The bound keeps recursion inside a thread's stack.
const MOST_DEPTH: usize = 40;
/// An item takes far more memory than it does bytes in the file.
const MOST_ITEMS: usize = 1 << 18;

/// Keys, classes and enum values are kept without the spaces that pad them to four bytes.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Descriptor {
    pub class: String,
    pub items: Vec<(String, Item)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Item {
    Object(Descriptor),
    List(Vec<Item>),
    Number(f64),
    /// A number with a unit, such as `#Pxl`, `#Prc` or `#Ang`.
    Unit([u8; 4], f64),
    Numbers(Vec<f64>),
    Flag(bool),
    /// An enum's value, without its type.
    Enum(String),
    Text(String),
    Data(Vec<u8>),
    /// A class or a reference, which says nothing about looks.
    Other,
}

impl Item {
    pub fn object(&self) -> Option<&Descriptor> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// In whatever unit it has. A number that is not finite counts as absent.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) | Self::Unit(_, number) if number.is_finite() => Some(number),
            _ => None,
        }
    }
}

impl Descriptor {
    pub fn read(bytes: &mut Bytes<'_>) -> Result<Self> {
        Parser { bytes, items: 0 }.descriptor(0)
    }

    /// After the version, 16, that comes before most descriptors.
    pub fn read_versioned(bytes: &mut Bytes<'_>) -> Result<Self> {
        match bytes.u32()? {
            16 => Self::read(bytes),
            other => Err(bytes.damaged(format!("a descriptor has version {other}, not 16"))),
        }
    }

    pub fn get(&self, key: &str) -> Option<&Item> {
        self.items.iter().find(|(name, _)| name == key.trim_end()).map(|(_, item)| item)
    }

    pub fn object(&self, key: &str) -> Option<&Self> {
        self.get(key)?.object()
    }

    /// Empty if there is none.
    pub fn list(&self, key: &str) -> &[Item] {
        if let Some(Item::List(items)) = self.get(key) { items } else { &[] }
    }

    /// The descriptors in a list.
    pub fn objects(&self, key: &str) -> impl Iterator<Item = &Self> + use<'_> {
        self.list(key).iter().filter_map(Item::object)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.number()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        if let Item::Flag(flag) = self.get(key)? { Some(*flag) } else { None }
    }

    /// An enum's value.
    pub fn keyword(&self, key: &str) -> Option<&str> {
        if let Item::Enum(value) = self.get(key)? { Some(value) } else { None }
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        if let Item::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    pub fn data(&self, key: &str) -> Option<&[u8]> {
        if let Item::Data(data) = self.get(key)? { Some(data) } else { None }
    }
}

struct Parser<'a, 'file> {
    bytes: &'a mut Bytes<'file>,
    items: usize,
}

impl Parser<'_, '_> {
    fn descriptor(&mut self, depth: usize) -> Result<Descriptor> {
        let class = self.class()?;
        let count = self.count(10)?;
        let items = (0..count).map(|_| Ok((self.key()?, self.item(depth + 1)?))).collect::<Result<_>>()?;
        Ok(Descriptor { class, items })
    }

    fn count(&mut self, least_bytes: usize) -> Result<usize> {
        let count = self.bytes.count(least_bytes)?;
        self.items = self.items.saturating_add(count);
        if self.items > MOST_ITEMS {
            return Err(self.bytes.damaged(format!("a descriptor has over {MOST_ITEMS} items")));
        }
        Ok(count)
    }

    fn key(&mut self) -> Result<String> {
        let length = match self.bytes.u32()? {
            0 => 4,
            length => length as usize,
        };
        Ok(String::from_utf8_lossy(self.bytes.take(length)?).trim_end().to_owned())
    }

    /// A name for people comes before the key.
    fn class(&mut self) -> Result<String> {
        self.bytes.unicode()?;
        self.key()
    }

    fn item(&mut self, depth: usize) -> Result<Item> {
        if depth > MOST_DEPTH {
            return Err(self.bytes.damaged(format!("descriptors are nested over {MOST_DEPTH} deep")));
        }
        Ok(match &self.bytes.array()? {
            b"Objc" | b"GlbO" => Item::Object(self.descriptor(depth)?),
            // An array of objects is one descriptor whose items are columns, after the number of rows.
            b"ObAr" => Item::Object(self.bytes.skip(4).and_then(|()| self.descriptor(depth))?),
            b"VlLs" => Item::List((0..self.count(5)?).map(|_| self.item(depth + 1)).collect::<Result<_>>()?),
            b"doub" => Item::Number(self.bytes.f64()?),
            b"long" => Item::Number(self.bytes.i32()?.into()),
            b"comp" => Item::Number(self.bytes.i64()? as f64),
            b"UntF" => Item::Unit(self.bytes.array()?, self.bytes.f64()?),
            b"UnFl" => {
                self.bytes.skip(4)?;
                Item::Numbers((0..self.bytes.count(8)?).map(|_| self.bytes.f64()).collect::<Result<_>>()?)
            }
            b"bool" => Item::Flag(self.bytes.u8()? != 0),
            b"enum" => Item::Enum(self.key().and_then(|_| self.key())?),
            b"TEXT" => Item::Text(self.bytes.unicode()?),
            b"tdta" | b"alis" | b"Pth " => {
                let length = self.bytes.count(1)?;
                Item::Data(self.bytes.take(length)?.to_vec())
            }
            b"type" | b"GlbC" => self.class().map(|_| Item::Other)?,
            b"obj " => (0..self.count(8)?).try_for_each(|_| self.skip_reference()).map(|()| Item::Other)?,
            other => return Err(self.unknown(other)),
        })
    }

    fn skip_reference(&mut self) -> Result<()> {
        let form = self.bytes.array()?;
        self.class()?;
        match &form {
            b"Clss" => Ok(()),
            b"prop" => self.key().map(drop),
            b"Enmr" => self.key().and_then(|_| self.key()).map(drop),
            b"rele" | b"Idnt" | b"indx" => self.bytes.skip(4),
            b"name" => self.bytes.unicode().map(drop),
            other => Err(self.unknown(other)),
        }
    }

    fn unknown(&self, kind: &[u8; 4]) -> crate::error::Error {
        self.bytes.damaged(format!("a value has the unknown type {}", quoted(&String::from_utf8_lossy(kind))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No name, the class `null` and a count.
    fn head(count: u32) -> Vec<u8> {
        [b"\0\0\0\0\0\0\0\0null".as_slice(), &count.to_be_bytes()].concat()
    }

    fn read(bytes: &[u8]) -> Result<Descriptor> {
        Descriptor::read(&mut Bytes::new(bytes, "a test"))
    }

    fn sample() -> Vec<u8> {
        let parts: [&[u8]; 12] = [
            &head(8),
            b"\0\0\0\0Sz  UntF#Pxl",
            &2.5f64.to_be_bytes(),
            b"\0\0\0\0Md  enum\0\0\0\0BlnM\0\0\0\x08multiply",
            b"\0\0\0\0nullobj \0\0\0\x01Enmr\0\0\0\0\0\0\0\0Lyr \0\0\0\0Ordn\0\0\0\0Trgt",
            b"\0\0\0\x07presentbool\x01",
            b"\0\0\0\0Nm  TEXT\0\0\0\x02\0A\0\0",
            b"\0\0\0\0Datatdta\0\0\0\x02hi",
            b"\0\0\0\0MeshUnFl#Pxl\0\0\0\x01",
            &7f64.to_be_bytes(),
            b"\0\0\0\0ClrsVlLs\0\0\0\x02long\xff\xff\xff\xfdObjc",
            &head(0),
        ];
        parts.concat()
    }

    #[test]
    fn each_type_of_value_is_read() {
        let read = read(&sample()).unwrap();
        assert_eq!(
            (read.number("Sz"), read.keyword("Md"), read.flag("present")),
            (Some(2.5), Some("multiply"), Some(true))
        );
        assert_eq!((read.text("Nm  "), read.data("Data")), (Some("A"), Some(b"hi".as_slice())));
        assert_eq!(read.get("Mesh"), Some(&Item::Numbers(vec![7.0])));
        assert_eq!((read.list("Clrs")[0].number(), read.objects("Clrs").count()), (Some(-3.0), 1));
    }

    #[test]
    fn every_cut_is_an_error() {
        let whole = sample();
        assert!((0..whole.len()).all(|length| read(&whole[..length]).is_err()));
    }

    #[test]
    fn nesting_and_counts_are_bounded() {
        let list = |inside: Vec<u8>| [head(1), b"\0\0\0\0List".to_vec(), inside].concat();
        let deep = list([b"VlLs\0\0\0\x01".repeat(100_000), b"bool\0".to_vec()].concat());
        assert!(read(&deep).unwrap_err().message().contains("nested"));
        let long = list([b"VlLs\0\x10\0\0".to_vec(), b"bool\0".repeat(1 << 20)].concat());
        assert!(read(&long).unwrap_err().message().contains("items"));
    }
}
