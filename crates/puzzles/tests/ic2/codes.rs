use gridsmith_puzzles::ic2::{
    CodeError, Design, Pack, Part, Pulse, SLOTS, Warning, read_code, read_numbers, write_code,
    write_hex,
};
use gridsmith_run::Random;

use crate::{build, part};

fn random_design(random: &mut Random) -> Design {
    let (mut design, pack) = (Design::default(), Pack::ic2());
    let (ids, density) = (*random.pick(&[26, 59, 73]).unwrap(), random.unit());
    (design.is_fluid, design.has_injectors) = (random.chance(0.3), random.chance(0.3));
    design.is_automated = random.chance(0.3);
    design.hull_heat = if random.chance(0.5) { 0 } else { random.below(120_001) as u32 };
    if design.is_automated || random.chance(0.3) {
        let mut pulse = Pulse::new(random.below(99) as u32, random.below(99) as u32);
        pulse.suspend -= 999 * random.below(2) as u32;
        design.pulse = Some(pulse);
    }
    for slot in 0..SLOTS {
        let id = if random.chance(density) { random.below(ids) } else { 0 };
        design.layout[slot] = Part::from_id(id as u8).unwrap();
        if pack[design.layout[slot]].is_store() && random.chance(0.1) {
            design.slots[slot].heat = random.below(1000) as u32;
            if design.is_automated {
                design.slots[slot].threshold = Some(random.below(800) as u32);
                design.slots[slot].pause = random.below(9) as u32;
            }
        }
    }
    design
}

#[test]
fn codes_survive_a_round_trip() {
    let mut random = Random::new(1);
    for _ in 0..500 {
        let design = random_design(&mut random);
        let code = write_code(&design).unwrap();
        for text in [&code, &code[4..], code.trim_end_matches('='), &write_hex(&design)] {
            let reading = read_code(text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((&reading.design, reading.warnings), (&design, vec![]), "{text}");
        }
    }
}

#[test]
fn codes_are_found_however_they_are_pasted() {
    let mut random = Random::new(2);
    for _ in 0..100 {
        let design = random_design(&mut random);
        let erp = write_code(&design).unwrap();
        let escaped = erp.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
        let mut texts = vec![
            format!("https://example.org/plan?code={escaped}&lang=en"),
            format!("https://example.org/#{}", erp.replace('+', " ")),
            erp.replace("erp=", "ERP= "),
        ];
        for code in [&erp, &erp[4..], &write_hex(&design)] {
            let lines: Vec<_> = code.as_bytes().chunks(30).map(String::from_utf8_lossy).collect();
            texts.extend([
                format!("My reactor: `{code}`, try it"),
                format!("-- {code} is the best\nlocal size = 9"),
                format!("Code:\n  \"{code}\"\n"),
                format!("[{code}]"),
                format!("see ({code})."),
                lines.join("\n"),
                format!("> {}\nThanks", lines.join("\n> ")),
            ]);
        }
        for text in texts {
            assert_eq!(read_code(&text).map(|it| it.design), Ok(design.clone()), "{text}");
        }
    }
}

#[test]
fn a_cut_or_damaged_code_is_not_read_as_another_design() {
    let mut random = Random::new(3);
    let (mut tried, mut misread) = (0, 0);
    for _ in 0..40 {
        let design = random_design(&mut random);
        let code = write_code(&design).unwrap();
        for at in 4..code.len() {
            let (head, tail) = (&code[..at], &code[at + 1..]);
            for text in [
                head.into(),
                format!("erp={tail}"),
                format!("{head}{tail}"),
                format!("{head}q{tail}"),
            ] {
                let is_misread =
                    read_code(&text).is_ok_and(|it| it.warnings.is_empty() && it.design != design);
                (tried, misread) = (tried + 1, misread + usize::from(is_misread));
            }
        }
        let hex = write_hex(&Design::new(design.layout));
        assert!((20..108).all(|length| read_code(&hex[..length]).is_err()), "{hex}");
    }
    assert!(200 * misread < tried, "{misread} of {tried}");
}

#[test]
fn text_without_one_code_is_refused() {
    let cause = |text: &str| read_code(text).unwrap_err().cause;
    assert_eq!(
        [cause(""), cause("design.txt"), cause("hello there")],
        [const { CodeError::Missing }; 3]
    );
    let [one, other] = ["U1 HV", "U2"].map(|row| write_code(&build(&[row])).unwrap());
    assert_eq!(cause(&format!("{one}\n{other}")), CodeError::Several);
    assert!(read_code(&format!("[{one}](https://example.org/?{one})")).is_ok());
}

#[test]
fn talonius_codes_are_read_from_their_addresses() {
    // A uranium rod, a heat vent and a heating cell, with a mark after the slots.
    let bits = [(381, 1_u32), (339, 7), (10, 24), (400, 1)];
    let number: num_bigint::BigUint =
        bits.iter().map(|&(at, it)| num_bigint::BigUint::from(it) << at).sum();
    let code = number.to_str_radix(36);
    let address = format!(
        "http://example.org/v3/reactorplanner.html?{}\n{}\nand more",
        &code[..9],
        &code[9..]
    );
    for text in [address, format!("try {code} today")] {
        let reading = read_code(&text).unwrap();
        assert_eq!(reading.design, build(&["U1 HV"]));
        assert_eq!(reading.warnings, [Warning::NoEquivalent { row: 5, column: 8, value: 24 }]);
    }
}

#[test]
fn a_file_changes_a_packs_numbers() {
    let text = "energy_factor = 1.5\n[parts.'Quad Uranium']\nheat = 9\n[parts.ov]\nDraw = 30.0\n";
    let pack = read_numbers(Pack::gtnh(), text).unwrap();
    assert_eq!(
        (pack[part("U4")].energy, pack[part("U4")].heat, pack[part("OV")].draw),
        (6000.0, 9.0, 30)
    );
    let fault = |text| read_numbers(Pack::ic2(), text).unwrap_err().to_string();
    assert!(
        fault("[parts.heat-vent]\nvnet = 3")
            .starts_with("line 2: unknown number of this part \"vnet\"; did")
    );
    assert!(
        fault("\n[parts.heat-vent]\nvent = -3")
            .starts_with("line 3: -3 is not a whole number from 0")
    );
    assert!(fault("[parts.uranum]").contains("did you mean \"uranium\""));
    assert!(fault("energy = 2").contains("unknown field `energy`"));
}
