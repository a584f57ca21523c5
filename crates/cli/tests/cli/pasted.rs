//! Every reader, given its sample as people save and paste it, has the clean file's result.

use serde_json::Value;

use crate::desk::Desk;

/// The puzzle, a command that reads `it`, the sample, and whether that is one code which may be wrapped.
const READERS: [(&str, &str, &str, bool); 15] = [
    ("reactor", "check it layout.txt", "scenario.toml", false),
    ("reactor", "check it layout.txt", "scenario.json", false),
    ("reactor", "check scenario.toml it", "layout.txt", false),
    ("reactor", "check --save it", "save.txt", true),
    ("ic2", "check it", "code.txt", true),
    ("ic2", "list --numbers it", "numbers.toml", false),
    ("railroads", "check it solution.txt", "world.txt", false),
    ("railroads", "check world.txt it", "solution.txt", false),
    ("refraction", "check it atoms.txt", "mission.lp", false),
    ("refraction", "check mission.lp it", "atoms.txt", false),
    ("tetris", "check record.txt --pieces it", "pieces.txt", true),
    ("tetris", "check it --pieces pieces.txt", "record.txt", true),
    ("plot", "it --picture it.svg", "log.csv", false),
    ("game", "check it game-layout.txt", "rules.toml", false),
    ("game", "check rules.toml it", "game-layout.txt", false),
];

fn variants(text: &str, is_code: bool) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let wide =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let mut texts = vec![
        ("byte-order mark", format!("\u{feff}{text}")),
        ("CRLF", windows.clone()),
        ("CR", text.replace('\n', "\r")),
        ("no last line end", text.trim_end().into()),
        ("blank lines around", format!("\n\n{text}\n \n")),
        ("trailing blanks", text.replace('\n', " \t\n")),
        ("no-break spaces", text.replace('\n', " \n").replace(' ', "\u{a0}")),
        ("invisible marks", text.replace('\n', "\u{200b}\n") + "\u{1a}"),
        ("code fence", format!("```text\n{text}```\n")),
    ];
    if is_code {
        let code = text.trim();
        let wrapped = |width: usize, text: &str| {
            let lines = text.as_bytes().chunks(width).map(String::from_utf8_lossy);
            lines.collect::<Vec<_>>().join("\r\n")
        };
        texts.extend([
            ("double quotes", format!("\"{code}\"\n")),
            ("single quotes", format!("'{code}'")),
            ("curly quotes", format!("“{code}”")),
            ("backticks", format!("`{code}`")),
            ("fence on one line", format!("```{code}```")),
            ("wrapped", wrapped(23, code)),
            (
                "quoted, wrapped and fenced",
                format!("```\n{}\n```", wrapped(31, &format!("\"{code}\""))),
            ),
        ]);
    }
    let mut all: Vec<_> = texts.into_iter().map(|(name, text)| (name, text.into_bytes())).collect();
    all.extend([
        ("UTF-16 from PowerShell", wide(&format!("\u{feff}{windows}"), u16::to_le_bytes)),
        ("UTF-16, high byte first", wide(&format!("\u{feff}{text}"), u16::to_be_bytes)),
        ("UTF-16 without a mark", wide(text, u16::to_le_bytes)),
    ]);
    all
}

fn result(desk: &Desk, arguments: &str, file: impl AsRef<[u8]>) -> (i32, Value) {
    desk.write("it", file);
    if arguments.contains("--picture") {
        return (desk.run(arguments).status, desk.read("it.svg").into());
    }
    let outcome = desk.run(&format!("{arguments} --json"));
    (outcome.status, outcome.json())
}

#[test]
fn every_way_of_saving_gives_the_clean_files_result() {
    for (puzzle, arguments, sample, is_code) in READERS {
        let desk = Desk::with_samples(puzzle);
        let clean = result(&desk, arguments, desk.read(sample));
        assert_eq!(clean.0, 0, "{sample}");
        for (name, bytes) in variants(&desk.read(sample), is_code) {
            assert_eq!(result(&desk, arguments, bytes), clean, "{sample}: {name}");
        }
        desk.write("it", b"\n\xe9t\xe9");
        desk.refuses(arguments, "it: line 2: this is not UTF-8");
    }
}

