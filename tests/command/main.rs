//! The command, run as users run it.

mod coverage;
mod faults;
mod fonts;
mod frozen;
mod manual;
mod overwriting;
mod support;
mod usage;
