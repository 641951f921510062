//! What holds of every scene, tried on seeded random scenes that use every key.
//!
//! `GLYPHSHADE_SEEDS=0..100000 cargo test --release --test api random` tries more than the usual few hundred. A
//! failure prints a minimal scene as one line of JSON. Mend the fault, and add that line to shrunk.txt.

mod dice;
mod drawings;
mod generator;
mod grouping;
mod json;
mod moving;
mod property;
mod shrinker;
mod vocabulary;

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::{Value, json};

use self::dice::Dice;
use self::drawings::Drawings;
use self::generator::{CANVAS, repaired};
use self::grouping::with_plain_groups;
use self::json::{for_each_table, mentions, merged};
use self::moving::{anchored, magnifies_rounding};
use self::property::{Case, Property, Stop};
use self::shrinker::{shrink_while, shrunk, simpler_scenes};
use self::vocabulary::{Choices, VOCABULARY};
use crate::support::{Pixels, repository};

const USUAL_SEEDS: Range<u64> = 0..400;

#[test]
fn random_scenes_keep_their_properties() {
    let seeds = seeds_to_try();
    let mut tally = Tally::default();
    for seed in seeds.clone() {
        let dice = Dice::new(seed);
        let drawings = &mut Drawings::default();
        let scene = repaired(VOCABULARY.random_scene(dice.at("scene")), drawings);
        tally.showing_something += u64::from(shows_something(&scene, drawings));
        let mut is_skipped = false;
        for case in cases(&scene, dice, drawings) {
            let counts = tally.by_property.entry(case.property.name()).or_default();
            counts.tried += 1;
            match case.check(drawings) {
                Ok(()) => {}
                Err(Stop::TooHeavy) => {
                    counts.too_heavy += 1;
                    is_skipped |= !matches!(case.property, Property::Threads);
                }
                Err(Stop::Unsuitable(failure) | Stop::Broken(failure)) => {
                    let (case, failure) = shrunk(case, failure);
                    println!("# seed {seed}: {failure}\n{}", serde_json::to_string(&case).unwrap());
                    tally.failures += 1;
                }
            }
        }
        tally.partly_skipped += u64::from(is_skipped);
    }
    println!("seeds {seeds:?}: {tally:?}");
    assert_eq!(tally.failures, 0, "some scenes failed");
    let count = seeds.end - seeds.start;
    assert!(tally.partly_skipped * 5 < count, "too many scenes are skipped");
    assert!(tally.showing_something * 2 > count, "too few scenes show anything");
}

/// What became of the seeds that were tried.
#[derive(Debug, Default)]
struct Tally {
    failures: u64,
    showing_something: u64,
    /// This counts the scenes that were too heavy for some check, other than the enlarged one for threads.
    partly_skipped: u64,
    by_property: BTreeMap<&'static str, Counts>,
}

#[derive(Debug, Default)]
struct Counts {
    tried: u64,
    too_heavy: u64,
}

fn seeds_to_try() -> Range<u64> {
    let Ok(seeds) = std::env::var("GLYPHSHADE_SEEDS") else { return USUAL_SEEDS };
    let (first, end) = seeds.split_once("..").expect("GLYPHSHADE_SEEDS is a range such as 0..1000");
    first.parse().unwrap()..end.parse().unwrap()
}

fn shows_something(scene: &Value, drawings: &mut Drawings) -> bool {
    drawings.of(scene).is_ok_and(|rendered| {
        let pixels = Pixels::from(rendered.picture());
        pixels.count(|pixel| pixel != pixels.at(0, 0)) > 20
    })
}

/// Lists the checks for a seed's scene, each with the form of the scene that its property needs.
fn cases(scene: &Value, dice: Dice, drawings: &mut Drawings) -> Vec<Case> {
    let anchored = anchored(scene, dice.at("anchor"), drawings);
    let crop = [0, 1].map(|axis| dice.at("crop").at(axis).number(1..CANVAS[axis]));
    // A wide blur is sampled on a grid, and may differ by a level or two unless it moves by whole cells.
    let by = if magnifies_rounding(&anchored) {
        [[128, 0], [0, 128], [128, 128]][dice.at("move").number(0..3) as usize]
    } else {
        [0, 1].map(|axis| dice.at("move").at(axis).number(0..40))
    };
    let scale = *dice.at("scale").pick(&[0.25, 0.5, 1.5, 2.0]);
    let mut unscaled = scene.clone();
    unscaled.as_object_mut().unwrap().remove("scale");
    let mut cases = vec![
        Case { property: Property::Bounds, scene: scene.clone() },
        Case { property: Property::Groups, scene: with_plain_groups(scene, dice.at("groups")) },
        Case { property: Property::Scale(scale), scene: repaired(unscaled, drawings) },
        Case { property: Property::Crop(crop), scene: anchored.clone() },
        Case { property: Property::Move(by), scene: anchored },
    ];
    // Two scenes that differ in one key are the likeliest to be mistaken for each other.
    let edits = simpler_scenes(scene);
    let edited = repaired(edits[dice.at("edit").number(0..edits.len() as i32) as usize].clone(), drawings);
    cases.push(Case { property: Property::Cache(scene.clone()), scene: edited });
    // Only a large picture is shared between threads, and large pictures take long.
    if scene.get("canvas").is_some() && dice.at("threads").chance(1.0 / 25.0) {
        let large = repaired(merged(scene, &json!({ "scale": 7 })), drawings);
        cases.push(Case { property: Property::Threads, scene: large });
    }
    cases
}

#[test]
fn shrunk_scenes_that_once_failed_keep_their_properties() {
    let list = std::fs::read_to_string(repository("tests/api/random/shrunk.txt")).unwrap();
    let mut failures = 0;
    for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let case: Case = serde_json::from_str(line).unwrap();
        if let Err(stop) = case.check(&mut Drawings::default()) {
            println!("# {stop:?}\n{line}");
            failures += 1;
        }
    }
    assert_eq!(failures, 0, "some scenes failed");
}

#[test]
fn a_new_key_is_used_and_changes_nothing_else_in_any_scene() {
    const NEW_KEY: &str = "a_new_key";
    let mut extended = VOCABULARY.clone();
    for table in extended.layers.iter_mut().chain(&mut extended.effects).chain([&mut extended.scene]) {
        table.keys.insert(NEW_KEY.into(), Choices { values: vec![json!(1), json!(2)], table: None });
    }
    let mut uses = 0;
    for dice in USUAL_SEEDS.map(Dice::new) {
        let mut scene = extended.random_scene(dice);
        uses += usize::from(mentions(&scene, &[NEW_KEY]));
        for_each_table(&mut scene, &mut |table| drop(table.as_object_mut().unwrap().remove(NEW_KEY)));
        assert_eq!(scene, VOCABULARY.random_scene(dice));
    }
    assert!(uses > 100, "only {uses} scenes use the new key");
}

#[test]
fn the_shrinker_leaves_only_what_a_failure_needs() {
    let scene = json!({ "system_fonts": false, "padding": 3, "layers": [
        { "shape": "rect" },
        { "opacity": 0.5, "layers": [{ "text": "one two three", "rotate": 7.3, "fill": "red" }] },
    ] });
    let fails = |scene: &Value| mentions(scene, &["rotate"]) && scene.to_string().contains("two");
    let want = json!({ "system_fonts": false, "layers": [{ "text": "two", "rotate": 7 }] });
    assert_eq!(shrink_while(scene, fails), want);
}
