//! Which files a cell, a flag and an SVG may name.

use glyphshade::Picture;

use crate::support::*;

/// Makes a working folder, and a folder elsewhere that holds a picture, a style and a font.
fn folders() -> (Folder, Folder) {
    let font = std::fs::read(repository("tests/fonts/Thai.ttf")).unwrap();
    let elsewhere = Folder::new().with("look.toml", "fill = 'red'").with("thai.ttf", font);
    Picture::from_rgba(1, 1, [0, 99, 99, 255]).unwrap().save(elsewhere.path("private.png")).unwrap();
    (Folder::new(), elsewhere)
}

/// Gives a folder's path with a slash at its end.
fn spelt(folder: &Folder) -> String {
    folder.path("").display().to_string()
}

fn card(keys: &str) -> String {
    format!("canvas = [40, 20]\nsystem_fonts = false\n{keys}")
}

#[test]
fn a_cell_names_a_file_elsewhere_only_if_that_folder_is_allowed() {
    let (work, elsewhere) = folders();
    let outside = spelt(&elsewhere);
    for (keys, cell) in [
        ("background = '{{x}}'", "private.png"),
        ("background = 'url({{x}})'", "private.png"),
        ("layers = [{ image = '{{x}}' }]", "private.png"),
        ("layers = [{ name = 'x', shape = 'rect' }]", "private.png"),
        ("layers = [{ text = 'Hi', stroke = '2 {{x}}' }]", "private.png"),
        ("layers = [{ text = 'Hi', highlight = 'color={{x}}' }]", "private.png"),
        ("layers = [{ text = 'Hi', letters.fill = 'red {{x}}' }]", "private.png"),
        ("layers = [{ image = '{{y}}' }]\ndefaults.y = '{{x}}'", "private.png"),
        ("layers = [{ text = 'Hi', style = '{{x}}' }]", "look.toml"),
        ("layers = [{ text = 'Hi', font = 'Inter, {{x}}' }]", "thai.ttf"),
        ("layers = [{ text = 'Hi', font = 'Inter, Mine' }]\nfont_aliases.Mine = '{{x}}'", "thai.ttf"),
        ("layers = [{ text = 'Hi' }]\nfonts = ['{{x}}']", ""),
    ] {
        eprintln!("{keys}");
        std::fs::write(work.path("card.toml"), card(keys)).unwrap();
        std::fs::write(work.path("rows.csv"), format!("x\n{outside}{cell}\n")).unwrap();
        for line in ["batch card.toml rows.csv -o out.png", "render card.toml --rows rows.csv -o out.png"] {
            assert_fails(&work.run(line), 1, "--allow-files");
            work.ok(&format!("{line} --allow-files '{outside}'"));
        }
        work.ok(&format!("render card.toml --set 'x={outside}{cell}' -o out.png"));
    }
}

#[test]
fn a_cell_reaches_the_folders_of_its_job() {
    let (work, elsewhere) = folders();
    let outside = spelt(&elsewhere);
    let template = card("background = '{{x}}'");
    let rows = format!("x\n{outside}private.png\n");
    let work = work.with("card.toml", &template).with("rows.csv", &rows);
    let elsewhere = elsewhere.with("card.toml", &template).with("rows.csv", &rows);
    let inside = spelt(&work);

    work.ok(&format!("batch '{outside}card.toml' rows.csv --check"));
    work.ok(&format!("batch card.toml '{outside}rows.csv' --check"));
    work.ok(&format!("measure card.toml --rows '{outside}rows.csv'"));
    elsewhere.ok(&format!("batch '{inside}card.toml' '{inside}rows.csv' --check"));
    work.ok(&format!("batch card.toml rows.csv --check --confine '{outside}'"));
}

#[test]
fn a_cell_stays_within_a_folder_that_the_template_spells_out() {
    let (work, elsewhere) = folders();
    std::fs::create_dir(elsewhere.path("photos")).unwrap();
    std::fs::copy(elsewhere.path("private.png"), elsewhere.path("photos/ana.png")).unwrap();
    let work = work
        .with("card.toml", card(&format!("background = '{}photos/{{{{x}}}}.png'", spelt(&elsewhere))))
        .with("within.csv", "x\nana\n")
        .with("climbs.csv", "x\n../private\n")
        .with("absent.csv", "x\n../absent\n");
    work.ok("batch card.toml within.csv --check");
    // The answer must not reveal whether a file exists.
    for rows in ["climbs.csv", "absent.csv"] {
        assert_fails(&work.run(&format!("batch card.toml {rows} --check")), 1, "may not read");
    }
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_a_cell_out_of_the_job() {
    let (work, elsewhere) = folders();
    std::os::unix::fs::symlink(elsewhere.path("private.png"), work.path("link.png")).unwrap();
    let work = work.with("card.toml", card("background = '{{x}}'")).with("rows.csv", "x\nlink.png\n");
    assert_fails(&work.run("batch card.toml rows.csv --check"), 1, "may not read");
}

#[test]
fn an_svg_links_only_within_its_own_folder_or_an_allowed_one() {
    let (work, elsewhere) = folders();
    let outside = spelt(&elsewhere);
    let svg = |inside: String| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>{inside}</svg>")
    };
    let linking = svg(format!("<image href='{outside}private.png'/>"));
    let work = work
        .with("logo.svg", &linking)
        .with("words.svg", svg(format!("<text y='8' font-family=\"'{outside}thai.ttf', Inter\">a</text>")));
    for line in ["image logo.svg -o out.png", "image words.svg -o out.png"] {
        assert_fails(&work.run(line), 1, "--allow-files");
        work.ok(&format!("{line} --allow-files '{outside}'"));
    }
    let _elsewhere = elsewhere.with("logo.svg", linking);
    work.ok(&format!("image '{outside}logo.svg' -o out.png"));
}
