//! Designs that are pasted as grids and as slot lists.

use gridsmith_puzzles::ic2::{CodeError, Layout, Pack, Part, SLOTS, Warning, read_design};
use gridsmith_run::Random;

use crate::build;

fn read(text: &str) -> Layout {
    read_design(text, &Pack::ic2()).unwrap_or_else(|error| panic!("{text}\n{error}")).design.layout
}

fn refusal(text: &str) -> String {
    read_design(text, &Pack::ic2()).unwrap_err().to_string()
}

#[test]
fn any_layout_survives_as_a_grid_and_as_lists() {
    let random = &mut Random::new(1);
    for _ in 0..200 {
        let (mut layout, columns) = (Layout::default(), 3 + random.below(7));
        for slot in (0..SLOTS).filter(|slot| slot % 9 < columns) {
            let id = if random.chance(0.1) { 0 } else { random.below(73) };
            layout[slot] = Part::from_id(id as u8).unwrap();
        }
        let lists = |entry: fn(&str, &str) -> String, between: &str| {
            let entries = layout.counts().into_keys().map(|part| {
                let slots = (1..=SLOTS).filter(|slot| layout[slot - 1] == part);
                entry(part.name(), &Vec::from_iter(slots.map(|it| it.to_string())).join(", "))
            });
            Vec::from_iter(entries).join(between)
        };
        let grid = layout.to_string();
        for text in [
            format!("My reactor:\n\n{grid}\n\nU4 3 quad-uranium\nIt is ok"),
            format!("    {}", grid.replace('\n', "\n    ").to_lowercase()),
            grid.replace(' ', "\t"),
            format!("| {} |", grid.replace(' ', " | ").replace('\n', " |\n| ")),
            serde_json::to_string(&layout).unwrap(),
            lists(|name, slots| format!("{name}: {slots}"), "\n"),
            lists(|name, slots| format!("- {name}:\n  - {}", slots.replace(", ", "\n  - ")), "\n"),
            format!("{{{}}}", lists(|name, slots| format!("\"{name}\":[{slots}]"), ",")),
            format!(
                "local slots = {{ -- 6 x 9\n{}\n}}\nreturn slots",
                lists(|name, slots| format!("  [\"{name}\"] = {{\n{slots}}}"), ",\n")
            ),
        ] {
            assert_eq!(read(&text), layout, "{text}");
        }
    }
}

#[test]
fn a_grid_in_colour_has_gauges_and_blanks() {
    let text = "   M2 CV█M2\nM4 CV▄OV!\nCV█\nOV▁   AV\nCX\nM2       OV█";
    let reading = read_design(text, &Pack::ic2()).unwrap();
    let rows = [".. M2 CV M2", "M4 CV OV", "CV", "OV .. AV", "CX", "M2 .. .. OV"];
    assert_eq!(reading.design, build(&rows));
    assert_eq!(reading.warnings, [Warning::OnlyParts, Warning::Blanks]);
}

#[test]
fn lists_have_ranges_and_mean_the_packs_own_rods() {
    let text = "Quad Fuel Rod (Naquadah): 1-3, 10.";
    assert_eq!(read(text), build(&["N4 N4 N4", "N4"]).layout);
    assert_eq!(read_design(text, &Pack::gtnh()).unwrap().design, build(&["Q4 Q4 Q4", "Q4"]));
}

