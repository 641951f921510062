//! Descriptors: the trees of typed values in which Photoshop keeps effects, fills and text settings.
//!
//! A descriptor is a class and a list of items. Each item is a key, a type of four letters, and a value of
//! that type. Most keys are four letters too, such as `Opct` for the opacity.

use super::bytes::Bytes;
use super::error::{FormatError, Result};

/// The deepest nesting that is read, which keeps recursion inside a thread's stack. Photoshop nests about ten
/// deep.
const MAX_DEPTH: usize = 40;
/// The most items that one tree may have. An item takes far more memory than it takes bytes in the file.
const MAX_ITEMS: usize = 1 << 18;
/// The version that precedes most descriptors.
const VERSION: u32 = 16;

// These are the fewest bytes that one element of each kind of list can take.
const MIN_KEYED_ITEM_BYTES: usize = 10;
const MIN_LIST_ITEM_BYTES: usize = 5;
const MIN_REFERENCE_BYTES: usize = 8;

/// A table of typed values. Keys and enum values are kept without the spaces that pad them to four bytes.
///
/// Each getter returns `None` both when the key is absent and when its item has another type.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Descriptor {
    pub(super) items: Vec<(String, DescriptorItem)>,
}

/// One value in a [`Descriptor`].
#[derive(Clone, Debug, PartialEq)]
pub enum DescriptorItem {
    /// A nested descriptor.
    Object(Descriptor),
    /// A list of values of any types.
    List(Vec<DescriptorItem>),
    /// An integer or a floating-point number.
    Number(f64),
    /// A number with a unit, such as `#Pxl` for pixels, `#Prc` for a percentage or `#Ang` for degrees.
    Unit([u8; 4], f64),
    /// An array of numbers, whose unit is dropped.
    Numbers(Vec<f64>),
    /// A boolean.
    Flag(bool),
    /// An enum's value, without its type.
    Enum(String),
    /// A string.
    Text(String),
    /// Bytes in some other format.
    Data(Vec<u8>),
    /// A class or a reference. Neither affects how a layer looks.
    Other,
}

impl DescriptorItem {
    /// Returns the nested descriptor, if this item is one.
    pub fn object(&self) -> Option<&Descriptor> {
        if let Self::Object(object) = self { Some(object) } else { None }
    }

    /// Returns the number, in whichever unit it has. A number that is not finite counts as absent.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(number) | Self::Unit(_, number) if number.is_finite() => Some(number),
            _ => None,
        }
    }
}

impl Descriptor {
    /// Reads a descriptor that has no version before it.
    fn read(bytes: &mut Bytes<'_>) -> Result<Self> {
        DescriptorParser { bytes, item_count: 0 }.descriptor(0)
    }

    /// Reads a version, and then a descriptor.
    pub fn read_versioned(bytes: &mut Bytes<'_>) -> Result<Self> {
        match bytes.u32()? {
            VERSION => Self::read(bytes),
            other => Err(bytes.damaged(format!("a descriptor has version {other}, not {VERSION}"))),
        }
    }

    /// Returns the item under `key`, of any type.
    pub fn get(&self, key: &str) -> Option<&DescriptorItem> {
        self.items.iter().find(|(name, _)| name == key.trim_end()).map(|(_, item)| item)
    }

    /// Returns the nested descriptor under `key`.
    pub fn object(&self, key: &str) -> Option<&Self> {
        self.get(key)?.object()
    }

    /// Returns the list under `key`, or an empty list.
    pub fn list(&self, key: &str) -> &[DescriptorItem] {
        if let Some(DescriptorItem::List(items)) = self.get(key) { items } else { &[] }
    }

