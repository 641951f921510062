//! How text is set, one matter a file.

mod breaking;
mod curves;
mod fitting;
mod plates;
mod punctuation;
