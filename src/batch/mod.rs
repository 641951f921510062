//! One template, many rows.

mod contact_sheet;
mod delimited;
mod encodings;
mod existing;
mod job;
mod json_rows;
mod names;
mod outcome;
mod outputs;
mod quotes;
mod records;
mod report;
mod rows;
mod shard;
mod stream;
mod table;
#[cfg(feature = "workbooks")]
mod workbook;
mod workers;

pub use job::Batch;
pub use outcome::{Outcome, Status, Summary};
pub use rows::Rows;
