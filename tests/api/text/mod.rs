//! How text is set, one matter a file.

mod curves;
mod fitting;
mod plates;
