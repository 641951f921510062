//! What a look inside a face's file tells of it: its style and its other names.

use harfrust::Tag;
use skrifa::attribute::Style;
use skrifa::raw::TableProvider;
use skrifa::string::StringId;
use skrifa::{FontRef, MetadataProvider};

use super::formats::{has_color, is_graphite_only, is_last_resort};
use super::names::{key, read_style, split_style};

pub(super) const WEIGHT: Tag = Tag::new(b"wght");
pub(super) const WIDTH: Tag = Tag::new(b"wdth");
pub(super) const OPTICAL_SIZE: Tag = Tag::new(b"opsz");

pub(super) const REGULAR: f32 = 400.0;
/// From this weight on, a face is bold.
pub(super) const SEMIBOLD: f32 = 600.0;
pub(super) const BOLD: f32 = 700.0;
pub(super) const NORMAL_WIDTH: f32 = 100.0;

pub(super) type Variations = Vec<(Tag, f32)>;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Slant {
    #[default]
    Upright,
    Oblique,
    Italic,
}

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub tag: Tag,
    pub least: f32,
    pub default: f32,
    pub most: f32,
}

#[derive(Default)]
pub(super) struct Details {
    pub weight: f32,
    /// What its names say, which counts where weight classes do not tell a family's faces apart.
    pub named_weight: Option<f32>,
    /// Its family's name ends in a weight, as "Poppins SemiBold" does.
    pub weight_in_family: bool,
    pub width: f32,
    pub slant: Slant,
    /// What else its style name says, such as "outline".
    pub variant: String,
    pub axes: Vec<Axis>,
    pub colored: bool,
    pub graphite_only: bool,
    pub last_resort: bool,
}

impl Details {
    pub fn read(tables: &FontRef<'_>, family: &str) -> Self {
        let style_name = [StringId::TYPOGRAPHIC_SUBFAMILY_NAME, StringId::SUBFAMILY_NAME]
            .into_iter()
            .find_map(|id| tables.localized_strings(id).english_or_first());
        let (in_style, variant) = read_style(&style_name.map(|name| name.to_string()).unwrap_or_default());
        let (in_family, stated) = (split_style(family).1, tables.attributes());
        let named_weight = in_style.weight.or(in_family.weight);
        let weight = match stated.weight.value() {
            0.0 => named_weight.unwrap_or(REGULAR),
            // Early fonts count from 1 to 9.
            class @ ..10.0 => class * 100.0,
            // Windows smears a face that claims less than 250, so the lightest faces claim that much.
            class @ 250.0..300.0 => named_weight.filter(|&named| named < class).unwrap_or(class),
            // Font editors start at this, and it is often left alone.
            REGULAR => in_style.weight.unwrap_or(REGULAR),
            class => class,
        };
        let width = match tables.os2().map_or(5, |os2| os2.us_width_class()) {
            1..=4 | 6..=9 => stated.stretch.percentage(),
            _ => in_style.width.or(in_family.width).unwrap_or(NORMAL_WIDTH),
        };
        let leans = tables.post().is_ok_and(|post| post.italic_angle().to_bits() != 0);
        let slant = match stated.style {
            Style::Oblique(_) => Slant::Oblique,
            Style::Normal if !(leans || in_style.italic || in_family.italic) => Slant::Upright,
            _ => Slant::Italic,
        };
        let axis = |axis: skrifa::Axis| Axis {
            tag: axis.tag(),
            least: axis.min_value(),
            default: axis.default_value(),
            most: axis.max_value(),
        };
        Self {
            weight,
            named_weight,
            weight_in_family: in_family.weight.is_some(),
            width,
            slant,
            variant,
            axes: tables.axes().iter().map(axis).collect(),
            colored: has_color(tables),
            graphite_only: is_graphite_only(tables),
            last_resort: is_last_resort(tables) || key(family).contains("lastresort"),
        }
    }

    pub fn axis(&self, tag: Tag) -> Option<Axis> {
        self.axes.iter().copied().find(|axis| axis.tag == tag)
    }

    /// The weight or width axis, unless it counts from about 1, as those of Apple's oldest variable fonts do.
    pub fn style_axis(&self, tag: Tag) -> Option<Axis> {
        self.axis(tag).filter(|axis| axis.most > 10.0)
    }

    /// The axis value that makes an upright variable font italic.
    pub fn italic_variation(&self) -> Option<(Tag, f32)> {
        [(Tag::new(b"ital"), 1.0), (Tag::new(b"slnt"), -14.0)]
            .into_iter()
            .find(|&(tag, _)| self.axis(tag).is_some())
    }
}

/// The names that people see for a face, beside its family's.
#[derive(Default)]
pub(super) struct OtherNames {
    /// Families of at most four styles, such as "Roboto Black", which Windows and Office show.
    pub legacy_families: Vec<String>,
    /// Full, PostScript and instance names, each with the axis values that it stands for.
    pub faces: Vec<(String, Variations)>,
}

impl OtherNames {
    pub fn read(tables: &FontRef<'_>, families: &[String]) -> Self {
        let strings = |ids: &[StringId]| -> Vec<String> {
            ids.iter().flat_map(|&id| tables.localized_strings(id)).map(|name| name.to_string()).collect()
        };
        let joined = |families: &[String], style: StringId| -> Vec<String> {
            let styles = strings(&[style]);
            families.iter().flat_map(|f| styles.iter().map(move |style| format!("{f} {style}"))).collect()
        };
        let own = [
            strings(&[StringId::FULL_NAME, StringId::POSTSCRIPT_NAME, StringId::COMPATIBLE_FULL_NAME]),
            joined(families, StringId::TYPOGRAPHIC_SUBFAMILY_NAME),
            joined(&strings(&[StringId::FAMILY_NAME]), StringId::SUBFAMILY_NAME),
        ];
        let mut faces: Vec<_> = own.into_iter().flatten().map(|name| (name, Vec::new())).collect();
        for instance in tables.named_instances().iter() {
            let values: Variations =
                tables.axes().iter().map(|a| a.tag()).zip(instance.user_coords()).collect();
            let postscript = strings(instance.postscript_name_id().as_slice());
            let names = joined(families, instance.subfamily_name_id()).into_iter().chain(postscript);
            faces.extend(names.map(|name| (name, values.clone())));
        }
        Self { legacy_families: strings(&[StringId::FAMILY_NAME, StringId::WWS_FAMILY_NAME]), faces }
    }
}