#[test]
fn a_control_scripts_tables_are_read_with_gregtechs_ids() {
    let lua = "return { resource = {\n  { name = \"gregtech:gt.360k_Helium_Coolantcell\", count = 2, -- cold\n    \
        slot = { 1,\n 10 } },\n  { slot = {2}, name = 'Quad Fuel Rod (Mox)', changeName = \"IC2:spent\" },\n}, name = 'mine' }";
    let json = r#"[{"name": "H6", "slots": [1, 10]}, {"name": "quad-mox", "slot": 2}]"#;
    assert_eq!([lua, json].map(read), [build(&["H6 M4", "H6"]).layout; 2]);
    for (id, tag) in [
        ("reactorUraniumSimple", "U1"),
        ("reactorMOXQuad", "M4"),
        ("Double_Thoriumcell", "T2"),
        ("rodExcitedUranium4", "L4"),
        ("rodNaquadah32", "CO"),
        ("540k_Space_Coolantcell", "S3"),
        ("60k_NaK_Coolantcell", "K1"),
        ("neutroniumHeatCapacitor", "SN"),
        ("neutronreflector", "IR"),
        ("glowstoneCell", "GB"),
        ("rodLithium", "GB"),
    ] {
        let text = format!("{{ name = 'gregtech:gt.{id}', slot = {{1}} }}");
        assert_eq!(read(&text), build(&[tag]).layout, "{id}");
    }
    let first = "{ name = 'uranium', slot = {1} },\n";
    for (second, message) in [
        ("{ name = 'gregtech:gt.Quad_ThoriumcellDep', slot = {2} }", "line 2: unknown part"),
        ("{ slot = {2} }", "line 2: unknown part"),
        ("{ name = 'mox', slot = {1} }", "line 2: slot 1 is listed twice"),
    ] {
        let refusal = refusal(&format!("{first}{second}"));
        assert!(refusal.starts_with(message), "{refusal}");
    }
}

#[test]
fn a_damaged_grid_or_list_is_refused_with_its_line() {
    let row = "U4 .. OV\n";
    for (text, message) in [
        (row.repeat(5), "line 1: a reactor has 6 rows, and this grid has 5"),
        (row.repeat(12), "line 1: a reactor has 6 rows, and this grid has 12"),
        (row.repeat(5) + "U4 OV", "line 6: this row has 2 slots"),
        ("U4 OV U4 OV U4 OV U4 OV U4 OV\n".repeat(6), "line 1: this row has 10 slots"),
        (row.repeat(5) + "U4 QQ OV", "line 6: unknown tag \"QQ\""),
        ("uranium: 1\nheat-vnet: 2".into(), "line 2: unknown part \"heat-vnet\"; did you mean"),
        ("uranium: 0, 1".into(), "line 1: \"0\" is not a slot from 1 to 54"),
        ("uranium: 1,\n55".into(), "line 2: \"55\" is not a slot"),
        ("uranium: 1, x2, 3".into(), "line 1: \"x2\" is not a slot"),
        ("uranium: x1, 2\nheat-vent: 3".into(), "line 1: \"x1\" is not a slot"),
        ("uranium: 1\nheat-vent 2".into(), "line 2: \"heat-vent\" is not a slot"),
        ("uranium: 1, 2\nheat-vent: 2".into(), "line 2: slot 2 is listed twice"),
    ] {
        assert!(refusal(&text).starts_with(message), "{}", refusal(&text));
    }
    assert_eq!(refusal("time: 12\nit is ok"), CodeError::Missing.to_string());
}

#[test]
fn a_code_comes_before_a_grid() {
    let [one, other] = ["U1 HV", "U2"].map(|row| build(&[row]));
    let warnings =
        |text: String| read_design(&text, &Pack::ic2()).map(|it| (it.design, it.warnings));
    assert_eq!(warnings(format!("{}\n{one}", one.layout)), Ok((one.clone(), vec![])));
    assert_eq!(
        warnings(format!("{}\n{one}", other.layout)),
        Ok((one.clone(), vec![Warning::OtherGrid]))
    );
    assert_eq!(
        warnings(format!("{}\n{one}\n2. Less:\n{other}", one.layout)),
        Ok((one.clone(), vec![Warning::Alternatives]))
    );
    assert!(refusal(&format!("{one}\n{other}")).contains("more than one code"));
    assert!(refusal(&format!("{}\n{one:.40}", one.layout)).contains("cut or damaged"));
}
