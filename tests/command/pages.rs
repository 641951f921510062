//! Finding the code in a page of the manual.

/// Returns each fenced block, as the words after its opening fence and the code.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// Returns the file name and the text of each block that the reader is to save. The name follows the block's
/// language, after the opening fence.
pub fn files(page: &str) -> impl Iterator<Item = (&str, &str)> {
    blocks(page).filter_map(|(info, code)| Some((info.split_once(' ')?.1, code)))
}

/// Returns the arguments of each call of the command, without what its output is piped into.
pub fn commands(page: &str) -> Vec<Vec<String>> {
    let script: String = blocks(page).filter(|(info, _)| *info == "sh").map(|(_, code)| code).collect();
    let arguments = |line: &str| {
        let call = line.strip_prefix("glyphshade ").or(line.strip_prefix("cargo run --release -- "))?;
        let words = shlex::split(call).expect("its quotes are closed");
        Some(words.into_iter().take_while(|word| word != "|" && word != ">").collect())
    };
    script.replace("\\\n", "").lines().filter_map(arguments).collect()
}
