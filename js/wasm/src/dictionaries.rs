//! Segmenters that gain each of ICU's dictionaries when a text first needs it.

use std::cell::RefCell;

use icu_properties::CodePointMapData;
use icu_properties::props::Script;
use icu_provider::prelude::*;
use icu_segmenter::provider::DictionaryBreakData;
use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed, WordSegmenter, WordSegmenterBorrowed};

type Segmenters = (LineSegmenterBorrowed<'static>, WordSegmenterBorrowed<'static>);

/// The dictionaries that have been loaded. Each has ICU's name for it, which is also the name of its file.
#[derive(Default)]
struct Loaded(Vec<(&'static str, &'static DictionaryBreakData<'static>)>);

thread_local! {
    static CURRENT: RefCell<(Loaded, Segmenters)> = RefCell::new((Loaded::default(), Loaded::default().segmenters()));
}

/// Names the dictionary of a script that is written without spaces between its words.
fn dictionary_for(character: char) -> Option<&'static str> {
    Some(match CodePointMapData::<Script>::new().get(character) {
        Script::Han | Script::Hiragana => "cjdict",
        Script::Thai => "thaidict",
        Script::Lao => "laodict",
        Script::Khmer => "khmerdict",
        Script::Myanmar => "burmesedict",
        _ => return None,
    })
}

/// Gives segmenters that have every dictionary which `text` needs and `asset` can supply yet.
pub fn segmenters(text: &str, asset: fn(&'static str) -> Option<&'static [u8]>) -> Segmenters {
    let mut needed: Vec<_> = text.chars().filter(|c| !c.is_ascii()).filter_map(dictionary_for).collect();
    needed.sort_unstable();
    needed.dedup();
    CURRENT.with_borrow_mut(|(loaded, segmenters)| {
        for name in needed {
            if loaded.get(name).is_none()
                && let Some(bytes) = asset(name)
            {
                let dictionary = postcard::from_bytes(bytes).expect("JavaScript has checked the file");
                loaded.0.push((name, Box::leak(Box::new(dictionary))));
                *segmenters = loaded.segmenters();
            }
        }
        *segmenters
    })
}

impl Loaded {
    fn get(&self, name: &str) -> Option<&'static DictionaryBreakData<'static>> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, dictionary)| dictionary)
    }

    /// Makes segmenters that live for ever. They only refer to the dictionaries, and are made once for each
    /// dictionary, so little memory is leaked.
    fn segmenters(&self) -> Segmenters {
        let mut lines = LineSegmenter::new_for_non_complex_scripts(Default::default()).static_to_owned();
        let mut words = WordSegmenter::new_for_non_complex_scripts(Default::default()).static_to_owned();
        let loading =
            lines.load_dictionary_unstable(self).and_then(|()| words.load_dictionary_unstable(self));
        loading.expect("an absent dictionary is no error");
        (Box::leak(Box::new(lines)).as_borrowed(), Box::leak(Box::new(words)).as_borrowed())
    }
}

impl<M: DataMarker<DataStruct = DictionaryBreakData<'static>>> DataProvider<M> for Loaded {
    fn load(&self, request: DataRequest) -> Result<DataResponse<M>, DataError> {
        let found = self.get(request.id.marker_attributes.as_str());
        let dictionary = found.ok_or_else(|| DataErrorKind::IdentifierNotFound.into_error())?;
        Ok(DataResponse { metadata: Default::default(), payload: DataPayload::from_static_ref(dictionary) })
    }
}
