//! Greatest common divisors, which are most of the cost of exact fractions.

use num_bigint::{BigInt, Sign};

/// Euclid's algorithm, in 64 bits as soon as the numbers fit.
pub(super) fn small(mut one: u128, mut other: u128) -> u128 {
    while other != 0 {
        if let (Ok(one), Ok(other)) = (one.try_into(), other.try_into()) {
            return word(one, other).into();
        }
        (one, other) = (other, one % other);
    }
    one
}

#[inline]
pub(super) fn word(mut one: u64, mut other: u64) -> u64 {
    while other != 0 {
        (one, other) = (other, one % other);
    }
    one
}

/// Lehmer's algorithm: many of Euclid's steps are found from the leading bits, and applied at once.
pub(super) fn big(one: &BigInt, other: &BigInt) -> BigInt {
    let [mut high, mut low] =
        [one, other].map(|it| BigInt::from_biguint(Sign::Plus, it.magnitude().clone()));
    if high < low {
        std::mem::swap(&mut high, &mut low);
    }
    while low.sign() != Sign::NoSign {
        if let (Ok(high), Ok(low)) = (u128::try_from(&high), u128::try_from(&low)) {
            return small(high, low).into();
        }
        let shift = high.bits() - 62;
        let leading = |number: &BigInt| i64::try_from(number >> shift).unwrap_or(0);
        let (mut x, mut y) = (leading(&high), leading(&low));
        let [mut a, mut b, mut c, mut d] = [1_i64, 0, 0, 1];
        // A quotient is certain while both ends of the range that the lost bits allow agree on it.
        while y + c != 0 && y + d != 0 {
            let quotient = (x + a) / (y + c);
            if quotient != (x + b) / (y + d) {
                break;
            }
            [a, b, c, d] = [c, d, a - quotient * c, b - quotient * d];
            (x, y) = (y, x - quotient * y);
        }
        (high, low) = match b {
            0 => (low.clone(), high % low),
            _ => (&high * a + &low * b, high * c + low * d),
        };
    }
    high
}

#[cfg(test)]
mod tests {
    use gridsmith_run::SplitMix64;

    use super::*;

    #[test]
    fn lehmer_agrees_with_euclid() {
        let mut random = SplitMix64::new(1);
        let mut draw = || {
            let words = (0..random.bits() % 6).fold(BigInt::from(1), |number, _| {
                (number << (random.bits() % 65)) + (random.bits() >> (random.bits() % 64))
            });
            words - 1
        };
        for _ in 0..2000 {
            let common: BigInt = draw();
            let (one, other): (BigInt, BigInt) = (draw() * &common, draw() * &common);
            let (mut expected, mut rest) = (one.clone(), other.clone());
            while rest.sign() != Sign::NoSign {
                (expected, rest) = (rest.clone(), expected % rest);
            }
            assert_eq!(big(&-one, &other), expected);
        }
    }
}
