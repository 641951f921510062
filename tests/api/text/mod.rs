//! How text is set, one matter a file.

mod breaking;
mod curves;
mod equal_lines;
mod fitting;
mod leading;
mod paths;
mod plates;
mod punctuation;
mod spans;
mod vertical;
mod words;