    /// Returns the descriptors in the list under `key`.
    pub fn objects(&self, key: &str) -> impl Iterator<Item = &Self> + use<'_> {
        self.list(key).iter().filter_map(DescriptorItem::object)
    }

    /// Returns the finite numbers in the list under `key`.
    pub fn numbers(&self, key: &str) -> impl Iterator<Item = f64> + use<'_> {
        self.list(key).iter().filter_map(DescriptorItem::number)
    }

    /// Returns the finite number under `key`, in whichever unit it has.
    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.number()
    }

    /// Returns the percentage under `key` as a factor, so that 150% is 1.5. The `default` is a factor too.
    pub fn factor(&self, key: &str, default: f64) -> f64 {
        self.number(key).map_or(default, |percent| percent / 100.0)
    }

    /// Returns the percentage under `key` as a factor that is clamped to run from 0 to 1.
    pub fn fraction(&self, key: &str, default: f64) -> f64 {
        self.factor(key, default).clamp(0.0, 1.0)
    }

    /// Returns the length under `key`, in pixels. A length that is absent or negative is 0.
    pub fn pixels(&self, key: &str) -> f64 {
        self.number(key).unwrap_or(0.0).max(0.0)
    }

    /// Returns the x and y of the point under `key`. A coordinate that is absent is 0.
    pub fn point(&self, key: &str) -> (f64, f64) {
        let coordinate = |axis| self.object(key).and_then(|point| point.number(axis)).unwrap_or(0.0);
        (coordinate("Hrzn"), coordinate("Vrtc"))
    }

    /// Returns the left, top, right and bottom of the rectangle under `key`, unless it is empty.
    pub fn rectangle(&self, key: &str) -> Option<[f64; 4]> {
        let sides = self.object(key)?;
        let (left, top) = (sides.number("Left")?, sides.number("Top")?);
        let (right, bottom) = (sides.number("Rght")?, sides.number("Btom")?);
        (left < right && top < bottom).then_some([left, top, right, bottom])
    }

    /// Returns the boolean under `key`.
    pub fn flag(&self, key: &str) -> Option<bool> {
        if let DescriptorItem::Flag(flag) = self.get(key)? { Some(*flag) } else { None }
    }

    /// Returns whether `key` is present and true. It suits a setting that is off by default.
    pub fn is_on(&self, key: &str) -> bool {
        self.flag(key) == Some(true)
    }

    /// Returns whether `key` is present and false. It suits a setting that is on by default.
    pub fn is_off(&self, key: &str) -> bool {
        self.flag(key) == Some(false)
    }

    /// Returns the value of the enum under `key`.
    pub fn keyword(&self, key: &str) -> Option<&str> {
        if let DescriptorItem::Enum(value) = self.get(key)? { Some(value) } else { None }
    }

    /// Returns the string under `key`.
    pub fn text(&self, key: &str) -> Option<&str> {
        if let DescriptorItem::Text(text) = self.get(key)? { Some(text) } else { None }
    }

    /// Returns the raw bytes under `key`.
    pub fn data(&self, key: &str) -> Option<&[u8]> {
        if let DescriptorItem::Data(data) = self.get(key)? { Some(data) } else { None }
    }
}

struct DescriptorParser<'a, 'file> {
    bytes: &'a mut Bytes<'file>,
    /// How many items the whole tree has announced so far.
    item_count: usize,
}

impl DescriptorParser<'_, '_> {
    fn descriptor(&mut self, depth: usize) -> Result<Descriptor> {
        self.skip_class()?;
        let mut items = Vec::new();
        for _ in 0..self.count(MIN_KEYED_ITEM_BYTES)? {
            let key = self.key()?;
            items.push((key, self.item(depth + 1)?));
        }
        Ok(Descriptor { items })
    }

    /// Reads a count of items that each take at least `min_bytes`, and adds it to the tree's total.
    fn count(&mut self, min_bytes: usize) -> Result<usize> {
        let count = self.bytes.count(min_bytes)?;
        self.item_count = self.item_count.saturating_add(count);
        if self.item_count > MAX_ITEMS {
            return Err(self.bytes.damaged(format!("a descriptor has over {MAX_ITEMS} items")));
        }
        Ok(count)
    }

