//! Numbers in words.

/// A number to six figures, with an exponent if it is large.
pub fn figure(number: f64) -> String {
    if number.abs() >= 1e6 {
        format!("{number:.5e}")
    } else {
        let decimals = 5 - number.abs().max(1.0).log10() as usize;
        let text = format!("{number:.decimals$}");
        if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl TryInto<u64>) -> String {
    indicatif::HumanCount(number.try_into().unwrap_or(u64::MAX)).to_string()
}

/// Such as "1 piece" or "2,000 pieces".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = grouped(count);
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn figures_have_six_digits() {
        let figures = [0.0, 0.15, 500.5617977, 100.0, 250_000.0, 1_790_135.6].map(super::figure);
        assert_eq!(figures, ["0", "0.15", "500.562", "100", "250000", "1.79014e6"]);
    }
}
