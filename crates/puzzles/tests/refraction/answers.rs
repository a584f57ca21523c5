//! A solver's output, in each form that clingo 5.8 and the command have.

use gridsmith_puzzles::refraction::{read_answers, read_atoms};

const FIRST: &str = "port(a,(0,lt),in) at(a,0,3) at(a,1,0)";
const SECOND: &str = "port(a,(1,gt),in) at(a,1,2) at(a,0,1)";

/// `<1>` and `<2>` stand for the two answers.
fn filled(form: &str, separator: &str) -> String {
    form.replace("<1>", &FIRST.replace(' ', separator))
        .replace("<2>", &SECOND.replace(' ', separator))
}

#[test]
fn every_form_gives_its_answers() {
    let table = "------|\nID:T  Vars |\n   #free/#fixed |\n------|\n 0:R|  50/7 | 0.01s |\n------|";
    let verbose = format!(
        "clingo version 5\nSolving...\n{table}\nAnswer: 1 (Time: 0.1s)\n<1>\n------|\n 0:E| 0/7 |\n\
         Answer: 2\n<2>\n 0:E| 0/7 |\nSATISFIABLE\n\nModels : 2+"
    );
    let witnesses = r#"{"Call": [{"Witnesses": [{"Value": ["<1>"], "Costs": [3]}, {"Value": ["<2>", "7"]}]}],
        "Result": "OPTIMUM FOUND", "Models": {"Number": 2}}"#;
    for (form, separator) in [
        ("<1>", " "),
        ("<1>.", ".\n"),
        ("<1> grid_edge(a,b,(0,lt))\nSATISFIABLE", "\n"),
        ("<1>\n<2>\n", " "),
        ("<1>\n<2>\nSATISFIABLE\n\nModels : 2+\n  Binary : 0", " "),
        ("<1>\n<2>\nSATISFIABLE", "\n"),
        ("\"%\" <1>\n\"%\" <2>\nSATISFIABLE", " "),
        ("<1>\nOptimization: 3\n<2>\nOptimization: 1\nOPTIMUM FOUND", " "),
        ("<1>\nOptimization: 3\n<2>\nOptimization: 1\n", " "),
        (
            "Answer: 1\n<1> 5 -3 \"x\" (a,b) -p(1)\nOptimization: 3\nAnswer: 2\n<2>\n*** Info : INTERRUPTED",
            " ",
        ),
        (&verbose, " "),
        ("% clingo version 5\n% Answer: 1 (Time: 0.0s)\nANSWER\n<1>.\n% \n% Models : 1+", ". "),
        ("ANSWER\n<1>.\nCOST 3\nANSWER\n<2>.\nCOST 1\nOPTIMUM", ". "),
        (witnesses, "\", \""),
        (r#"{"atoms":["<1>"],"models":[["<1>"],["<2>"]],"result":"sat"}"#, "\",\""),
        (r#"{"result":"sat","atoms":["<1>"]}"#, "\",\""),
    ] {
        let expected = [FIRST, SECOND].map(|atoms| read_atoms(atoms).unwrap());
        let expected = &expected[..1 + usize::from(form.contains("<2>"))];
        let text = filled(form, separator);
        assert_eq!(read_answers(&text).unwrap(), expected, "{text}");
        assert_eq!(read_answers(&text.replace('\n', "\r\n")).unwrap(), expected, "{text}");
    }
}

#[test]
fn a_second_step_on_its_own_line_is_a_mistake_and_no_second_answer() {
    for text in ["<1>\nat(a,0,1)", "<1>\nat(a,0,1)\nSATISFIABLE", "at(a,0,1)\nat(a,0,2)"] {
        assert_eq!(read_answers(&filled(text, " ")).unwrap().len(), 1, "{text}");
    }
}

#[test]
fn output_without_an_answer_is_refused() {
    for (text, words) in [
        (
            "Solving...\nUNSATISFIABLE",
            "line 2: there is no embedding here: the solver says only UNSAT",
        ),
        (r#"{"Call": [{}], "Result": "UNSATISFIABLE"}"#, "UNSATISFIABLE"),
        (r#"{"atoms":[],"models":[],"result":"unknown"}"#, "unknown"),
        ("% clingo version 5\nINCONSISTENT\n% Models : 0", "INCONSISTENT"),
        ("% clingo version 5\n% Models : 1+", "clingo has printed none"),
        ("clingo version 5\nSolving...\nSATISFIABLE", "only SATISFIABLE"),
        ("SATISFIABLE\n", "only SATISFIABLE"),
        ("\nport(a,(0,le),in)", "line 2: port(a,(0,le),in) is neither"),
        ("{\"Call\":\n[{", "line 2: this JSON object is never closed"),
    ] {
        let message = read_answers(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn control_characters_are_read_raw_or_spelt_out() {
    let atoms = read_atoms(r#"at("a\u{1b}\t\\t\\u{1b}\n",0,1)"#).unwrap();
    assert_eq!(atoms[0].piece(), "\"a\u{1b}\t\\\\t\\\\u{1b}\\n\"");
    assert_eq!(read_atoms(&atoms[0].to_string()).unwrap(), atoms);
    for escape in [r"\u{22}", r"\u{a}", r"\u{", r"\u{1234567}", r"\é"] {
        assert!(read_atoms(&format!("at(\"{escape}\",0,1)")).is_err(), "{escape}");
    }
}

#[test]
fn json_of_another_shape_is_refused_at_every_depth() {
    for odd in ["\"a\"", "1", "null", "[1]", "{}"] {
        for shape in [
            r#"{"Call":?}"#,
            r#"{"Call":[?]}"#,
            r#"{"Call":[{"Witnesses":[?]}]}"#,
            r#"{"Call":[{"Witnesses":[{"Value":?}]}]}"#,
            r#"{"result":"sat","models":[?]}"#,
        ] {
            assert!(read_answers(&shape.replace('?', odd)).is_err());
        }
    }
}
