//! The command, run as users run it.

mod faults;
mod frozen;
mod manual;
mod support;
mod usage;
