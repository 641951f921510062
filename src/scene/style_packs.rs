//! Styles from Photoshop's packs, which a layer names as `pack.asl#Gold`.

#[cfg(feature = "photoshop")]
pub(crate) use packs::StylePacks;

/// Splits a `style` into the pack's file and the choice within the pack, if it names a pack. The split is at
/// the extension, because a style's own name may hold `#` and `/`.
pub(super) fn split(style: &str) -> Option<(&str, &str)> {
    let lower = style.to_ascii_lowercase();
    match lower.find(".asl#") {
        Some(dot) => Some((&style[..dot + ".asl".len()], &style[dot + ".asl#".len()..])),
        None => lower.ends_with(".asl").then_some((style, "")),
    }
}

/// Returns whether a `style` names a pack, or holds the bytes of one.
fn is_pack(style: &crate::keys::Value) -> bool {
    match style.bytes() {
        // A pack starts with two bytes of version, and then its signature.
        Some(file) => file.first_bytes().is_ok_and(|start| start.get(2..6) == Some(b"8BSL")),
        None => split(style.text().unwrap_or_default().trim()).is_some(),
    }
}

#[cfg(feature = "photoshop")]
mod packs {
    use std::path::Path;
    use std::sync::Arc;

    use crate::cache::Cache;
    use crate::error::Result;
    use crate::files::{Access, File, FileName, Stamp};
    use crate::keys::Value;
    use crate::limits::Limits;
    use crate::photoshop::StylePack;

    /// A cache keeps its latest pack whatever its size.
    const KEPT_BYTES: usize = 128 << 20;

    /// The packs that a renderer was given, and those that it has read.
    pub(crate) struct StylePacks {
        given: Vec<(String, Arc<StylePack>)>,
        read: Cache<Stamp, Arc<StylePack>>,
    }

    impl Default for StylePacks {
        fn default() -> Self {
            Self { given: Vec::new(), read: Cache::new(KEPT_BYTES) }
        }
    }

    impl StylePacks {
        /// Adds a pack from memory. It takes the place of any earlier pack of this name.
        pub fn add(&mut self, name: String, bytes: &[u8], limits: &Limits) -> Result<()> {
            let read = || {
                limits.file_bytes.check(bytes.len() as f64, || "the size of this pack".into())?;
                StylePack::read(bytes)
            };
            let pack = read().map_err(|error| error.at(Some(Path::new(&name)), None))?;
            self.given.insert(0, (name, Arc::new(pack)));
            Ok(())
        }

        /// Returns the names of a pack's styles, in the order of their numbers.
        pub fn names(&self, path: &Path, access: &Access, limits: &Limits) -> Result<Vec<String>> {
            let pack = match self.given.iter().find(|(name, _)| Path::new(name) == path) {
                Some((_, pack)) => pack.clone(),
                None => self.open(&access.open(&FileName::trusted(path))?, limits)?,
            };
            Ok(pack.names().map(str::to_owned).collect())
        }

        /// Returns the layer keys that a `style` stands for, or `None` if the `style` names no pack.
        pub fn style(&self, style: &Value, access: &Access, limits: &Limits) -> Result<Option<Value>> {
            let text = style.text().unwrap_or_default().trim();
            let (path, pack, choice) = if let Some((name, pack, choice)) = self.given_in(text) {
                (name.into(), pack.clone(), choice)
            } else if let Some((file, choice)) = super::split(text) {
                let name = style.file_name(file);
                let pack = self.open(&access.open(&name)?, limits)?;
                (name.path, pack, choice)
            } else if let Some(file) = style.bytes().filter(|_| super::is_pack(style)) {
                (file.stamp.path.clone(), self.open(file, limits)?, "")
            } else {
                return Ok(None);
            };
            pack.style(choice, limits).map(Some).map_err(|error| error.at(Some(&path), None))
        }

        /// Finds the pack from memory that a `style` such as "mine#Gold" names, with its name and the choice
        /// in it.
        fn given_in<'a>(&'a self, style: &'a str) -> Option<(&'a str, &'a Arc<StylePack>, &'a str)> {
            self.given.iter().find_map(|(name, pack)| {
                let rest = style.strip_prefix(name.as_str())?;
                let choice = if rest.is_empty() { rest } else { rest.strip_prefix('#')? };
                Some((name.as_str(), pack, choice))
            })
        }

        fn open(&self, file: &File, limits: &Limits) -> Result<Arc<StylePack>> {
            limits.file_bytes.check(file.stamp.bytes as f64, || format!("the size of {}", file.label()))?;
            self.read.get_or_make(file.stamp.clone(), || {
                let bytes = file.read(limits)?;
                let pack = StylePack::read(&bytes).map_err(|error| error.at(file.path(), None))?;
                Ok((Arc::new(pack), bytes.len()))
            })
        }
    }
}

/// Without the `photoshop` feature there are no packs, and naming one is an error.
#[cfg(not(feature = "photoshop"))]
#[derive(Default)]
pub(crate) struct StylePacks {}

#[cfg(not(feature = "photoshop"))]
impl StylePacks {
    pub fn style(
        &self,
        style: &crate::keys::Value,
        _: &crate::files::Access,
        _: &crate::limits::Limits,
    ) -> crate::error::Result<Option<crate::keys::Value>> {
        if is_pack(style) {
            return Err(crate::error::Error::invalid(
                "a style from an .asl pack needs the \"photoshop\" feature",
            )
            .lacking(crate::error::Missing::Feature("photoshop")));
        }
        Ok(None)
    }
}
