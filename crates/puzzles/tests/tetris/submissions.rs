use gridsmith_puzzles::tetris::{Rule, Submission, Warning};

const RECORD: &str = "N,L4,D19,N,L2,D19,N,D19,N,R2,D19,N,R4,D19,N,D10";

fn wrapped(text: &str, width: usize) -> String {
    Vec::from_iter(text.as_bytes().chunks(width).map(String::from_utf8_lossy)).join("\n")
}

#[track_caller]
fn assert_reads(text: &str, claimed: Option<u64>, warnings: &[Warning]) {
    let read = Submission::read(text);
    let record = read.record.map(|record| record.to_string());
    assert_eq!(
        (record, read.claimed, &*read.warnings),
        (Ok(RECORD.into()), claimed, warnings),
        "{text}"
    );
}

#[test]
fn a_record_is_found_in_every_form_that_players_keep() {
    let replay = "game.pause();game.playRecord('@'.split(','));";
    let upload =
        "axios.post(`api/upload`, {record: '@', score: 60}).then(({data}) => { log('好') });";
    for (form, claimed) in [
        ("@", None),
        (replay, None),
        ("// mine\ngame.playRecord( \"@\".split(\",\") )", None),
        ("game.playRecord(‘@’.split(‘,’))", None),
        ("const record = `\n@\n`;\ngame.playRecord(record.split(','))", None),
        (upload, Some(60)),
        (&format!("{replay}\n\n{upload}"), Some(60)),
        ("{\n  score: 1395326,\n  record: '@'\n}", Some(1_395_326)),
        (r#"{"end":"record_end","record":"@","score":60,"seed":1}"#, Some(60)),
        ("@\r\n881136\r\n", Some(881_136)),
        ("@\n0", Some(0)),
        ("@ 60", Some(60)),
        ("@\t1,200\n", Some(1200)),
        ("@\n\nSCORE = 60", Some(60)),
        ("@ // score: 60", Some(60)),
        ("@\n# Score 60", Some(60)),
        (
            "@\n\n....##....\n#########.\n\nScore 1,200: 94.4% of the bound, 1,300.\n6 pieces.",
            Some(1200),
        ),
    ] {
        assert_reads(&form.replace('@', RECORD), claimed, &[]);
    }
    assert_reads(&format!("game.playRecord(['{}'])", RECORD.replace(',', "', '")), None, &[]);
}

#[test]
fn wrapping_is_undone_and_is_not_taken_for_a_score() {
    let cut = [Warning::Wrapped];
    // The last lines are `0` and `10`.
    assert_reads(&wrapped(RECORD, 23), None, &cut);
    assert_reads(&wrapped(RECORD, RECORD.len() - 2), None, &cut);
    assert_reads(&format!("{}\n60", wrapped(RECORD, 22)), Some(60), &cut);
    for width in 19..40 {
        let read = Submission::read(&wrapped(&format!("{{record: '{RECORD}', score: 60}}"), width));
        assert_eq!(
            (read.record.unwrap().to_string(), read.claimed),
            (RECORD.into(), Some(60)),
            "{width}"
        );
    }
}

#[test]
fn a_second_record_is_not_dropped_in_silence() {
    for text in [
        format!("{RECORD}\n60\nN,D1\n0"),
        format!("[{{record: '{RECORD}', score: 60}}, {{record: 'N,D1'}}]"),
    ] {
        assert_reads(&text, Some(60), &[Warning::MoreRecords]);
    }
}

#[test]
fn a_fault_keeps_its_place_and_a_broken_token_stays_a_fault() {
    let fault = |text: &str| {
        let fault = Submission::read(text).record.unwrap_err();
        (fault.rule, fault.token, fault.line, fault.column)
    };
    assert_eq!(fault("// é\ngame.playRecord('N,d1')"), (Rule::BadToken, "d1".into(), 2, 20));
    assert_eq!(fault("game.playRecord('N,D1").0, Rule::FirstNotN);
    for text in ["N,D 19", "N,D1 9", "N,D19,60", "N,D19,\n60", "N,D19\nhello", "N,D19 60 70"] {
        assert_eq!(fault(text).0, Rule::BadToken, "{text}");
    }
}

#[test]
fn only_marks_that_the_game_refuses_are_warned_of() {
    let warnings = |text: &str| {
        let wide: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let read = Submission::read(text);
        assert_eq!(read.warnings.len(), Submission::from_bytes(&wide).unwrap().warnings.len());
        assert!(read.record.is_ok());
        read.warnings.iter().map(Warning::to_string).collect::<String>()
    };
    for mark in
        ['\u{200b}', '\u{200e}', '\u{200f}', '\u{2060}', '\u{ad}', '\u{1a}', '\u{feff}', '\u{a0}']
    {
        for text in [format!("N,\n{mark}D19"), format!("N,\nD19{mark}")] {
            assert_eq!(
                warnings(&text).is_empty(),
                text.parse::<gridsmith_puzzles::tetris::Record>().is_ok()
            );
        }
    }
    let inside = warnings("N,\nD\u{feff}19");
    assert!(inside.starts_with("line 2, column 2: the game refuses the invisible mark U+FEFF"));
}
