//! The code in a page of the manual.

/// What follows each opening fence, and the code.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// The name and the text of each block that the reader is to save. Its name follows its language.
pub fn files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    blocks(page).filter_map(|(info, code)| Some((info.split_once(' ')?.1, code)))
}

/// The arguments of each call of the command, without what its output is piped into.
pub fn commands(page: &str) -> Vec<Vec<String>> {
    let script: String = blocks(page).filter(|(info, _)| *info == "sh").map(|(_, code)| code).collect();
    let arguments = |line: &str| {
        let words =
            shlex::split(line.strip_prefix("glyphshade ").or(line.strip_prefix("cargo run --release -- "))?);
        Some(
            words
                .expect("its quotes are closed")
                .into_iter()
                .take_while(|word| word != "|" && word != ">")
                .collect(),
        )
    };
    script.replace("\\\n", "").lines().filter_map(arguments).collect()
}