    /// Reads a key after its length. A length of 0 stands for a key of four letters.
    fn key(&mut self) -> Result<String> {
        let length = match self.bytes.u32()? {
            0 => 4,
            length => length as usize,
        };
        Ok(String::from_utf8_lossy(self.bytes.take(length)?).trim_end().to_owned())
    }

    /// Passes over a class, which is a name for people and then a key.
    fn skip_class(&mut self) -> Result<()> {
        self.bytes.unicode()?;
        self.key()?;
        Ok(())
    }

    /// Reads an enum's type and its value, and returns the value.
    fn enum_value(&mut self) -> Result<String> {
        let _enum_type = self.key()?;
        self.key()
    }

    fn item(&mut self, depth: usize) -> Result<DescriptorItem> {
        if depth > MAX_DEPTH {
            return Err(self.bytes.damaged(format!("descriptors are nested over {MAX_DEPTH} deep")));
        }
        Ok(match &self.bytes.array()? {
            b"Objc" | b"GlbO" => DescriptorItem::Object(self.descriptor(depth)?),
            b"ObAr" => {
                // An array of objects is stored as one descriptor, whose items are the array's columns.
                let _row_count = self.bytes.u32()?;
                DescriptorItem::Object(self.descriptor(depth)?)
            }
            b"VlLs" => {
                let count = self.count(MIN_LIST_ITEM_BYTES)?;
                DescriptorItem::List((0..count).map(|_| self.item(depth + 1)).collect::<Result<_>>()?)
            }
            b"doub" => DescriptorItem::Number(self.bytes.f64()?),
            b"long" => DescriptorItem::Number(self.bytes.i32()?.into()),
            b"comp" => DescriptorItem::Number(self.bytes.i64()? as f64),
            b"UntF" => DescriptorItem::Unit(self.bytes.array()?, self.bytes.f64()?),
            b"UnFl" => {
                let _unit: [u8; 4] = self.bytes.array()?;
                let count = self.bytes.count(size_of::<f64>())?;
                DescriptorItem::Numbers((0..count).map(|_| self.bytes.f64()).collect::<Result<_>>()?)
            }
            b"bool" => DescriptorItem::Flag(self.bytes.u8()? != 0),
            b"enum" => DescriptorItem::Enum(self.enum_value()?),
            b"TEXT" => DescriptorItem::Text(self.bytes.unicode()?),
            b"tdta" | b"alis" | b"Pth " => {
                let length = self.bytes.count(1)?;
                DescriptorItem::Data(self.bytes.take(length)?.to_vec())
            }
            b"type" | b"GlbC" => {
                self.skip_class()?;
                DescriptorItem::Other
            }
            b"obj " => {
                for _ in 0..self.count(MIN_REFERENCE_BYTES)? {
                    self.skip_reference()?;
                }
                DescriptorItem::Other
            }
            other => return Err(self.unknown_type(other)),
        })
    }

    /// Passes over one step of a reference to another object in the document.
    fn skip_reference(&mut self) -> Result<()> {
        let form = self.bytes.array()?;
        self.skip_class()?;
        match &form {
            b"Clss" => Ok(()),
            b"prop" => self.key().map(drop),
            b"Enmr" => self.enum_value().map(drop),
            b"rele" | b"Idnt" | b"indx" => self.bytes.skip(4),
            b"name" => self.bytes.unicode().map(drop),
            other => Err(self.unknown_type(other)),
        }
    }

    fn unknown_type(&self, code: &[u8; 4]) -> FormatError {
        self.bytes.damaged(format!("a value has the unknown type \"{}\"", String::from_utf8_lossy(code)))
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
        assert_eq!(read.get("Mesh"), Some(&DescriptorItem::Numbers(vec![7.0])));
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
        assert!(read(&deep).unwrap_err().to_string().contains("nested"));
        let long = list([b"VlLs\0\x10\0\0".to_vec(), b"bool\0".repeat(1 << 20)].concat());
        assert!(read(&long).unwrap_err().to_string().contains("items"));
    }
}
