//! How text is set, one matter a file.

mod breaking;
mod curves;
mod equal_lines;
mod fitting;
mod imitations;
mod leading;
mod paragraphs;
mod paths;
mod plates;
mod punctuation;
mod shrinking;
mod spans;
mod vertical;
mod words;
