//! Random rules files that use the whole language.

use gridsmith_run::Random;

pub const SYMBOLS: [char; 8] = ['.', 'a', 'b', 'n', 'e', 's', 'w', 'd'];

pub struct Author<'a> {
    pub random: &'a mut Random,
    /// How many values a formula may use, so that there is no circle.
    values: usize,
    /// Whether it uses fractions, and operators that may have no value.
    is_risky: bool,
    /// Whether a tile may use the total `early`.
    has_total: bool,
}

impl<'a> Author<'a> {
    pub fn new(random: &'a mut Random) -> Self {
        Self { is_risky: random.chance(0.5), random, values: 0, has_total: false }
    }

    fn pick(&mut self, words: &str) -> String {
        (*self.random.pick(&words.split('|').collect::<Vec<_>>()).unwrap()).into()
    }

    fn number(&mut self) -> String {
        self.pick(if self.is_risky { "0|1|2|3|0.1|0.35|2.5|1000.7" } else { "0|1|1|2|3|7|0.5" })
    }

    fn name(&mut self) -> String {
        match self.random.below(10) {
            0..4 if self.values > 0 => format!("v{}", self.random.below(self.values)),
            4 if self.has_total => "early".into(),
            0..8 => self.pick("a|b|c|d|a|b|empty|worth|part"),
            _ => self.pick("outside|blocked|facing|x|y|z|mud|rock"),
        }
    }

    fn plain_shape(&mut self) -> String {
        self.pick("sides|sides|around|east|north + up|diamond(2)|offset(2, -1)|turns(offset(1, 2))|offset(0, 0) + west")
    }

    fn network(&mut self, depth: usize, has_here: bool) -> String {
        let (shape, mut members) = (
            self.pick("sides|sides|around|east|offset(2, 1)"),
            self.pick("a or b|not empty|c|true"),
        );
        match self.random.below(4) {
            0 => members = self.on_tile(depth, false),
            1 if has_here => members = "part = here.part or empty".into(),
            _ => {}
        }
        let hubs =
            if self.random.chance(0.4) { self.on_tile(depth.min(1), false) } else { "true".into() };
        format!("network({shape}, {members}, {hubs})")
    }

    fn range(&mut self, depth: usize) -> String {
        let mut shape = if self.random.chance(0.3) {
            self.pick("reach|turn(east, facing)|reach - sides")
        } else {
            self.plain_shape()
        };
        if self.random.chance(0.3) {
            shape = format!(
                "line({shape}, {}{})",
                self.on_tile(depth.min(1), true),
                self.pick("|, 1|, 2|, 3")
            );
        }
        if self.random.chance(0.3) { format!("from({shape})") } else { shape }
    }

    fn function(&mut self) -> String {
        self.pick("sum|sum|count|any|all|highest|lowest|product")
    }

    /// Some operator on operands from `operand`.
    fn operation(&mut self, operand: &mut dyn FnMut(&mut Self) -> String) -> String {
        let [a, b, c] = [(); 3].map(|()| operand(self));
        match self.random.below(if self.is_risky { 12 } else { 10 }) {
            0..3 => format!("({a} {} {b})", self.pick("+|-|*")),
            3..5 => format!("({a} {} {b})", self.pick("and|or")),
            5..7 => format!("(0 + {a} {} {b})", self.pick("=|<>|<|<=|>|>=")),
            7 => format!("if({a}, {b}, {c})"),
            8 => format!("{}({a}, {b})", self.pick("min|max|if")),
            9 => format!("({}({a}))", self.pick("not |-|abs|floor|ceiling|round")),
            10 => self.pick(&format!("({a} / {b})|({a} / (3 - {b}))|mod({a}, 1 + {b})|({a} ^ 2)")),
            _ => self.pick(&format!("sqrt({a})|ln(2 + {a})|choose(1 + {a}, {b}, {c}, 4)")),
        }
    }

    fn on_tile(&mut self, depth: usize, has_here: bool) -> String {
        match self.random.below(10) {
            0 => self.number(),
            1 if has_here => format!("here.{}", self.name()),
            choice if choice < 3 || depth == 0 => self.name(),
            3..5 => format!(
                "{}({}, {})",
                self.function(),
                self.range(depth - 1),
                self.on_tile(depth - 1, true)
            ),
            5 => format!(
                "{}({}, {})",
                self.function(),
                self.network(depth - 1, true),
                self.on_tile(depth - 1, false)
            ),
            _ => self.operation(&mut |this| this.on_tile(depth - 1, has_here)),
        }
    }

    fn on_grid(&mut self, depth: usize, is_in_network: bool) -> String {
        match self.random.below(8) {
            0 | 1 if depth > 0 => {
                self.operation(&mut |this| this.on_grid(depth - 1, is_in_network))
            }
            2 if !is_in_network => format!(
                "{}(each({}), {})",
                self.function(),
                self.network(1, false),
                self.on_grid(1, true)
            ),
            3 | 4 => format!("sum(v{})", self.random.below(self.values)),
            5 if self.random.chance(0.3) => format!("kinds({})", self.on_tile(0, false)),
            _ => format!("{}({})", self.function(), self.on_tile(1, false)),
        }
    }

    /// A file with one map.
    pub fn file(&mut self) -> String {
        let size = [1 + self.random.below(6), 2 + self.random.below(4), 1 + self.random.below(2)];
        let mut file = format!("size = {:?}\n", if size[2] > 1 { &size[..] } else { &size[..2] });
        file += "[terrain]\nmud = { symbol = '~', worth = 4 }\nrock = { symbol = '^', build = false }\n";
        let mut parts = [
            format!(
                "a = {{ symbol = 'a', worth = {}, reach = '{}'",
                self.number(),
                self.plain_shape()
            ),
            format!("b = {{ symbol = 'b', worth = '-{}'", self.number()),
            format!(
                "c = {{ symbol = ['n', 'e', 's', 'w'], reach = '{}'{}",
                self.plain_shape(),
                self.pick("|||, limit = 9")
            ),
            "d = { symbol = 'd'".into(),
        ];
        file += "[tile]\n";
        let mut early = String::from("0");
        for value in 0..1 + self.random.below(4) {
            file += &format!("v{value} = '{}'\n", self.on_tile(2, false));
            if self.random.chance(0.4) {
                parts[self.random.below(4)] +=
                    &format!(", v{value} = '{}'", self.on_tile(2, false));
            }
            self.values += 1;
            if !self.has_total && self.random.chance(0.15) {
                (early, self.has_total) = (self.on_grid(1, false), true);
            }
        }
        if self.random.chance(0.15) {
            parts[3] += &format!(", where = '{}'", self.on_tile(1, false));
        }
        file += &format!("[parts]\n{} }}\n", parts.join(" }\n"));
        file += &format!(
            "[total]\nearly = '{early}'\nt = '{}'\n[constraints]\n",
            self.on_grid(1, false)
        );
        if self.random.chance(0.4) {
            file += &format!("c = '{}'\n", self.on_grid(2, false));
        }
        let (aim, goal) = (self.pick("maximise|minimise"), self.on_grid(1, false));
        file += &format!("[goal]\n{aim} = 't + {goal}'\n[maps]\nmap = '''\n");
        for _ in 0..size[2] {
            for _ in 0..size[1] {
                file.extend(
                    (0..size[0]).map(|_| self.pick(".|.|.|.|.|.|.|.|~|~|#|^")).chain(["\n".into()]),
                );
            }
            file += "\n";
        }
        file + "'''\n"
    }
}
