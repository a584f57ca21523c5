//! The old hex codes: two digits for each slot, with settings in base 36.

use num_bigint::BigUint;

use super::{CodeError, Reading, Warning, unusual};
use crate::ic2::rules::Part;
use crate::ic2::rules::design::{Design, Pulse, SLOTS, SlotSettings};

fn damaged(rest: &str) -> CodeError {
    CodeError::Hex(rest.chars().take(12).collect())
}

/// A letter and a number, such as `h2s`.
fn setting(text: &str, limit: u32) -> Result<(char, u32), CodeError> {
    let mut characters = text.chars();
    let letter = characters.next().map(|letter| letter.to_ascii_lowercase());
    let number = u32::from_str_radix(characters.as_str(), 36).ok().filter(|&it| it <= limit);
    letter.zip(number).ok_or_else(|| damaged(text))
}

pub fn read(text: &str) -> Result<Reading, CodeError> {
    let mut sections = text.split('|');
    let (mut rest, mut slots) = (sections.next().unwrap_or(""), Vec::new());
    while let Some((digits, after)) = rest.split_at_checked(2) {
        let part = u8::from_str_radix(digits, 16).ok().and_then(Part::from_id);
        let (part, mut settings) = (part.ok_or_else(|| damaged(rest))?, SlotSettings::default());
        rest = after;
        if let Some((inside, after)) = rest.strip_prefix('(').and_then(|it| it.split_once(')')) {
            for text in inside.split(',') {
                match setting(text, 1_000_000_000)? {
                    ('h', heat) => settings.heat = heat,
                    ('a', threshold) => settings.threshold = Some(threshold),
                    ('p', pause @ ..=10_000) => settings.pause = pause,
                    _ => return Err(damaged(text)),
                }
            }
            rest = after;
        }
        slots.push((part, settings));
    }
    if slots.len() != SLOTS {
        return Err(CodeError::Slots(slots.len()));
    } else if !rest.is_empty() {
        return Err(damaged(rest));
    }
    let mut reading = Reading::new();
    for (slot, (part, settings)) in slots.into_iter().enumerate() {
        reading.design.layout[slot] = part;
        reading.set(slot, settings);
    }
    match sections.next() {
        Some(mode) => read_mode(&mut reading.design, &mode.to_ascii_lowercase(), sections)?,
        None => reading.warnings.push(Warning::NoMode),
    }
    Ok(reading)
}

fn read_mode<'a>(
    design: &mut Design,
    mode: &str,
    times: impl Iterator<Item = &'a str>,
) -> Result<(), CodeError> {
    let &[output @ (b'e' | b'f'), run @ (b's' | b'p' | b'a'), injectors @ (b'n' | b'i'), ..] =
        mode.as_bytes()
    else {
        return Err(damaged(mode));
    };
    (design.is_fluid, design.is_automated) = (output == b'f', run == b'a');
    design.has_injectors = injectors == b'i';
    if mode.len() > 3 {
        design.hull_heat = setting(&mode[2..], 120_000)?.1;
    }
    let mut pulse = Pulse::default();
    for text in times {
        match setting(text, Design::MAX_TICKS)? {
            ('n', ticks) => pulse.on = ticks,
            ('f', ticks) => pulse.off = ticks,
            ('s', heat @ ..=120_000) => pulse.suspend = heat,
            ('r', heat @ ..=120_000) => pulse.resume = heat,
            _ => return Err(damaged(text)),
        }
    }
    design.pulse = (run != b's').then_some(pulse);
    Ok(())
}

/// The design's old hex code, for planners before 2.3.1. It has no tick limit, and an automated design
/// reads back as pulsed too.
pub fn write_hex(design: &Design) -> String {
    let written = |(letter, value): (&str, Option<u32>)| {
        value.map(|value| format!("{letter}{}", BigUint::from(value).to_str_radix(36)))
    };
    let unless = |value: u32, usual: u32| (value != usual).then_some(value);
    let mut code = String::new();
    for (slot, part) in design.layout.parts().enumerate() {
        code += &format!("{:02X}", part.id());
        let SlotSettings { heat, threshold, pause } = unusual(design, slot).unwrap_or_default();
        let settings = [("h", unless(heat, 0)), ("a", threshold), ("p", unless(pause, 0))];
        let kept = settings.into_iter().take(if design.is_automated { 3 } else { 1 });
        let settings: Vec<String> = kept.filter_map(written).collect();
        if !settings.is_empty() {
            code += &format!("({})", settings.join(","));
        }
    }
    code += if design.is_fluid { "|f" } else { "|e" };
    code.push(if design.is_automated { 'a' } else { design.pulse.map_or('s', |_| 'p') });
    code.push(if design.has_injectors { 'i' } else { 'n' });
    let (usual, pulse) = (Pulse::default(), design.pulse.unwrap_or_default());
    let rest = [
        ("", unless(design.hull_heat, 0)),
        ("|n", unless(pulse.on, usual.on)),
        ("|f", unless(pulse.off, usual.off)),
        ("|s", unless(pulse.suspend, usual.suspend)),
        ("|r", unless(pulse.resume, usual.resume)),
    ];
    code.extend(rest.into_iter().filter_map(written));
    code
}
