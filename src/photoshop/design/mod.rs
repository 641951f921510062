//! From the layers of a .psd or .psb file to an ordinary scene.

mod document;
mod keys;
mod masks;
mod path;
mod pixels;
mod profile;
mod shape;
mod text;
