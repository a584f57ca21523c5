//! `erp=` codes: one large number in mixed radix, as Base64.
//!
//! There is no checksum. But the tick limit is the last field, and a cut or a changed letter all but
//! always uses the number up before it, or leaves some over.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use num_bigint::{BigInt, BigUint, Sign};

use super::{CodeError, OutOfRange, Reading, unusual};
use crate::ic2::rules::Part;
use crate::ic2::rules::design::{Design, Pulse, SLOTS, SlotSettings};

/// By revision, the radix of an id and that of a slot's heat.
const RADICES: [(u32, u32); 5] =
    [(39, 360_001), (39, 360_001), (45, 360_001), (59, 1_080_001), (73, 1_000_000_001)];
const PAUSE: u32 = 10_001;
const HULL: u32 = 120_001;
const TICKS: u32 = Design::MAX_TICKS + 1;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

struct Digits(BigUint);

impl Digits {
    fn take(&mut self, radix: u32) -> u32 {
        let digit = (&self.0 % radix).iter_u32_digits().next().unwrap_or(0);
        self.0 /= radix;
        digit
    }

    fn flag(&mut self) -> bool {
        self.take(2) == 1
    }
}

/// Reads what follows `erp=`.
pub fn read(text: &str) -> Result<Reading, CodeError> {
    let bytes = BASE64.decode(text).map_err(|_| CodeError::Damaged("it is not whole Base64"))?;
    let (sign, number) = BigInt::from_signed_bytes_be(&bytes).into_parts();
    let mut digits = Digits(number);
    let revision = digits.take(256) as usize;
    let radices = RADICES.get(revision).filter(|_| sign == Sign::Plus);
    let &(ids, heats) =
        radices.ok_or(CodeError::Damaged("it does not start and end as a code does"))?;

    let mut reading = Reading::new();
    let is_first = revision == 0;
    let (mut is_pulsed, mut is_automated) = (is_first || digits.flag(), is_first || digits.flag());
    for slot in 0..SLOTS {
        let part = Part::from_id(digits.take(ids) as u8).unwrap_or_default();
        reading.design.layout[slot] = part;
        if part != Part::EMPTY && digits.flag() {
            let heat = digits.take(heats);
            let threshold = is_automated.then(|| digits.take(heats));
            let pause = if is_automated { digits.take(PAUSE) } else { 0 };
            reading.set(slot, SlotSettings { heat, threshold, pause });
        }
    }
    let design = &mut reading.design;
    design.hull_heat = digits.take(HULL);
    let pulse = is_pulsed.then(|| {
        let [on, off, suspend, resume] = [TICKS, TICKS, HULL, HULL].map(|radix| digits.take(radix));
        Pulse { on, off, suspend, resume }
    });
    (design.is_fluid, design.has_injectors) = (digits.flag(), digits.flag());
    if is_first {
        (is_pulsed, is_automated) = (digits.flag(), digits.flag());
    }
    (design.pulse, design.is_automated) = (pulse.filter(|_| is_pulsed), is_automated);
    design.max_ticks = digits.take(TICKS);
    match design.max_ticks {
        _ if digits.0 != BigUint::ZERO => {
            Err(CodeError::Damaged("there is more of it than a design needs"))
        }
        0 if revision == 4 => Err(CodeError::Damaged(
            "it ends before its last field. If it comes from AuroraAeon's planner, whose revision 4 is \
             another format, it cannot be read here",
        )),
        0 => Err(CodeError::Damaged("it ends before its last field")),
        _ => Ok(reading),
    }
}

/// The design's `erp=` code. It is in revision 3, which both the planner and its GTNH fork open, unless
/// the design has something that only the fork's revision 4 can hold.
pub fn write_code(design: &Design) -> Result<String, OutOfRange> {
    write(design, 3).or_else(|_| write(design, 4))
}

fn write(design: &Design, revision: usize) -> Result<String, OutOfRange> {
    let (ids, heats) = RADICES[revision];
    let flag = |is_set: bool| (u32::from(is_set), 2);
    let mut fields =
        vec![(revision as u32, 256), flag(design.pulse.is_some()), flag(design.is_automated)];
    for (slot, part) in design.layout.parts().enumerate() {
        fields.push((part.id().into(), ids));
        let settings = unusual(design, slot);
        fields.extend((part != Part::EMPTY).then(|| flag(settings.is_some())));
        if let Some(SlotSettings { heat, threshold, pause }) = settings {
            fields.push((heat, heats));
            if design.is_automated {
                let threshold = threshold.unwrap_or(part.standard().default_threshold());
                fields.extend([(threshold, heats), (pause, PAUSE)]);
            }
        }
    }
    fields.push((design.hull_heat, HULL));
    if let Some(Pulse { on, off, suspend, resume }) = design.pulse {
        fields.extend([(on, TICKS), (off, TICKS), (suspend, HULL), (resume, HULL)]);
    }
    fields.extend([flag(design.is_fluid), flag(design.has_injectors), (design.max_ticks, TICKS)]);
    let number = fields.iter().rev().try_fold(BigInt::ZERO, |number, &(value, radix)| {
        (value < radix)
            .then(|| number * radix + value)
            .ok_or(OutOfRange { value, limit: radix - 1 })
    })?;
    Ok(format!("erp={}", BASE64.encode(number.to_signed_bytes_be())))
}
