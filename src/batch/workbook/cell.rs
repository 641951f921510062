//! Writing a cell's value as text, in the same way for every file format and locale.

use calamine::{Data, ExcelDateTime};

const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// This is the serial number of the first day after the year 9999, which no spreadsheet shows as a date.
const END_OF_DATES: f64 = 2_958_466.0;

/// A cell's text, or else words for what the cell holds instead, such as "the error #N/A".
pub(super) type CellText = Result<String, String>;

pub(super) fn text(value: &Data) -> CellText {
    Ok(match value {
        Data::Empty => String::new(),
        // The spaces round a cell are dropped, as they are in a CSV file.
        Data::String(text) => text.trim_matches(' ').into(),
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        Data::Int(whole) => whole.to_string(),
        Data::Float(value) => number(*value),
        Data::DateTime(serial) => serial_date(serial),
        Data::DateTimeIso(iso) => iso_date(iso).unwrap_or_else(|| iso.clone()),
        Data::DurationIso(iso) => iso_seconds(iso).map_or_else(|| iso.clone(), clock),
        Data::Error(error) => return Err(format!("the error {error}")),
    })
}

/// Writes a number with at most 15 significant digits, as spreadsheets do, so that 0.1 + 0.2 is 0.3.
fn number(value: f64) -> String {
    let rounded = if value.fract() == 0.0 { value } else { format!("{value:.14e}").parse().unwrap_or(value) };
    // Adding zero takes the sign off a negative zero.
    (rounded + 0.0).to_string()
}

/// Writes a date, a time or a duration that is stored as a number of days.
fn serial_date(serial: &ExcelDateTime) -> String {
    let days = serial.as_f64();
    if serial.is_duration() || (0.0..1.0).contains(&days) {
        return clock(days * SECONDS_IN_A_DAY);
    }
    if !(0.0..END_OF_DATES).contains(&days) {
        return number(days);
    }
    let (year, month, day, hour, minute, second, _) = serial.to_ymd_hms_milli();
    let seconds = seconds_since_midnight(hour.into(), minute.into(), second.into());
    date_and_time(&format!("{year:04}-{month:02}-{day:02}"), seconds)
}

/// Rewrites an ISO 8601 date and time, such as `2026-03-09T14:30:00`, or a time alone.
fn iso_date(iso: &str) -> Option<String> {
    let (date, time) = iso.split_once('T').unwrap_or(("", iso));
    let mut fields = time.trim_end_matches('Z').split(':');
    let mut next_field = || fields.next()?.parse::<f64>().ok();
    let seconds = seconds_since_midnight(next_field()?, next_field()?, next_field()?);
    Some(if date.is_empty() { clock(seconds) } else { date_and_time(date, seconds.floor()) })
}

/// Returns the seconds in an ISO 8601 duration, such as `PT14H30M00S` or `-P1DT2H`.
fn iso_seconds(iso: &str) -> Option<f64> {
    let (sign, iso) = iso.strip_prefix('-').map_or((1.0, iso), |rest| (-1.0, rest));
    let mut rest = iso.strip_prefix('P')?;
    let mut seconds = 0.0;
    for (unit, length) in [('D', SECONDS_IN_A_DAY), ('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((amount, after)) = rest.split_once(unit) {
            seconds += amount.trim_start_matches('T').parse::<f64>().ok()? * length;
            rest = after;
        }
    }
    rest.is_empty().then_some(sign * seconds)
}

fn seconds_since_midnight(hours: f64, minutes: f64, seconds: f64) -> f64 {
    (hours * 60.0 + minutes) * 60.0 + seconds
}

/// Adds the time to a date, unless the time is midnight.
fn date_and_time(date: &str, seconds: f64) -> String {
    if seconds == 0.0 { date.into() } else { format!("{date} {}", clock(seconds)) }
}

/// Writes hours and minutes, with seconds and their fraction only if there are any.
fn clock(seconds: f64) -> String {
    let sign = if seconds < 0.0 { "-" } else { "" };
    let millis = (seconds.abs() * 1000.0).round() as u64;
    let start = format!("{sign}{:02}:{:02}", millis / 3_600_000, millis / 60_000 % 60);
    match (millis / 1000 % 60, millis % 1000) {
        (0, 0) => start,
        (seconds, 0) => format!("{start}:{seconds:02}"),
        (seconds, millis) => format!("{start}:{seconds:02}.{}", format!("{millis:03}").trim_end_matches('0')),
    }
}

#[cfg(test)]
mod tests {
    use calamine::ExcelDateTimeType::{DateTime, TimeDelta};

    use super::*;

    #[test]
    fn values_at_the_edges_read_as_a_person_would_write_them() {
        let serial = |days, kind, is_1904| Data::DateTime(ExcelDateTime::new(days, kind, is_1904));
        for (value, want) in [
            (Data::Float(-0.0), "0"),
            (Data::Float(1e-7), "0.0000001"),
            (Data::Float(1234567890123456.0), "1234567890123456"),
            (serial(46090.0 - 1462.0, DateTime, true), "2026-03-09"),
            (serial(46_090.999_999_999_9, DateTime, false), "2026-03-10"),
            (serial(46_090.604_166_666_6, DateTime, false), "2026-03-09 14:30"),
            (serial(-3.0, DateTime, false), "-3"),
            (serial(1e9, DateTime, false), "1000000000"),
            (serial(-1.5, TimeDelta, false), "-36:00"),
            (Data::DateTimeIso("2026-03-09T00:00:00".into()), "2026-03-09"),
            (Data::DateTimeIso("2026-03-09T08:05:01.7Z".into()), "2026-03-09 08:05:01"),
            (Data::DateTimeIso("08:05:00".into()), "08:05"),
            (Data::DurationIso("-P1DT2H0M3.25S".into()), "-26:00:03.25"),
            (Data::DurationIso("P1Y".into()), "P1Y"),
        ] {
            assert_eq!(text(&value).unwrap(), want, "{value:?}");
        }
    }
}
