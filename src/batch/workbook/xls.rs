//! .xls, in which many cells can share one long text, and many sheets one run of records.
//!
//! Record types and layouts are those of MS-XLS.

use std::io::{Cursor, Read};

use calamine::{Xls, XlsError, XlsOptions};

use super::memory::{BYTES_PER_PLACE, Memory, damaged, protected};
use crate::error::Result;

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000A;
const CONTINUE: u16 = 0x003C;
const FILE_PASS: u16 = 0x002F;
const BOUND_SHEET: u16 = 0x0085;
const SST: u16 = 0x00FC;
const LABEL_SST: u16 = 0x00FD;

pub(super) fn open<'a>(bytes: &'a [u8], memory: &mut Memory) -> Result<Xls<Cursor<&'a [u8]>>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // An encrypted .xlsx comes in the same container.
    if container.exists("EncryptedPackage") {
        return Err(protected());
    }
    let name = if container.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    container.open_stream(name).and_then(|mut found| found.read_to_end(&mut stream)).map_err(damaged)?;
    weigh(&stream, memory)?;
    let mut options = XlsOptions::default();
    options.max_cells =
        options.max_cells.min((memory.left() / BYTES_PER_PLACE).try_into().unwrap_or(usize::MAX));
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
        XlsError::CellLimitExceeded { requested, .. } => {
            memory.take_places(requested as u64).err().unwrap_or_else(|| damaged(cause))
        }
        cause => damaged(cause),
    })
}

/// Each record's type and data.
fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let data;
        (data, stream) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), data))
    })
}

fn number_at(data: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*data.get(offset..)?.first_chunk()?) as usize)
}

fn weigh(stream: &[u8], memory: &mut Memory) -> Result<()> {
    let mut globals = records(stream).take_while(|(kind, _)| *kind != EOF).peekable();
    let (mut sheets, mut lengths) = (Vec::new(), Vec::new());
    while let Some((kind, data)) = globals.next() {
        match kind {
            FILE_PASS => return Err(protected()),
            BOUND_SHEET => sheets.extend(number_at(data, 0).and_then(|start| stream.get(start..))),
            SST => {
                let rest = std::iter::from_fn(|| globals.next_if(|(kind, _)| *kind == CONTINUE));
                let mut table = StringTable { data: data.get(8..).unwrap_or_default(), rest };
                lengths = std::iter::from_fn(|| table.next_length()).collect();
            }
            _ => {}
        }
    }
    for sheet in sheets {
        // A chart in a sheet has a BOF and an EOF of its own.
        let mut depth = 0;
        for (kind, data) in records(sheet) {
            let shared =
                number_at(data, 6).filter(|_| kind == LABEL_SST).and_then(|index| lengths.get(index));
            memory.take_text(4 + data.len() as u64 + 3 * u64::from(shared.copied().unwrap_or(0)))?;
            match kind {
                BOF => depth += 1,
                EOF if depth <= 1 => break,
                EOF => depth -= 1,
                _ => {}
            }
        }
    }
    Ok(())
}

/// The shared strings, which run on through CONTINUE records.
struct StringTable<'a, Rest> {
    data: &'a [u8],
    rest: Rest,
}

impl<'a, Rest: Iterator<Item = (u16, &'a [u8])>> StringTable<'a, Rest> {
    /// Passes over one string, and gives its length in characters.
    fn next_length(&mut self) -> Option<u16> {
        if self.data.is_empty() {
            self.data = self.rest.next()?.1;
        }
        if self.data.is_empty() {
            return Some(0);
        }
        let [low, high, mut flags] = self.take()?;
        let runs = if flags & 8 != 0 { u16::from_le_bytes(self.take()?) } else { 0 };
        let phonetic = if flags & 4 != 0 { u32::from_le_bytes(self.take()?) } else { 0 };
        let length = u16::from_le_bytes([low, high]);
        let mut left = usize::from(length);
        loop {
            let width = 1 + usize::from(flags & 1);
            let here = left.min(self.data.len() / width);
            (self.data, left) = (&self.data[here * width..], left - here);
            if left == 0 {
                break;
            }
            // Each record says anew how wide its characters are.
            self.data = self.rest.next()?.1;
            [flags] = self.take()?;
        }
        let mut skipped = 4 * u64::from(runs) + u64::from(phonetic);
        while skipped > self.data.len() as u64 {
            skipped -= self.data.len() as u64;
            self.data = self.rest.next()?.1;
        }
        self.data = &self.data[skipped as usize..];
        Some(length)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let taken;
        (taken, self.data) = self.data.split_first_chunk()?;
        Some(*taken)
    }
}
