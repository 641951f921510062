//! Text on an arc.

use glyphshade::*;

use crate::support::*;

/// Counts the separate patches of solid ink.
pub fn patches(pixels: &Pixels) -> usize {
    let mut unvisited: std::collections::BTreeSet<_> = (0..pixels.height)
        .flat_map(|y| (0..pixels.width).map(move |x| (x, y)))
        .filter(|&(x, y)| pixels.at(x, y)[3] > 240)
        .collect();
    let mut count = 0;
    while let Some(start) = unvisited.pop_first() {
        let mut reached = vec![start];
        while let Some((x, y)) = reached.pop() {
            let around = (0..9).map(|i| (x + i % 3 - 1, y + i / 3 - 1));
            reached.extend(around.filter(|next| unvisited.remove(next)));
        }
        count += 1;
    }
    count
}

fn bent(text: &str, degrees: i32) -> Pixels {
    draw(Scene::new().layer(Text::new(text).weight(400).size(150).arc(degrees)))
}

#[test]
fn a_smile_crushes_no_letters() {
    for (text, degrees) in [("今天我们来聊标题", -150), ("MTWTMTWT", -90), ("THE\nTHEME", -60)] {
        let straight = bent(text, 0);
        let smile = bent(text, degrees);
        assert!(smile.ink() > 0.999 * straight.ink(), "{text}: {} of {}", smile.ink(), straight.ink());
    }
}

#[test]
fn joined_scripts_bend_and_stay_joined() {
    for text in ["नमस्ते हिन्दी", "مرحبا بالعالم"] {
        let straight = patches(&bent(text, 0));
        for degrees in [-170, -60, 60, 170] {
            assert_eq!(patches(&bent(text, degrees)), straight, "{text} at {degrees} degrees");
        }
    }
}

#[test]
fn a_bent_script_keeps_its_spans_and_lies_within_its_bounds() {
    let text = Text::new("नम<s>स्ते</s> س<s>ل</s>ام").size(120).arc(200).span("s", Span::new().fill("red"));
    let [tight, roomy] = [0, 40].map(|padding| draw(Scene::new().padding(padding).layer(text.clone())));
    assert!((tight.ink() - roomy.ink()).abs() < 1.0);
    assert!(roomy.count(|pixel| pixel == [255, 0, 0, 255]) > 1500);
}
