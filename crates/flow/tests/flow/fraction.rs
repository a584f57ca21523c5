//! Exact fractions, on both sides of the size at which they leave machine words.

use gridsmith_flow::{FlowError, Fraction};
use num_bigint::BigInt;
use proptest::prelude::*;

use crate::support::seeded;

fn fraction(top: BigInt, bottom: BigInt) -> Fraction {
    let sign = if bottom < BigInt::ZERO { -1 } else { 1 };
    format!("{}/{}", top * sign, bottom * sign).parse().unwrap()
}

#[test]
fn arithmetic_agrees_with_cross_multiplying() {
    let shift = prop::sample::select(vec![0, 0, 1, 31, 63, 64, 126, 127, 200]);
    let term = (-12..12_i32, shift, -1..2_i32)
        .prop_map(|(factor, shift, offset)| (BigInt::from(factor) << shift) + offset)
        .prop_filter("not 0", |term: &BigInt| *term != BigInt::ZERO);
    proptest!(seeded(2000), |([a, b, c, d] in prop::array::uniform4(term))| {
        let (one, other) = (fraction(a.clone(), b.clone()), fraction(c.clone(), d.clone()));
        prop_assert_eq!(&one + &other, fraction(&a * &d + &c * &b, &b * &d));
        prop_assert_eq!(&one - &other, fraction(&a * &d - &c * &b, &b * &d));
        prop_assert_eq!(&one * &other, fraction(&a * &c, &b * &d));
        prop_assert_eq!(&one / &other, fraction(&a * &d, &b * &c));
        prop_assert_eq!(one.cmp(&other), ((&a * &d - &c * &b) * &b * &d).cmp(&BigInt::ZERO));
        prop_assert_eq!([&one - &one, &one * Fraction::ZERO], [Fraction::ZERO; 2]);
        let [top, bottom] = [a, b].map(|term| term.to_string().parse::<f64>().unwrap());
        prop_assert!((one.to_f64() / (top / bottom) - 1.0).abs() < 1e-15);
    });
}

#[test]
fn text_is_in_lowest_terms() {
    for (text, tidy) in [("-14/4", "-7/2"), ("0/9", "0"), (" 6 / 3 ", "2")] {
        assert_eq!(text.parse::<Fraction>().unwrap().to_string(), tidy);
    }
    for text in ["", "1/0", "1/-2", "1.5", "1/2/3"] {
        assert_eq!(text.parse::<Fraction>(), Err(FlowError::NotAFraction));
    }
}
