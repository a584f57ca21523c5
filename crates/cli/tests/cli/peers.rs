//! Refraction beside clingo and Graphviz, which must be on the path.

use std::process::Command;

use gridsmith_run::Random;

use crate::desk::Desk;

fn output(desk: &Desk, command: &str) -> String {
    let output =
        Command::new("sh").arg("-c").arg(command).current_dir(desk.0.path()).output().unwrap();
    assert!(!output.stdout.is_empty(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// A folder with a random mission, as `m.lp`, and the rules that `encode` prints.
fn any_mission(linked: usize, loose: usize, random: &mut Random) -> Desk {
    let kinds = [
        ("bender", 1, 1),
        ("splitter2", 1, 2),
        ("combiner2", 2, 1),
        ("splitter3", 1, 3),
        ("combiner3", 3, 1),
        ("target2", 2, 0),
        ("relay", 1, 1),
        ("hub", 2, 2),
    ];
    let mut pieces: Vec<_> = (0..linked).map(|_| *random.pick(&kinds).unwrap()).collect();
    let mut text: String = pieces
        .iter()
        .enumerate()
        .map(|(it, kind)| format!("type(p({it}),{}).\n", kind.0))
        .collect();
    for from in (0..2 * linked).map(|it| it % linked) {
        // Only odd pieces meet even ones, so that there is no triangle to give the answer away.
        let to = (from + 1 + 2 * random.below(3)) % linked;
        if pieces[from].2 > 0
            && pieces[to].1 > 0
            && (from + to) % 2 == 1
            && !text.contains(&format!("(p({to}),p({from}))"))
        {
            (pieces[from].2, pieces[to].1) = (pieces[from].2 - 1, pieces[to].1 - 1);
            text += &format!("graph_edge(p({from}),p({to})).\n");
        }
    }
    text += &format!(
        "type(x(1..{loose}),{}).\nports(target2,2,0; relay,1,1; hub,2,2).\n",
        random.pick(&["blocker", "source", "bender"]).unwrap()
    );
    let rules = Desk::new("refraction", &[]).run("encode").out;
    Desk::new("refraction", &[("m.lp", &text), ("rules.lp", &rules)])
}

fn clingo(desk: &Desk, options: &str) -> String {
    output(desk, &format!("python3 -m clingo rules.lp m.lp {options}"))
}

#[test]
#[ignore = "needs clingo and Graphviz"]
fn the_printed_program_has_our_counts() {
    let (mut random, mut compared) = (Random::new(1), Vec::new());
    for case in 0..12 {
        let (dimensions, width) = [(2, 3), (2, 4), (3, 2)][case % 3];
        let (desk, grid) = (
            any_mission(3, case % 2, &mut random),
            format!("-c dimensions={dimensions} -c width={width}"),
        );
        for (ours, theirs) in [("", ""), (" --project", " --project=project")] {
            let count = desk.run(&format!("count m.lp {grid}{ours} --json")).json()["count"]
                .as_str()
                .unwrap()
                .parse::<u64>()
                .unwrap();
            // clingo visits every model, which would take minutes.
            if count > 500_000 {
                continue;
            }
            assert!(
                clingo(&desk, &format!("{grid} 0 -q{theirs}"))
                    .contains(&format!("Models       : {count}\n")),
                "{}",
                desk.read("m.lp")
            );
            compared.push(count);
        }
    }
    assert!(compared.len() >= 18 && compared.iter().sum::<u64>() > 10_000, "{compared:?}");
}

#[test]
#[ignore = "needs clingo and Graphviz"]
fn larger_missions_get_clingos_verdict_and_its_answers_pass_check() {
    let (mut random, mut verdicts) = (Random::new(2), [0; 2]);
    for case in 0..30 {
        let (dimensions, width) = [(2, 4), (2, 5), (3, 3)][case % 3];
        let desk = any_mission(12 + 2 * random.below(3), random.below(9), &mut random);
        let grid = format!("-c dimensions={dimensions} -c width={width}");
        let theirs = clingo(
            &desk,
            &format!("{grid} -c tuned=yes --heuristic=Domain --outf={}", 2 * (case % 2)),
        );
        let is_satisfiable = !theirs.contains("UNSATISFIABLE");
        let ours = desk.run(&format!("solve m.lp {grid} --time 5m --json")).json();
        assert_eq!(
            ours["result"],
            if is_satisfiable { "sat" } else { "unsat" },
            "{}",
            desk.read("m.lp")
        );
        assert_eq!(
            desk.feed(&format!("check m.lp - {grid}"), &theirs).status,
            if is_satisfiable { 0 } else { 2 }
        );
        verdicts[usize::from(is_satisfiable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count >= 5), "{verdicts:?}");
}

#[test]
#[ignore = "needs clingo and Graphviz"]
fn check_reads_every_form_of_clingos_output() {
    let desk = any_mission(4, 1, &mut Random::new(3));
    desk.write("grid.lp", "#const width=4. [override] #const a=\"a\u{a0}b\". type(a(),blocker).");
    desk.write(
        "cost.lp",
        "#minimize { S,P : at(P,0,S) }. #show grid_edge/3. #show 7. #show (a,1).",
    );
    for form in ["--outf=0", "--outf=1", "--outf=2"] {
        for verbosity in ["-V0", "-V1", "--verbose=3", "-V0 --stats", r"-V0 '--out-ifs=\n'"] {
            for (goal, answers) in [("3", Some(3)), ("cost.lp", None)] {
                let theirs = clingo(&desk, &format!("grid.lp {form} {verbosity} {goal} --quiet=0"));
                let checked = desk.feed("check m.lp grid.lp - --json", &theirs).json();
                assert_eq!(checked["valid"], true, "{theirs}");
                assert!(answers.is_none_or(|count| checked["answers"] == count), "{theirs}");
            }
        }
    }
}

#[test]
#[ignore = "needs clingo and Graphviz"]
fn neato_draws_the_dot_file_with_every_name_as_it_is() {
    let mission =
        r#"type("a \"b\" \\ &lt;",source; x(1),target). graph_edge("a \"b\" \\ &lt;",x(1))."#;
    let desk = Desk::new("refraction", &[("m.lp", mission)]);
    assert_eq!(desk.run("solve m.lp --dot m.dot").status, 0);
    let picture = output(&desk, "neato -Tsvg m.dot");
    assert!(picture.contains(r">&quot;a \&quot;b\&quot; \\ &amp;lt;&quot;</text>"), "{picture}");
    assert!(picture.contains("class=\"edge\"") && picture.contains("fill=\"grey\""));
}
