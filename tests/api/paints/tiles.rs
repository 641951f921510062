//! `tile_scale` and `tile_offset`.

use glyphshade::*;

use crate::support::*;

fn tile() -> Pixels {
    Pixels::from_fn(8, 6, |x, y| [x as u8 * 30, y as u8 * 40, 0, 255])
}

fn paint() -> Paint {
    tile().picture().into()
}

#[test]
fn an_offset_moves_the_tiles_of_a_paint_or_a_layer() {
    for (dx, dy) in [(0, 0), (3, -2), (-80_003, 600_001)] {
        let tile = tile();
        let want = Pixels::from_fn(30, 20, |x, y| tile.at((x - dx).rem_euclid(8), (y - dy).rem_euclid(6)));
        assert_eq!(draw(scene(30, 20).background(paint().tile_offset(dx, dy))), want);
        assert_eq!(draw(scene(30, 20).layer(Image::from(tile.picture()).tile_offset(dx, dy))), want);
    }
    let filled = |paint: Paint| draw(scene(30, 20).layer(Shape::rect().fill(paint)));
    assert_eq!(filled(paint().tile_offset("0.1em", 0)), filled(paint().tile_offset(2, 0)));
}

#[test]
fn a_scale_resizes_each_tile_as_the_scenes_scale_does() {
    let doubled = draw(scene(48, 36).background(paint().tile_scale(2).tile_offset(6, 2)));
    assert_eq!(doubled, draw(scene(24, 18).scale(2).background(paint().tile_offset(3, 1))));
    assert_eq!(doubled.crop(22, 14, 16, 12), draw(scene(16, 12).background(paint().fit(Fit::Stretch))));
    // Tiles of 10.5 pixels keep their pitch, and leave no seams.
    let fractional = draw(scene(220, 20).background(paint().tile_scale(10.5 / 8.0)));
    fractional.crop(189, 0, 21, 20).assert_near(&fractional.crop(0, 0, 21, 20), 1.0);
    assert_eq!(fractional.count(|pixel| pixel[3] < 255), 0);
    assert_color(draw(scene(9, 9).background(paint().tile_scale(0.001))).at(4, 4), [105, 100, 0, 255]);
}

#[test]
fn only_tiles_have_a_scale_and_an_offset() {
    let error = refusal(scene(9, 9).background(paint().fit(Fit::Cover).tile_scale(2)));
    assert_says(error, &["background.tile_scale", "tile"]);
}
