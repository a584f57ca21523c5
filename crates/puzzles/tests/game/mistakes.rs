//! What an author is told of a mistake, and the limits.

use gridsmith_puzzles::game::{Problem, ProblemError, Request, Rules, RulesError, RulesErrorKind};

const START: &str = "size = [9, 9]\ngoal.maximise = 'count(cane)'\n[parts]\nwater.symbol = 'w'\ncane.symbol = 'c'\n";

fn mistake(file: &str) -> RulesError {
    match Rules::read(file).map(|rules| Problem::new(&rules, &Request::default())) {
        Err(error) | Ok(Err(ProblemError::Rules(error))) => error,
        other => panic!("{other:?} for {file:.300}"),
    }
}

#[test]
fn a_mistake_has_its_line_its_column_and_a_way_out() {
    for (more, start) in [
        (
            "[tile]\nv = 'cane and watr'",
            "line 7, column 15: unknown name \"watr\"; did you mean \"water\"?",
        ),
        (
            "[tile]\nv = 'cuont(sides, cane)'",
            "line 7, column 6: unknown function \"cuont\"; did you mean \"count\"?",
        ),
        (
            "[tile]\nv = 'any(side, cane)'",
            "line 7, column 10: unknown shape \"side\"; did you mean \"sides\"?",
        ),
        ("[tile]\nv = '(1 + 2'", "line 7, column 12: expected \")\", but the formula ends"),
        (
            "[tile]\nv = 'cane && water'",
            "line 7, column 11: expected an operator, but found \"&\". Write: a and b",
        ),
        (
            "[tile]\nv = 'any(water)'",
            "line 7, column 6: this is written any(shape, value) on a tile",
        ),
        (
            "[tile]\nu = 'v'\nv = 'w + 1'\nw = 'u'",
            "line 9, column 6: these form a circle: \"u\" needs \"v\", which needs \"w\", which needs \"u\"",
        ),
        (
            "[tile]\nv = 'any(sides, v)'",
            "line 7, column 17: these form a circle: \"v\" needs \"v\". To use",
        ),
        ("[tile]\nv = 't'\n[total]\nt = 'sum(v)'", "line 9, column 10: these form a circle"),
        ("[constants]\nk = 'j'\nj = 'k'", "line 8, column 6: these form a circle"),
        ("[constants]\nk = '1 / 0'", "line 7, column 8: this has no value"),
        ("[total]\nt = 'cane'", "line 7, column 6: \"cane\" belongs to one tile"),
        ("[totals]\nt = 1", "line 6, column 2: unknown key \"totals\"; did you mean \"total\"?"),
        ("rock.symbol = 'c'", "line 6, column 15: the symbol 'c' is used twice"),
        ("[tile]\nv = cane", "line 7, column 5: "),
        ("[maps]\nm = '''\n..\n.?\n'''", "line 9, column 1: column 2 has '?'"),
    ] {
        let message = mistake(&format!("{START}{more}")).to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let chain = |count: usize, formula: &dyn Fn(usize) -> String| {
        (0..count).map(|it| format!("v{it} = '{}'\n", formula(it + 1))).collect::<String>()
            + &format!("v{count} = ")
    };
    for more in [
        "#".repeat(300_000),
        format!("[tile]\nv = '{}1{}'", "(".repeat(50_000), ")".repeat(50_000)),
        format!("[tile]\nv = '{}1'", "1+".repeat(50_000)),
        format!("[tile]\nv = '{}1'", "-".repeat(50_000)),
        format!("[tile]\n{}1", chain(1_900, &|next| format!("v{next}"))),
        format!("[constants]\n{}1", chain(1_900, &|next| format!("v{next}"))),
        format!("[shapes]\n{}'sides'", chain(60, &|next| format!("v{next} + v{next}"))),
        format!("[shapes]\n{} = [{}]", "s".repeat(100_000), "[1, 0], ".repeat(15_000)),
        format!("[tile]\n{}1", chain(2_000, &|_| "1".into())),
        format!("a = {{ symbol = 'a', v = 'min({}1)' }}\n", "1,".repeat(100_000))
            + &('A'..='Z')
                .map(|it| format!("{it} = {{ like = 'a', symbol = '{it}' }}\n"))
                .collect::<String>(),
        "[shapes]\ns = [[33, 0]]".into(),
    ] {
        assert_eq!(mistake(&format!("{START}{more}")).kind, RulesErrorKind::Limit, "{more:.80}");
    }
    for size in ["513, 1", "512, 512, 2"] {
        assert_eq!(mistake(&START.replace("9, 9", size)).kind, RulesErrorKind::Limit);
    }
    let dear = START.replace("9, 9", "500, 500") + "[tile]\nv = 'sum(square(30), cane)'";
    assert_eq!(mistake(&dear).kind, RulesErrorKind::Limit);
    for nested in [format!("a = {}", "[".repeat(100_000)), format!("{}a = 1", "a.".repeat(100_000))]
    {
        assert_eq!(mistake(&format!("{START}{nested}")).kind, RulesErrorKind::Syntax);
    }
}
