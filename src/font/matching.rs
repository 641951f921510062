//! Orders a family's faces by how near they are to a wanted style. Width counts most, then slant and then
//! weight, as in section 5.2 of CSS Fonts Level 4.

use std::collections::HashMap;
use std::sync::Arc;

use super::catalog::FaceEntry;
use super::details::{FaceDetails, NORMAL_WIDTH, REGULAR, Slant, WEIGHT, WIDTH};
use super::library::Library;
use crate::sort::CompactSort;

#[derive(Clone, Copy)]
pub(super) struct FontStyle {
    /// The width, as a percentage of the normal one.
    pub width: f32,
    pub italic: bool,
    /// The weight on CSS's scale, where 400 is regular and 700 is bold.
    pub weight: f32,
}

/// A face, and the weight that it has within its family. That may differ from the weight which its file
/// claims.
#[derive(Clone)]
pub(super) struct FamilyMember {
    pub entry: Arc<FaceEntry>,
    pub weight: f32,
}

/// How far a width or a weight is from the wanted one. CSS tries every value on one side before any on the
/// other.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Distance {
    /// The side that is tried first has the rank 0.
    side_rank: u8,
    gap: u32,
}

/// How badly a face matches a wanted style. The fields are compared in order, and the least value is the
/// best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mismatch {
    width: Distance,
    has_wrong_slant: bool,
    /// A true italic is best where an italic is wanted, and an oblique is best where an upright face is
    /// wanted.
    is_worse_kind_of_slant: bool,
    weight: Distance,
    /// A plain face, whose variant is empty, comes before one such as "Outline".
    variant: String,
    /// The Black of "Archivo" itself comes before a family that is named "Archivo Black".
    has_weight_in_family_name: bool,
}

impl Library {
    /// Gives each face of a family its weight. The weight that a face claims counts if it tells that face
    /// from the others. If it does not, the weight in the face's name counts.
    pub(super) fn members<'e>(
        &self,
        family: impl IntoIterator<Item = &'e Arc<FaceEntry>>,
    ) -> Vec<FamilyMember> {
        let family: Vec<_> = family.into_iter().map(|entry| (entry, self.details(entry))).collect();
        let claimed_style = |face: &FaceDetails| (face.weight as u32, face.width as u32, face.slant as u8);
        // For each claimed style, this holds the first face's named weight, and whether another face's
        // differs.
        let mut names_by_claim = HashMap::new();
        for (_, face) in &family {
            let (first, names_differ) =
                names_by_claim.entry(claimed_style(face)).or_insert((face.named_weight, false));
            *names_differ |= *first != face.named_weight;
        }
        // Beside "Archivo", "Archivo Black" is black whatever it claims. But web fonts that are named "Outfit
        // Thin" have no "Outfit" beside them, and come in every weight.
        let has_plain_name = family.iter().any(|(_, face)| !face.has_weight_in_family_name);

        let mut members = Vec::new();
        for (entry, face) in family {
            let (_, names_differ) = names_by_claim[&claimed_style(face)];
            let is_claim_doubtful = names_differ || (has_plain_name && face.weight == REGULAR);
            let named_weight = face.named_weight.or(face.variant.is_empty().then_some(REGULAR));
            let weight = named_weight.filter(|_| is_claim_doubtful).unwrap_or(face.weight);
            members.push(FamilyMember { entry: entry.clone(), weight });
        }
        members
    }

    /// Sorts `members` so that the nearest to `wanted` comes first.
    pub(super) fn by_nearness(&self, mut members: Vec<FamilyMember>, wanted: FontStyle) -> Vec<FamilyMember> {
        members.compact_sort_by_key(|member| self.mismatch(member, wanted));
        members
    }

    /// Returns the face that is nearest to `wanted`. A web font may split one face into several files by
    /// character. All of those are then returned, and the one with the most Latin letters comes first.
    pub(super) fn nearest(&self, members: Vec<FamilyMember>, wanted: FontStyle) -> Vec<FamilyMember> {
        let mut members = self.by_nearness(members, wanted);
        let best = members.first().map(|member| self.mismatch(member, wanted));
        members.retain(|member| Some(self.mismatch(member, wanted)) == best);
        if members.len() > 1 {
            let missing_latin =
                |member: &FamilyMember| ('A'..='z').filter(|&c| !self.has(&member.entry, c)).count();
            members.compact_sort_by_key(missing_latin);
        }
        members
    }

    /// Returns the style nearest to `wanted` that a face can take. Only a variable font has any choice.
    pub(super) fn style_of(&self, member: &FamilyMember, wanted: FontStyle) -> FontStyle {
        let face = self.details(&member.entry);
        FontStyle {
            width: face.style_axis(WIDTH).map_or(face.width, |axis| axis.clamp(wanted.width)),
            italic: face.slant != Slant::Upright || (wanted.italic && face.italic_variation().is_some()),
            weight: face.style_axis(WEIGHT).map_or(member.weight, |axis| axis.clamp(wanted.weight)),
        }
    }

    fn mismatch(&self, member: &FamilyMember, wanted: FontStyle) -> Mismatch {
        let face = self.details(&member.entry);
        let style = self.style_of(member, wanted);
        Mismatch {
            width: width_distance(style.width, wanted.width),
            has_wrong_slant: style.italic != wanted.italic,
            is_worse_kind_of_slant: style.italic && (face.slant == Slant::Oblique) == wanted.italic,
            weight: weight_distance(style.weight, wanted.weight),
            variant: face.variant.clone(),
            has_weight_in_family_name: face.has_weight_in_family_name,
        }
    }
}

/// For a width that is normal or narrower, narrower faces are tried first. For a wider one, wider faces are.
fn width_distance(width: f32, wanted: f32) -> Distance {
    let is_wrong_side = if wanted <= NORMAL_WIDTH { width > wanted } else { width < wanted };
    // The gap is counted in tenths, because widths such as 87.5 are not whole.
    Distance { side_rank: is_wrong_side.into(), gap: ((width - wanted).abs() * 10.0) as u32 }
}

/// For a light weight, lighter faces are tried first, and for a bold one, bolder faces are. For a weight from
/// 400 to 500, the order is up to 500, then down, and then on up from 500.
fn weight_distance(weight: f32, wanted: f32) -> Distance {
    const MEDIUM: f32 = 500.0;
    let side_rank = match wanted {
        REGULAR..=MEDIUM if weight > MEDIUM => 2,
        ..REGULAR if weight > wanted => 1,
        REGULAR.. if weight < wanted => 1,
        _ => 0,
    };
    Distance { side_rank, gap: (weight - wanted).abs() as u32 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(distance: fn(f32, f32) -> Distance, values: &[u16], wanted: u16) -> Vec<u16> {
        let mut values = values.to_vec();
        values.sort_by_key(|&value| distance(value.into(), wanted.into()));
        values
    }

    #[test]
    fn weights_and_widths_are_tried_in_the_order_of_css() {
        let weights = [100, 300, 400, 500, 600, 900];
        assert_eq!(order(weight_distance, &weights, 350), [300, 100, 400, 500, 600, 900]);
        assert_eq!(order(weight_distance, &weights, 400), [400, 500, 300, 100, 600, 900]);
        assert_eq!(order(weight_distance, &weights, 500), [500, 400, 300, 100, 600, 900]);
        assert_eq!(order(weight_distance, &weights, 610), [900, 600, 500, 400, 300, 100]);
        assert_eq!(order(width_distance, &[50, 75, 112, 150], 100), [75, 50, 112, 150]);
        assert_eq!(order(width_distance, &[50, 75, 112, 150], 113), [150, 112, 75, 50]);
    }
}
