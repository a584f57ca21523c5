//! Numbers as players read them.
//!
//! ```
//! use gridsmith_draw::figures::{counted, figure};
//!
//! assert_eq!(figure(1.0464e6), "1,046,400");
//! assert_eq!(figure(1.2013e13), "12.01 trillion");
//! assert_eq!(counted(2000, "piece"), "2,000 pieces");
//! ```

/// The short scale, from 10^9 in steps of a thousand.
const POWERS: [&str; 9] = [
    "billion",
    "trillion",
    "quadrillion",
    "quintillion",
    "sextillion",
    "septillion",
    "octillion",
    "nonillion",
    "decillion",
];

/// A measured quantity: `0.15`, `500.562`, `1,046,400`, `12.01 trillion`, or past the decillions `1.5e40`.
///
/// Under a billion it has all its whole digits, and decimals up to six digits in all. From there it has four.
pub fn figure(number: f64) -> String {
    let size = number.abs();
    let digits = if !size.is_finite() {
        size.to_string()
    } else if size.round() < 1e9 {
        let decimals = 5_usize.saturating_sub(size.max(1.0).log10() as usize);
        with_commas(without_zeros(&format!("{size:.decimals$}")))
    } else {
        in_words(size)
    };
    if number < 0.0 && digits != "0" { format!("-{digits}") } else { digits }
}

/// A whole number, exactly, with commas between its thousands.
pub fn grouped(number: impl TryInto<u64>) -> String {
    with_commas(&number.try_into().unwrap_or(u64::MAX).to_string())
}

/// Such as "1 piece" or "2,000 pieces".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

fn in_words(size: f64) -> String {
    // Rounding comes first, as it can carry into the next word.
    let rounded = format!("{size:.3e}");
    let (mantissa, exponent) = rounded.split_once('e').unwrap_or_default();
    let exponent: usize = exponent.parse().unwrap_or(0);
    let Some(word) = POWERS.get((exponent / 3).wrapping_sub(3)) else {
        return format!("{}e{exponent}", without_zeros(mantissa));
    };
    let mut digits = mantissa.replace('.', "");
    digits.insert(1 + exponent % 3, '.');
    format!("{} {word}", without_zeros(&digits))
}

fn without_zeros(digits: &str) -> &str {
    if digits.contains('.') { digits.trim_end_matches('0').trim_end_matches('.') } else { digits }
}

fn with_commas(digits: &str) -> String {
    let mut text = digits.to_owned();
    let whole = digits.find('.').unwrap_or(digits.len());
    (1..whole).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_of_every_size_read_as_players_write_them() {
        for (number, text) in [
            (0.0, "0"),
            (-1e-9, "0"),
            (0.15, "0.15"),
            (500.5617977, "500.562"),
            (999.99999, "1,000"),
            (-1234.5, "-1,234.5"),
            (250_000.0, "250,000"),
            (1_790_135.6, "1,790,136"),
            (999_999_999.7, "1 billion"),
            (6.6e10, "66 billion"),
            (999.96e9, "1 trillion"),
            (-1.2013e13, "-12.01 trillion"),
            (1.2346e23, "123.5 sextillion"),
            (1.5e40, "1.5e40"),
            (f64::MAX, "1.798e308"),
            (f64::NEG_INFINITY, "-inf"),
        ] {
            assert_eq!(figure(number), text);
        }
        assert_eq!(grouped(u64::MAX), "18,446,744,073,709,551,615");
        assert_eq!(counted(1, "tile"), "1 tile");
    }
}