#[test]
fn names_may_be_in_any_letter_case_and_tables_have_any_separator() {
    for (reader, changes) in [
        (
            0,
            &[
                ("terrain", "Terrain"),
                ("max_cells", "MAX-CELLS"),
                ("upgrades", "UPGRADES"),
                ("solarCell", "SOLARCELL"),
            ][..],
        ),
        (1, &[("parts", "PARTS"), ("solarCell", "solarcell")]),
        (4, &[("erp=", "ERP=")]),
        (
            5,
            &[
                ("energy_factor", "Energy_Factor"),
                ("parts.quad-uranium", "Parts.QUAD_URANIUM"),
                ("life", "Life"),
            ],
        ),
        (6, &[("railroads", "RAILROADS"), ("trains", "Trains")]),
        (10, &[("I", "i"), ("Z", "z")]),
        (12, &[("best", "Best")]),
        (12, &[(",", ";"), ("3\n", "3\n;;;\n")]),
        (12, &[(",", "\t")]),
    ] {
        let (puzzle, arguments, sample, _) = READERS[reader];
        let desk = Desk::with_samples(puzzle);
        let changed = changes.iter().fold(desk.read(sample), |text, (from, to)| {
            assert!(text.contains(from), "{sample} has no {from}");
            text.replace(from, to)
        });
        assert_eq!(result(&desk, arguments, changed), result(&desk, arguments, desk.read(sample)));
    }
    let options = "solve ISLAND-SOLAR --method Classic --mode SEQUENTIAL --generations 0 --time 1H";
    assert_eq!(Desk::new("reactor", &[]).run(options).error, "");
}

#[test]
fn no_key_is_passed_over_in_silence() {
    let save = r#"[0,0,{},{"mini":[0,true,true,{"warpDrive":3},[]]}]"#;
    for (puzzle, arguments, text, message) in [
        (
            "reactor",
            "solve it",
            "map = 'Island'\nparts = 's'\ntick = 5",
            "line 3: unknown key \"tick\"; did you mean \"ticks\"?",
        ),
        ("reactor", "solve it", "map = 'Island'\nparts = 's'\nMAP = 'City'", "map is given twice"),
        (
            "reactor",
            "solve it",
            r#"{"map":"Island","parts":"s","upgrades":{"battery":1,"battery":2}}"#,
            "battery is given twice",
        ),
        (
            "reactor",
            "check --save it",
            &lz_str::compress_to_base64(save),
            "warning: the save's upgrade warpDrive",
        ),
        ("ic2", "list --numbers it", "\nenergy = 2", "line 2: unknown field `energy`"),
        (
            "ic2",
            "list --numbers it",
            "[parts.U4]\nlife = 5\n[parts.quad-uranium]\nLIFE = 6",
            "line 4: this part's life is given twice",
        ),
        (
            "refraction",
            "solve it",
            "\ngraph_egde(a,b).",
            "warning: it: line 2: graph_egde/2 is neither",
        ),
        ("reactor", "solve it", "map = 'Island'\nparts = 'Very odd'", "unknown part \"Very odd\""),
        ("refraction", "solve it", "", "the mission has no pieces"),
        ("refraction", "solve it", "type(a). hard.", "hard/0 is neither"),
        ("refraction", "solve it", "type(a,sorce).", "line 1: sorce is no known type"),
        (
            "refraction",
            "solve it -c szie=3",
            "#const size = 2.",
            "-c sets szie, which the mission never uses",
        ),
    ] {
        let error = Desk::new(puzzle, &[("it", text)]).run(arguments).error;
        assert!(error.contains(message), "{error}");
    }
}
