//! Choosing fonts from the command line.

use crate::support::*;

#[test]
fn a_sheet_shows_the_text_in_each_font_beside_its_name() {
    let folder = Folder::new();
    // This returns the pixels of the first font's name, and those of its sample.
    let halves = |line: &str| {
        let sheet = folder.picture(&format!("fonts {line}"));
        let rgba = sheet.to_rgba();
        let width = sheet.width() as usize;
        let first_row = || rgba.chunks(4 * width).take(80);
        let part =
            |from: usize, to: usize| first_row().flat_map(|row| row[4 * from..4 * to].to_vec()).collect();
        [part(0, 290), part(290, 900)] as [Vec<u8>; 2]
    };
    let [anton, other_text, other_font] =
        ["anton --covering Hi", "anton --covering Ho", "kalam --covering Hi"].map(halves);
    assert!(anton[0] == other_text[0] && anton[1] != other_text[1]);
    assert!(anton[0] != other_font[0] && anton[1] != other_font[1]);
    assert_fails(&folder.run("fonts -o out.png"), 2, "--covering");
}

#[test]
fn every_command_that_draws_text_takes_font_aliases() {
    let scene = "[[layers]]\ntext = 'Hi'\nfont = 'No Such Brand'";
    let folder = Folder::new().with("s.toml", scene).with("rows.csv", "id\n1\n");
    for line in [
        "text Hi --font 'No Such Brand' -o out.png",
        "render s.toml -o out.png",
        "measure s.toml",
        "batch s.toml rows.csv -o {{id}}.png",
    ] {
        assert_fails(&folder.run(line), 1, "--font-alias \"No Such Brand=FONT\"");
        folder.ok(&format!("{line} --strict --font-alias 'No Such Brand=Anton'"));
    }
}
