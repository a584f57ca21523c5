//! Arithmetic that can be stopped. Thousands of loose pieces make a count of millions of digits, and one
//! multiplication of such numbers takes seconds. Each function gives `None` if `control` stops it.

use gridsmith_run::Control;
use num_bigint::BigUint;

/// Numbers of this many bits are multiplied in one go, in some hundredths of a second.
const QUICK_BITS: u64 = 1 << 19;
/// The digits that one division takes off a number.
const DIGITS_AT_ONCE: usize = 4000;

/// Karatsuba's multiplication, down to a size that is quick.
fn multiply(a: &BigUint, b: &BigUint, control: &dyn Control) -> Option<BigUint> {
    if a.bits().saturating_mul(b.bits()) <= QUICK_BITS * QUICK_BITS {
        return (!control.should_stop()).then(|| a * b);
    }
    let half = a.bits().max(b.bits()) / 2;
    let mask = (BigUint::from(1_u32) << half) - 1_u32;
    let [(a_high, a_low), (b_high, b_low)] = [a, b].map(|it| (it >> half, it & &mask));
    let high = multiply(&a_high, &b_high, control)?;
    let low = multiply(&a_low, &b_low, control)?;
    let middle = multiply(&(a_high + a_low), &(b_high + b_low), control)? - &high - &low;
    Some((high << (2 * half)) + (middle << half) + low)
}

/// Multiplies halves, so that large numbers meet only near the end.
pub fn product(factors: &[BigUint], control: &dyn Control) -> Option<BigUint> {
    if factors.len() <= 1 {
        return Some(factors.iter().product());
    }
    let (left, right) = factors.split_at(factors.len() / 2);
    multiply(&product(left, control)?, &product(right, control)?, control)
}

/// The ways to give `count` pieces a cell each, out of `cells`.
pub fn arrangements(cells: &BigUint, count: usize, control: &dyn Control) -> Option<BigUint> {
    if *cells < count.into() {
        return Some(BigUint::ZERO);
    }
    product(&Vec::from_iter((0..count).map(|taken| cells - taken)), control)
}

/// The number's decimal digits.
pub fn decimal(mut number: BigUint, control: &dyn Control) -> Option<String> {
    let (base, mut groups) = (BigUint::from(10_u32).pow(DIGITS_AT_ONCE as u32), Vec::new());
    while number >= base {
        if control.should_stop() {
            return None;
        }
        let quotient = &number / &base;
        groups.push(format!("{:0DIGITS_AT_ONCE$}", number - &quotient * &base));
        number = quotient;
    }
    groups.push(number.to_string());
    Some(groups.into_iter().rev().collect())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use gridsmith_run::Budget;

    use super::*;

    #[test]
    fn results_are_the_librarys_unless_stopped() {
        let (unlimited, over) = (&Budget::unlimited(), &Budget::time(Duration::ZERO));
        let [a, b] = [(1_100_000, 77_u32), (300_000, 12_345)]
            .map(|(bits, less)| (BigUint::from(3_u32) << bits) / 7_u32 - less);
        assert_eq!(multiply(&a, &b, unlimited), Some(&a * &b));
        let round = BigUint::from(10_u32).pow(9000) * 42_u32 + 7_u32;
        assert_eq!(decimal(round.clone(), unlimited), Some(round.to_string()));
        assert_eq!((multiply(&a, &b, over), decimal(round, over)), (None, None));
    }
}
