//! Ordering a family's faces by width, slant and weight, as section 5.2 of CSS Fonts 4 does.

use std::collections::HashMap;
use std::sync::Arc;

use super::catalog::Entry;
use super::details::{Details, NORMAL_WIDTH, REGULAR, Slant, WEIGHT, WIDTH};
use super::library::Library;

#[derive(Clone, Copy)]
pub(super) struct FontStyle {
    pub width: f32,
    pub italic: bool,
    pub weight: f32,
}

/// A face, and the weight that it has among its family.
#[derive(Clone)]
pub(super) struct Member {
    pub entry: Arc<Entry>,
    pub weight: f32,
}

/// Which side of the wanted value is tried first, then how far off it is.
type Distance = (u8, u32);

impl Library {
    /// Weight classes count where they tell the faces apart, and names where they do not.
    pub(super) fn members<'e>(&self, family: impl IntoIterator<Item = &'e Arc<Entry>>) -> Vec<Member> {
        let family: Vec<_> = family.into_iter().map(|entry| (entry, self.details(entry))).collect();
        let class = |face: &Details| (face.weight as u32, face.width as u32, face.slant as u8);
        let mut names_by_class = HashMap::new();
        for (_, face) in &family {
            let (first, differ) = names_by_class.entry(class(face)).or_insert((face.named_weight, false));
            *differ |= *first != face.named_weight;
        }
        // Beside "Archivo", "Archivo Black" is black whatever it claims. Web fonts named "Outfit Thin" have
        // no "Outfit" beside them, and come in every weight.
        let has_plain_name = family.iter().any(|(_, face)| !face.weight_in_family);
        let weight = |face: &Details| {
            let named = face.named_weight.or(face.variant.is_empty().then_some(REGULAR));
            let in_doubt = names_by_class[&class(face)].1 || (has_plain_name && face.weight == REGULAR);
            named.filter(|_| in_doubt).unwrap_or(face.weight)
        };
        family.iter().map(|&(entry, face)| Member { entry: entry.clone(), weight: weight(face) }).collect()
    }

    /// The same faces, nearest first.
    pub(super) fn by_nearness(&self, mut members: Vec<Member>, wanted: FontStyle) -> Vec<Member> {
        members.sort_by_cached_key(|member| self.distance(member, wanted));
        members
    }

    /// The nearest face. It is several if it is split into files by character, and then the Latin one is first.
    pub(super) fn nearest(&self, members: Vec<Member>, wanted: FontStyle) -> Vec<Member> {
        let mut members = self.by_nearness(members, wanted);
        let best = members.first().map(|member| self.distance(member, wanted));
        members.retain(|member| Some(self.distance(member, wanted)) == best);
        if members.len() > 1 {
            members.sort_by_cached_key(|member| ('A'..='z').filter(|&c| !self.has(&member.entry, c)).count());
        }
        members
    }

    /// The style nearest to `wanted` that a face can take.
    pub(super) fn style_of(&self, member: &Member, wanted: FontStyle) -> FontStyle {
        let face = self.details(&member.entry);
        let within =
            |tag, wanted: f32| face.style_axis(tag).map(|axis| wanted.max(axis.least).min(axis.most));
        FontStyle {
            width: within(WIDTH, wanted.width).unwrap_or(face.width),
            italic: face.slant != Slant::Upright || (wanted.italic && face.italic_variation().is_some()),
            weight: within(WEIGHT, wanted.weight).unwrap_or(member.weight),
        }
    }

    fn distance(&self, member: &Member, wanted: FontStyle) -> impl Ord + use<> {
        let (face, own) = (self.details(&member.entry), self.style_of(member, wanted));
        let slant =
            (own.italic != wanted.italic, (face.slant == Slant::Oblique) == wanted.italic && own.italic);
        // Among equals, "Regular" comes before "Outline", and the family's own Black before a namesake's.
        let plainness = (face.variant.clone(), face.weight_in_family);
        (
            width_distance(own.width, wanted.width),
            slant,
            weight_distance(own.weight, wanted.weight),
            plainness,
        )
    }
}

fn width_distance(width: f32, wanted: f32) -> Distance {
    let is_wrong_side = if wanted <= NORMAL_WIDTH { width > wanted } else { width < wanted };
    (is_wrong_side.into(), ((width - wanted).abs() * 10.0) as u32)
}

fn weight_distance(weight: f32, wanted: f32) -> Distance {
    let side = match wanted {
        REGULAR..=500.0 if weight > 500.0 => 2,
        ..REGULAR => u8::from(weight > wanted),
        _ => u8::from(weight < wanted),
    };
    (side, (weight - wanted).abs() as u32)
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
